#include "emulator/ms-wave.h"

#include <string.h>

void ms_wave_init(MsWave *wave, const MsProgram *program) {
  *wave = (MsWave){
      .program = program,
      .n_lanes = program->storage.n_lanes,
      .cells = g_malloc0_n(program->storage.cells->len, sizeof *wave->cells),
      .counters = g_new(uint32_t, program->n_counters + 1),
      .made_up = g_hash_table_new(NULL, NULL),
      .moved = g_malloc_n(program->max_moved_chunks, sizeof *wave->moved),
  };
  ms_memory_init(&wave->memory, &program->abi);
}

void ms_wave_clear(MsWave *wave) {
  g_free(wave->cells);
  g_free(wave->counters);
  g_hash_table_unref(wave->made_up);
  g_free(wave->moved);
  ms_memory_clear(&wave->memory);
}

void ms_wave_reset(MsWave *wave, MsWorld *world) {
  const MsStorage *storage = &wave->program->storage;
  wave->input = world->input;
  wave->noise = ms_seed_mix(world->input.seed, UINT32_MAX);
  for (uint32_t cell = storage->n_physical_cells; cell < storage->cells->len; cell++) {
    uint32_t garbage = ms_seed_mix(wave->noise, cell);
    uint32_t n_columns = storage->cells->data[cell] & MS_CELL_VECTOR ? wave->n_lanes : 1;
    for (uint32_t lane = 0; lane < n_columns; lane++)
      wave->cells[cell][lane] = (MsWord){garbage + lane, UINT32_MAX};
  }
  memset(wave->counters, 0, wave->program->n_counters * sizeof *wave->counters);
  if (!wave->input.doubts_unknown)
    g_hash_table_remove_all(wave->made_up);
  ms_memory_reset(&wave->memory, world);
  ms_launch(wave);
  ms_wave_load_exec(wave);
  wave->live = wave->exec;
  wave->ended = wave->may_have_overflowed = false;
  wave->index_mode = 0;
  wave->first_exec = wave->exec;
}

uint32_t ms_wave_stack_pointer(const MsWave *wave) {
  return ms_wave_get(wave, &wave->program->storage.stack_pointer, 0, 0).bits /
         wave->program->abi.frame.scale;
}

bool ms_wave_load_exec(MsWave *wave) {
  const MsLocation *at = &wave->program->storage.exec;
  MsValue exec = ms_wave_get(wave, at, 0, 0);
  wave->exec = exec.bits;
  if (exec.undefined)
    ms_wave_set_scalar(wave, at, (MsValue){exec.bits});
  return !exec.undefined;
}
