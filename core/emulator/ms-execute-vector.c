/* Executes vector arithmetic, in every encoding. */
#include "emulator/ms-arithmetic.h"
#include "emulator/ms-fetch.h"

static MsValue apply_output_modifiers(const MsAction *action, MsValue value) {
  if (action->operation->result.letter == 'F' && (action->omod || action->clamp))
    value.bits = ms_scale_float(action->operation->result, value.bits, action->omod, action->clamp);
  if (action->result_bits)
    value =
        ms_value_shift_left(ms_value_field(value, 0, action->result_bits), action->result_shift);
  return value;
}

void ms_wave_execute_vector(MsWave *wave, const MsAction *action) {
  MsRouting routing = ms_route(wave, action);
  MsValue values[MS_MAX_LANES];
  MsValue flags = {0}; /* A lane that does not write gives a zero. */
  for (MS_EACH_LANE(lane, routing.writers)) {
    MsValue sources[MS_MAX_SOURCES] = {0};
    for (uint32_t i = 0; i < action->n_sources; i++)
      sources[i] = ms_fetch(wave, action, &routing, i, 0, lane);
    MsOutcome outcome = ms_evaluate(action->operation, sources, lane, action->clamp);
    values[lane] = apply_output_modifiers(action, outcome.value);
    flags.bits |= outcome.flag.bits << lane;
    flags.undefined |= outcome.flag.undefined << lane;
  }

  for (const MsLocation *result = action->results; result < action->results + action->n_results;
       result++) {
    if (result->kind != MS_LOCATION_VECTOR) {
      ms_wave_set_scalar(wave, result, flags);
      continue;
    }
    ms_keep_old(wave, action, &routing, result);
    for (MS_EACH_LANE(lane, routing.writers))
      ms_wave_set(wave, result, 0, lane, values[lane]);
  }
}
