/* Executes an instruction that has no meaning here, as a hash of its key and its sources. */
#include "emulator/isa/ms-fetch.h"

/* `undefined` is all or nothing. */
static MsValue hash_sources(const MsWave *wave, const MsAction *action, uint32_t lane) {
  MsValue hash = {action->key};
  for (uint32_t i = 0; i < action->n_sources; i++) {
    for (uint32_t chunk = 0; chunk < ms_location_chunks(&action->sources[i].at); chunk++) {
      MsValue value = ms_fetch(wave, action, NULL, i, chunk, lane);
      hash.bits = ms_seed_mix(hash.bits, value.bits);
      hash.undefined |= value.undefined ? UINT64_MAX : 0;
    }
  }
  return hash;
}

/* What comes back from a side effect does not depend on its sources here. They are observed anyway,
 * and are often undefined in part. */
static MsValue hash_lane(const MsWave *wave, const MsAction *action, uint32_t lane) {
  if (!(action->flags & MS_ACTION_VARIES))
    return hash_sources(wave, action, lane);
  return (MsValue){ms_seed_mix(ms_seed_mix(action->key, lane), wave->counters[action->counter])};
}

static MsValue result_chunk(const MsWave *wave, const MsAction *action, MsValue hash,
                            uint32_t number) {
  uint64_t seed = ms_seed_mix(hash.bits, number);
  /* Small results would often be equal by chance, and hide a difference in the sources. */
  if (action->flags & MS_ACTION_VARIES || ms_instr_is(action->instr, MS_OPCODE_MAY_LOAD) ||
      wave->input.seed % 4 == 1)
    seed = ms_input_word(wave->input, seed) | (uint64_t)ms_input_word(wave->input, ~seed) << 32;
  return (MsValue){seed, hash.undefined};
}

/* What comes from outside is an input like any other. And a vector that the peer has got from the
 * same instruction and sources is as good as one: a difference further on has another cause. That
 * does not hold for scalars, as a pass may know how SCC follows from them. */
static bool is_doubted(MsWave *wave, const MsAction *action, const MsValue *hashes,
                       uint64_t lanes) {
  size_t whole = lanes;
  for (MS_EACH_LANE(lane, lanes))
    whole = ms_seed_mix(whole, hashes[lane].bits);
  if (!wave->input.doubts_unknown)
    g_hash_table_add(wave->made_up, GSIZE_TO_POINTER(whole));
  if (!wave->input.doubts_unknown || action->flags & MS_ACTION_VARIES)
    return false;
  return action->n_results > 1 || action->results[0].kind != MS_LOCATION_VECTOR || !wave->peer ||
         !g_hash_table_contains(wave->peer->made_up, GSIZE_TO_POINTER(whole));
}

void ms_wave_execute_unknown(MsWave *wave, const MsAction *action) {
  uint64_t lanes = action->flags & MS_ACTION_LANEWISE ? wave->exec : 1;
  MsValue hashes[MS_MAX_LANES], row[MS_MAX_LANES];
  if (action->n_results == 0)
    return;
  for (MS_EACH_LANE(lane, lanes))
    hashes[lane] = hash_lane(wave, action, lane);
  for (MS_EACH_LANE(lane, is_doubted(wave, action, hashes, lanes) ? lanes : 0))
    hashes[lane].undefined = UINT64_MAX;
  for (uint32_t i = 0; i < action->n_results; i++) {
    const MsLocation *result = &action->results[i];
    for (uint32_t chunk = 0; chunk < ms_location_chunks(result); chunk++) {
      for (MS_EACH_LANE(lane, lanes))
        row[lane] = result_chunk(wave, action, hashes[lane], i << 8 | chunk);
      if (result->kind == MS_LOCATION_VECTOR)
        ms_write_row(wave, result, chunk, lanes, row);
      else if (ms_amdgpu_is(action->instr->desc, MS_AMDGPU_VALU))
        ms_wave_set(wave, result, chunk, 0, ms_row_to_mask(row, lanes));
      else
        ms_wave_set(wave, result, chunk, 0, ms_row_to_scalar(row, lanes & -lanes));
    }
  }
  if (action->flags & MS_ACTION_VARIES && lanes)
    wave->counters[action->counter]++;
}
