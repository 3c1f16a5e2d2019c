#include "emulator/ms-wave.h"

#include <string.h>

void ms_wave_init(MsWave *wave, const MsProgram *program) {
  *wave = (MsWave){
      .program = program,
      .n_lanes = program->storage.n_lanes,
      .cells = g_malloc_n(program->storage.cells->len, sizeof *wave->cells),
      .counters = g_new(uint32_t, program->n_counters + 1),
      .moved = g_malloc_n(program->max_moved_chunks, sizeof *wave->moved),
  };
}

void ms_wave_clear(MsWave *wave) {
  g_free(wave->cells);
  g_free(wave->counters);
  g_free(wave->moved);
}

static void reset_cell(MsWave *wave, uint32_t cell, uint32_t n_columns) {
  bool is_input = cell < wave->program->storage.n_physical_cells;
  uint64_t garbage = ms_seed_mix(wave->noise, cell);
  for (uint32_t lane = 0; lane < n_columns; lane++)
    wave->cells[cell][lane] = is_input
                                  ? (MsWord){ms_input_word(wave->input, ms_seed_mix(cell, lane)), 0}
                                  : (MsWord){garbage + lane, UINT32_MAX};
}

void ms_wave_reset(MsWave *wave, MsWaveInput input) {
  enum {
    DENORMALS_KEPT = 0xf0
  };
  const MsStorage *storage = &wave->program->storage;
  wave->input = input;
  wave->noise = ms_seed_mix(input.seed, UINT32_MAX);
  for (uint32_t cell = 0; cell < storage->cells->len; cell++)
    if (storage->cells->data[cell] & MS_CELL_USED)
      reset_cell(wave, cell, storage->cells->data[cell] & MS_CELL_VECTOR ? wave->n_lanes : 1);
  memset(wave->counters, 0, wave->program->n_counters * sizeof *wave->counters);
  ms_wave_set_scalar(wave, &storage->mode, (MsValue){DENORMALS_KEPT});
  ms_wave_set_scalar(wave, &storage->exec, (MsValue){ms_input_exec(input)});
  ms_wave_load_exec(wave);
  wave->live = wave->exec;
  wave->ended = false;
}

bool ms_wave_load_exec(MsWave *wave) {
  const MsLocation *at = &wave->program->storage.exec;
  MsValue exec = ms_wave_get(wave, at, 0, 0);
  wave->exec = exec.bits;
  if (exec.undefined)
    ms_wave_set_scalar(wave, at, (MsValue){exec.bits});
  return !exec.undefined;
}
