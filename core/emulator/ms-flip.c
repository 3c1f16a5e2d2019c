#include "emulator/ms-flip.h"

#include "emulator/isa/ms-fetch.h"

bool ms_action_compares(const MsAction *action) {
  return action->flags & MS_ACTION_COMPARES;
}

void ms_comparands_read(MsComparands *comparison, const MsWave *wave, const MsAction *action) {
  MsRouting routing = action->flags & MS_ACTION_LANEWISE ? ms_route(wave, action) : (MsRouting){1};
  comparison->lanes = routing.writers;
  for (uint32_t i = 0; i < 2; i++)
    for (MS_EACH_LANE(lane, routing.writers)) {
      MsValue value = ms_fetch(wave, action, &routing, i, 0, lane);
      comparison->operands[i][lane] = value.bits;
      comparison->lanes &= ~((uint64_t)(value.undefined != 0) << lane);
    }
}

static bool is_flipped(MsWaveInput input, uint64_t key, MsInstrId site) {
  uint32_t low = 0;
  for (uint32_t high = input.n_flips; low < high;) {
    uint32_t middle = (low + high) / 2;
    if (input.flips[middle].key < key)
      low = middle + 1;
    else
      high = middle;
  }
  bool flipped = false;
  for (; low < input.n_flips && input.flips[low].key == key; low++)
    flipped ^= input.flips[low].site == MS_NO_ID || input.flips[low].site == site;
  return flipped;
}

static uint64_t flipped_lanes(const MsWave *wave, const MsAction *action) {
  MsComparands comparison;
  ms_comparands_read(&comparison, wave, action);
  uint64_t flipped = 0;
  for (MS_EACH_LANE(lane, comparison.lanes))
    if (is_flipped(wave->input, ms_comparands_key(&comparison, lane), action->instr->id))
      flipped |= (uint64_t)1 << lane;
  return flipped;
}

uint64_t ms_wave_execute_flipped(MsWave *wave, const MsAction *action) {
  uint64_t lanes =
      wave->input.n_flips > 0 && ms_action_compares(action) ? flipped_lanes(wave, action) : 0;
  ms_wave_execute(wave, action);
  for (uint32_t i = 0; lanes && i < action->n_results; i++) {
    const MsLocation *result = &action->results[i];
    if (i == 0 || result->cell != action->results[0].cell)
      ms_wave_set_scalar(wave, result,
                         ms_value_xor(ms_wave_get_scalar(wave, result), (MsValue){lanes}));
  }
  return lanes;
}
