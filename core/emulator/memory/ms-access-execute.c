/* Executes loads, stores and atomics, lane by lane from the lowest. */
#include "emulator/ms-wave.h"

typedef struct {
  MsWave *wave;
  const MsAction *action;
  MsAccessor by;
} Lane;

static MsWord get_word(const Lane *lane, const MsLocation *at, uint32_t word) {
  MsValue value =
      ms_value_field(ms_wave_get(lane->wave, at, word / 2, lane->by.lane), word % 2 * 32, 32);
  return (MsWord){value.bits, value.undefined};
}

static MsValue join(MsWord low, MsWord high) {
  return (MsValue){low.bits | (uint64_t)high.bits << 32,
                   low.undefined | (uint64_t)high.undefined << 32};
}

static uint32_t words_per_part(const MsMemoryAccess *access) {
  return (access->bytes + 3) / 4;
}

/* Returns false if the word is past the end of its buffer. */
static bool find_word(const Lane *lane, uint32_t part, uint32_t word, uint64_t *address) {
  const MsMemoryAccess *access = lane->by.access;
  const MsAccessed *accessed = &lane->wave->accessed;
  *address = accessed->addresses[lane->by.lane] + access->offsets[part] - access->offsets[0] +
             (uint64_t)word * accessed->word_stride;
  return 4 * word + MIN(access->bytes, 4) <= accessed->room[lane->by.lane];
}

/* Tests make their inputs with volatile loads from nowhere, so those give a defined value. */
static MsWord load_word(const Lane *lane, uint32_t part, uint32_t word) {
  const MsMemoryAccess *access = lane->by.access;
  MsWave *wave = lane->wave;
  uint32_t bytes = MIN(access->bytes, 4);
  uint64_t address;
  if (lane->by.is_blind && access->promises.is_ordered) {
    wave->memory.words_made_up++;
    uint64_t hash = ms_seed_mix(ms_seed_mix(wave->memory.epoch, lane->by.lane), word);
    return (MsWord){ms_input_word(wave->input, hash) & ms_low_bits(8 * bytes)};
  }
  if (!find_word(lane, part, word, &address))
    return (MsWord){0, lane->by.is_blind ? UINT32_MAX : 0};
  MsWord value = ms_memory_read(&wave->memory, &lane->by, address, bytes,
                                access->uses[part * words_per_part(access) + word]);
  return (MsWord){value.bits, lane->by.is_blind ? UINT32_MAX : value.undefined};
}

static void store_word(const Lane *lane, uint32_t part, uint32_t word, MsWord value) {
  uint64_t address;
  if (find_word(lane, part, word, &address))
    ms_memory_write(&lane->wave->memory, &lane->by, address, MIN(lane->by.access->bytes, 4), value);
}

/* A d16 load fills half of its register. SRAM ECC would clear the other, but llc avoids it there.
 */
static MsValue widen(const Lane *lane, MsValue value) {
  const MsMemoryAccess *access = lane->by.access;
  const MsAction *action = lane->action;
  if (access->type == 'I')
    value = ms_value_sign_extend(value, 8 * access->bytes);
  if (!access->is_d16 || action->results[0].bits == 16)
    return value;
  const MsLocation *old = action->n_sources > access->n_terms ? &action->sources[access->n_terms].at
                                                              : &action->results[0];
  uint32_t shift = access->is_high ? 16 : 0;
  return ms_value_blend((uint64_t)UINT16_MAX << shift, ms_value_shift_left(value, shift),
                        ms_wave_get(lane->wave, old, 0, lane->by.lane));
}

static void load(const Lane *lane) {
  const MsMemoryAccess *access = lane->by.access;
  MsWord words[MS_MAX_ACCESS_WORDS + 1];
  uint32_t count = 0;
  for (uint32_t part = 0; part < access->n_parts; part++)
    for (uint32_t word = 0; word < words_per_part(access); word++)
      words[count++] = load_word(lane, part, word);
  words[count] = (MsWord){0};
  for (uint32_t word = 0; word < count; word += 2) {
    MsValue value = join(words[word], words[word + 1]);
    ms_wave_set(lane->wave, &lane->action->results[0], word / 2, lane->by.lane,
                access->bytes < 4 ? widen(lane, value) : value);
  }
}

static void store(const Lane *lane) {
  const MsMemoryAccess *access = lane->by.access;
  uint32_t shift = access->is_high ? 16 : 0;
  for (uint32_t part = 0; part < access->n_parts; part++)
    for (uint32_t word = 0; word < words_per_part(access); word++) {
      MsWord value = get_word(lane, &lane->action->sources[part].at, word);
      store_word(lane, part, word, (MsWord){value.bits >> shift, value.undefined >> shift});
    }
}

uint32_t ms_copy_stride(const MsMemoryAccess *access) {
  return access->bytes <= 4 ? 4 : 16;
}

uint32_t ms_copy_start(const MsWave *wave, const MsAction *action) {
  const MsMemoryAccess *access = ms_action_access(action);
  return ms_wave_get_scalar(wave, &action->sources[access->n_terms].at).bits + access->offsets[0];
}

/* Each lane has its place after M0. A narrow value is extended to a word. */
static void copy(const Lane *lane) {
  const MsMemoryAccess *access = lane->by.access;
  MsAccessor to = {.access = access, .space = MS_SPACE_LDS, .lane = lane->by.lane};
  to.is_blind =
      ms_wave_get_scalar(lane->wave, &lane->action->sources[access->n_terms].at).undefined;
  uint32_t address = ms_copy_start(lane->wave, lane->action) + to.lane * ms_copy_stride(access);
  for (uint32_t word = 0; word < words_per_part(access); word++) {
    MsValue value = join(load_word(lane, 0, word), (MsWord){0});
    value = access->bytes < 4 ? widen(lane, value) : value;
    ms_memory_write(&lane->wave->memory, &to, address + 4 * word, 4,
                    (MsWord){value.bits, value.undefined});
  }
}

/* The second value is an operand of its own, or follows the first in one. */
static MsValue atomic_operand(const Lane *lane, uint32_t number) {
  const MsMemoryAccess *access = lane->by.access;
  bool is_own = access->n_data == 2;
  const MsLocation *at = &lane->action->sources[is_own ? number ^ access->compares_first : 0].at;
  uint32_t first = is_own ? 0 : number * words_per_part(access);
  return join(get_word(lane, at, first),
              access->bytes == 8 ? get_word(lane, at, first + 1) : (MsWord){0});
}

static void update(const Lane *lane) {
  const MsMemoryAccess *access = lane->by.access;
  MsValue old =
      join(load_word(lane, 0, 0), access->bytes == 8 ? load_word(lane, 0, 1) : (MsWord){0});
  MsValue new = ms_atomic_apply(access, old, atomic_operand(lane, 0), atomic_operand(lane, 1));
  for (uint32_t word = 0; word < words_per_part(access); word++)
    store_word(lane, 0, word, (MsWord){new.bits >> 32 * word, new.undefined >> 32 * word});
  if (lane->action->n_results == 0)
    return;
  /* A buffer's compare-and-swap returns into the first half of its data. */
  const MsLocation *result = &lane->action->results[0];
  MsValue kept = ms_wave_get(lane->wave, &lane->action->sources[0].at, 0, lane->by.lane);
  ms_wave_set(lane->wave, result, 0, lane->by.lane,
              ms_value_blend(ms_low_bits(8 * access->bytes), old, kept));
}

/* What lies beside a stack object depends on the pass. Arguments go past the stack pointer. */
static bool leaves_its_object(const MsWave *wave, const MsMemoryAccess *access, uint32_t address) {
  const MsAbi *abi = &wave->program->abi;
  const MsStackFrame *frame = &abi->frame;
  if (access->promises.names_slot || address < frame->locals || frame->is_dynamic)
    return false;
  if (abi->has_calls && address - ms_wave_stack_pointer(wave) < MS_MAX_ARGUMENT_BYTES)
    return false;
  return !ms_stack_frame_find(frame, address) ||
         !ms_stack_frame_find(frame, address + access->bytes - 1);
}

void ms_access_execute(MsWave *wave, const MsAction *action) {
  static void (*const executors[])(const Lane *) = {[MS_EFFECT_LOAD] = load,
                                                    [MS_EFFECT_STORE] = store,
                                                    [MS_EFFECT_COPY] = copy,
                                                    [MS_EFFECT_ATOMIC] = update};
  const MsEffect *effect = ms_action_effect(action);
  const MsMemoryAccess *access = &effect->access;
  const MsAccessed *accessed = &wave->accessed;
  MsMemory *memory = &wave->memory;
  ms_access_locate(wave, action);
  bool synchronises = access->promises.is_ordered && wave->exec;
  if (synchronises)
    ms_memory_end_epoch(memory);
  for (MS_EACH_LANE(number, accessed->lanes)) {
    Lane lane = {wave,
                 action,
                 {.access = access,
                  .space = accessed->spaces[number],
                  .lane = number,
                  .is_blind = accessed->blind >> number & 1}};
    if (lane.by.space == MS_SPACE_PRIVATE && !memory->has_strayed)
      memory->has_strayed = leaves_its_object(wave, access, accessed->addresses[number]);
    executors[effect->kind](&lane);
  }
  memory->n_stores += effect->kind != MS_EFFECT_LOAD;
  if (synchronises)
    ms_memory_end_epoch(memory);
}
