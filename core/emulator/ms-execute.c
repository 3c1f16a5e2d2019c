/* Executes moves, scalar arithmetic and access to single lanes. */
#include "emulator/ms-arithmetic.h"
#include "emulator/ms-fetch.h"
#include "emulator/ms-mode-write.h"

static MsValue nonzero_lanes(const MsWave *wave, const MsLocation *from) {
  MsValue mask = {0};
  for (MS_EACH_LANE(lane, wave->exec)) {
    MsValue bit = ms_value_is_nonzero(ms_wave_get(wave, from, 0, lane));
    mask = ms_value_or(mask, ms_value_shift_left(bit, lane));
  }
  return mask;
}

/* A copy between a truth value and a number converts it. */
static MsValue converted(const MsWave *wave, const MsLocation *to, const MsLocation *from,
                         uint32_t chunk, uint32_t lane) {
  MsValue value = ms_wave_get(wave, from, chunk, lane);
  if (ms_location_is_scc(to))
    return ms_value_is_nonzero(value);
  if (ms_location_is_scc(from))
    return ms_value_sign_extend(value, 1);
  if (from->kind == MS_LOCATION_BOOLEAN && to->kind == MS_LOCATION_VECTOR)
    return ms_value_sign_extend(ms_value_field(value, lane, 1), 1);
  if (to->kind == MS_LOCATION_BOOLEAN &&
      (from->kind == MS_LOCATION_VECTOR || from->bits < wave->n_lanes))
    return nonzero_lanes(wave, from);
  return value;
}

static uint64_t lanes_to_write(const MsWave *wave, const MsLocation *to) {
  return to->kind == MS_LOCATION_VECTOR ? wave->exec : (uint64_t)1 << ms_first_lane(wave->exec);
}

static void execute_move(MsWave *wave, const MsAction *action) {
  MsValue(*row)[MS_MAX_LANES] = wave->moved;
  for (uint32_t i = 0; i < action->n_results; i++)
    for (uint32_t chunk = 0; chunk < ms_location_chunks(&action->results[i]); chunk++, row++)
      for (MS_EACH_LANE(lane, lanes_to_write(wave, &action->results[i])))
        (*row)[lane] = converted(wave, &action->results[i], &action->sources[i].at, chunk, lane);
  row = wave->moved;
  for (uint32_t i = 0; i < action->n_results; i++)
    for (uint32_t chunk = 0; chunk < ms_location_chunks(&action->results[i]); chunk++, row++)
      for (MS_EACH_LANE(lane, lanes_to_write(wave, &action->results[i])))
        ms_wave_set(wave, &action->results[i], chunk, lane, (*row)[lane]);
}

static void execute_scalar(MsWave *wave, const MsAction *action) {
  MsValue sources[MS_MAX_SOURCES] = {0};
  for (uint32_t i = 0; i < action->n_sources; i++)
    sources[i] =
        ms_apply_modifiers(&action->sources[i], ms_wave_get_scalar(wave, &action->sources[i].at));
  MsOutcome outcome = ms_evaluate(action->operation, sources, 0, false);
  for (uint32_t i = 0; i < action->n_results; i++) {
    MsValue value = ms_location_is_scc(&action->results[i]) ? outcome.flag : outcome.value;
    bool gets_old_exec = action->operation->saves_exec && i == 0;
    ms_wave_set_scalar(wave, &action->results[i], gets_old_exec ? sources[1] : value);
  }
}

static void execute_read_lane(MsWave *wave, const MsAction *action) {
  MsValue lane = {ms_first_lane(wave->exec), wave->exec == 0};
  if (action->kind == MS_DO_READ_LANE)
    lane = ms_wave_get_scalar(wave, &action->sources[1].at);
  MsValue value = ms_wave_get(wave, &action->sources[0].at, 0, lane.bits % wave->n_lanes);
  if (lane.undefined)
    value.undefined = UINT64_MAX;
  ms_wave_set_scalar(wave, &action->results[0], value);
}

/* Writes every lane, on or off: from `chosen` in the lanes of `mask`, and from `rest` elsewhere. */
static void write_all_lanes(MsWave *wave, const MsLocation *result, MsValue mask,
                            const MsLocation *chosen, const MsLocation *rest) {
  for (MS_EACH_LANE(lane, ms_low_bits(wave->n_lanes))) {
    MsValue value = ms_wave_get(wave, mask.bits >> lane & 1 ? chosen : rest, 0, lane);
    value.undefined |= mask.undefined;
    ms_wave_set(wave, result, 0, lane, value);
  }
}

static void execute_write_lane(MsWave *wave, const MsAction *action) {
  MsValue lane = ms_wave_get_scalar(wave, &action->sources[1].at);
  MsValue mask = {(uint64_t)1 << lane.bits % wave->n_lanes, lane.undefined ? UINT64_MAX : 0};
  write_all_lanes(wave, &action->results[0], mask, &action->sources[0].at, &action->sources[2].at);
}

static void execute_write_mode(MsWave *wave, const MsAction *action) {
  MsModeWrite write = ms_mode_write(action->instr);
  MsValue value =
      ms_value_shift_left(ms_wave_get_scalar(wave, &action->sources[0].at), write.shift);
  MsValue old = ms_wave_get_scalar(wave, &action->results[0]);
  ms_wave_set_scalar(wave, &action->results[0], ms_value_blend(write.mask, value, old));
}

static void execute_rejoin(MsWave *wave, const MsAction *action) {
  MsValue exec = {wave->exec}, waiting = ms_wave_get_scalar(wave, &action->sources[0].at);
  if (action->n_results > 0)
    ms_wave_set_scalar(wave, &action->results[0], exec);
  ms_wave_set_scalar(wave, &wave->program->storage.exec, ms_value_or(exec, waiting));
}

static void execute_set_inactive(MsWave *wave, const MsAction *action) {
  write_all_lanes(wave, &action->results[0], (MsValue){wave->exec}, &action->sources[0].at,
                  &action->sources[1].at);
}

void ms_wave_execute(MsWave *wave, const MsAction *action) {
  static void (*const executors[MS_DO_JUMP])(MsWave *, const MsAction *) = {
      [MS_DO_MOVE] = execute_move,
      [MS_DO_SCALAR] = execute_scalar,
      [MS_DO_VECTOR] = ms_wave_execute_vector,
      [MS_DO_UNKNOWN] = ms_wave_execute_unknown,
      [MS_DO_READ_FIRST_LANE] = execute_read_lane,
      [MS_DO_READ_LANE] = execute_read_lane,
      [MS_DO_WRITE_LANE] = execute_write_lane,
      [MS_DO_SET_INACTIVE] = execute_set_inactive,
      [MS_DO_WRITE_MODE] = execute_write_mode,
      [MS_DO_REJOIN] = execute_rejoin,
  };
  if (action->execute)
    action->execute(wave, action);
  else if (executors[action->kind])
    executors[action->kind](wave, action);
}
