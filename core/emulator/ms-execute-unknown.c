/* Executes an instruction that is not modelled, as a hash of its key and its sources. A load is
 * thus a function of its address. */
#include "emulator/ms-fetch.h"

/* `undefined` is all or nothing. */
static MsValue hash_source(const MsWave *wave, const MsAction *action, const MsRouting *routing,
                           uint32_t index, uint32_t lane) {
  const MsActionSource *source = &action->sources[index];
  MsValue hash = {source->unknown};
  for (uint32_t chunk = 0; chunk < ms_location_chunks(&source->at); chunk++) {
    MsValue value = ms_fetch(wave, action, routing, index, chunk, lane);
    hash.bits = ms_seed_mix(hash.bits, value.bits);
    hash.undefined |= value.undefined ? UINT64_MAX : 0;
  }
  return hash;
}

static MsValue hash_sources(const MsWave *wave, const MsAction *action, const MsRouting *routing,
                            uint32_t lane) {
  const MsOperation *operation = action->operation;
  MsValue hash = {action->key};
  for (uint32_t i = 0; i < action->n_sources; i++) {
    MsValue source = hash_source(wave, action, routing, i, lane);
    uint32_t place = i >= 2 ? i : operation->commutes ? 0 : i ^ operation->reversed;
    hash.bits += ms_seed_mix(source.bits, place);
    hash.undefined |= source.undefined;
  }
  return hash;
}

/* What comes back from a call or an atomic does not depend on its sources here. They are observed
 * anyway, and are often undefined in part. */
static MsValue hash_lane(const MsWave *wave, const MsAction *action, const MsRouting *routing,
                         uint32_t lane) {
  if (!(action->flags & MS_ACTION_VARIES))
    return hash_sources(wave, action, routing, lane);
  MsValue hash = {ms_seed_mix(action->key, lane)};
  if (ms_instr_is(action->instr, MS_OPCODE_MAY_LOAD) &&
      !ms_instr_is(action->instr, MS_OPCODE_MAY_STORE)) {
    MsValue address = hash_sources(wave, action, routing, lane);
    hash = address.undefined ? hash : address;
  }
  hash.bits = ms_seed_mix(hash.bits, wave->counters[action->counter]);
  return hash;
}

static MsValue result_chunk(const MsWave *wave, const MsAction *action, MsValue hash,
                            uint32_t number) {
  uint64_t seed = ms_seed_mix(hash.bits, number);
  bool is_data = ms_instr_is(action->instr, MS_OPCODE_MAY_LOAD) || action->flags & MS_ACTION_VARIES;
  /* Small results would often be equal by chance, and hide a difference in the sources. */
  if (is_data || wave->input.seed % 4 == 1)
    seed = ms_input_word(wave->input, seed) | (uint64_t)ms_input_word(wave->input, ~seed) << 32;
  if (wave->input.doubts_unknown && !is_data)
    hash.undefined = UINT64_MAX;
  bool is_half = action->operation->result.bits == 16;
  return ms_value_field((MsValue){seed, hash.undefined}, 0, is_half ? 16 : 64);
}

static MsValue result_mask(const MsValue *hashes, uint64_t lanes) {
  MsValue mask = {0};
  for (MS_EACH_LANE(lane, lanes)) {
    MsValue hash = {ms_seed_mix(hashes[lane].bits, 0), hashes[lane].undefined};
    mask = ms_value_or(mask, ms_value_shift_left(ms_value_field(hash, 0, 1), lane));
  }
  return mask;
}

static void write_result(MsWave *wave, const MsAction *action, uint32_t index,
                         const MsRouting *routing, const MsValue *hashes) {
  const MsLocation *result = &action->results[index];
  uint64_t lanes = routing->writers;
  if (result->kind == MS_LOCATION_VECTOR) {
    ms_keep_old(wave, action, routing, result);
  } else if (ms_amdgpu_is(action->instr->desc, MS_AMDGPU_VALU)) {
    ms_wave_set_scalar(wave, result, result_mask(hashes, lanes));
    return;
  } else {
    lanes = (uint64_t)1 << ms_first_lane(lanes);
  }
  for (uint32_t chunk = 0; chunk < ms_location_chunks(result); chunk++)
    for (MS_EACH_LANE(lane, lanes))
      ms_wave_set(wave, result, chunk, lane,
                  result_chunk(wave, action, hashes[lane], index << 8 | chunk));
}

void ms_wave_execute_unknown(MsWave *wave, const MsAction *action) {
  if (action->n_results == 0)
    return;
  MsRouting routing = action->flags & MS_ACTION_LANEWISE ? ms_route(wave, action) : (MsRouting){1};
  MsValue hashes[MS_MAX_LANES];
  hashes[0] = (MsValue){0, UINT64_MAX}; /* For a scalar result when no lane is on. */
  for (MS_EACH_LANE(lane, routing.writers))
    hashes[lane] = hash_lane(wave, action, &routing, lane);
  for (uint32_t i = 0; i < action->n_results; i++)
    write_result(wave, action, i, &routing, hashes);
  if (action->flags & MS_ACTION_VARIES && routing.writers)
    wave->counters[action->counter]++;
}
