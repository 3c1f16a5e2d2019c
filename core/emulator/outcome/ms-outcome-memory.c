/* Compares what two runs have written, epoch by epoch and lane by lane, or only in the end. */
#include "emulator/outcome/ms-outcome.h"

typedef struct {
  MsComparer *comparer;
  const MsMemory *memories[2];
  bool only_at_end;
  /* The latest write of each key among the first of the side that is not being walked. It is filled
   * only as far as it is needed, since the two mostly write in the same order. */
  MsWordTable replayed;
  uint32_t n_replayed;
} Walk;

/* What one side holds for a write of either. */
typedef struct {
  MsWord word;
  const MsWrite *write; /* The one that is to blame, or NULL. */
} Held;

static const MsWrite *find_write(Walk *walk, const MsMemory *memory, MsWordKey key,
                                 uint32_t epoch) {
  const MsWrite *latest = ms_memory_find(memory, key);
  if (!latest || latest->epoch <= epoch)
    return latest;
  if (!walk->replayed.entries)
    ms_word_table_init(&walk->replayed);
  for (bool is_new; memory->writes[walk->n_replayed].epoch <= epoch; walk->n_replayed++)
    *ms_word_table_insert(&walk->replayed, memory->writes[walk->n_replayed].key, &is_new) =
        walk->n_replayed;
  const uint32_t *index = ms_word_table_find(&walk->replayed, key);
  return index ? &memory->writes[*index] : NULL;
}

static Held find_held(Walk *walk, int side, const MsWrite *like) {
  const MsMemory *memory = walk->memories[side];
  uint32_t epoch = walk->only_at_end ? UINT32_MAX : like->epoch;
  MsSpace space = ms_key_space(like->key);
  const MsWrite *write = find_write(walk, memory, like->key, epoch);
  bool is_current = write && (walk->only_at_end || write->epoch == epoch);
  MsWordKey key = space < MS_SPACE_PRIVATE ? ms_key_of_lane(like->key, -1) : like->key;
  if (key != like->key && (!is_current || like->mask & ~write->mask))
    write = find_write(walk, memory, key, epoch);
  if (!write || (space == MS_SPACE_ARGUMENTS && !is_current))
    return (Held){ms_memory_initial(memory, key, MS_USE_DATA)};
  return (Held){write->word, walk->only_at_end || write->epoch == epoch ? write : NULL};
}

/* A function's own frame is seen only by those that it calls. Two compilers may differ in all that
 * does not outlast the function. */
static bool can_be_seen(const Walk *walk, const MsWrite *write) {
  const MsMemory *before = walk->memories[0], *after = walk->memories[1];
  const MsStackFrame *frame = &before->abi->frame;
  uint64_t address = ms_key_address(write->key);
  bool two_compilers = walk->comparer->two_compilers;
  switch (ms_key_space(write->key)) {
  case MS_SPACE_LDS:
    return !two_compilers || before->abi->is_callable;
  case MS_SPACE_ARGUMENTS:
    return !walk->only_at_end;
  case MS_SPACE_PRIVATE:
    if (write->access->promises.names_slot || (two_compilers && !before->abi->is_callable))
      return false;
    return address < frame->locals ||
           (!walk->only_at_end && write->epoch < MIN(before->call_epoch, after->call_epoch) &&
            !walk->comparer->frame_has_moved && ms_stack_frame_find(frame, address));
  default:
    return true;
  }
}

static bool counts(const Walk *walk, int side, const MsWrite *write) {
  if (write->is_blind || !can_be_seen(walk, write))
    return false;
  if (!walk->only_at_end)
    return !write->is_merged;
  return (ms_key_lane(write->key) < 0 || ms_key_space(write->key) == MS_SPACE_PRIVATE) &&
         ms_memory_find(walk->memories[side], write->key) == write;
}

static MsValue value_of(MsWord word, uint32_t mask) {
  return (MsValue){word.bits, word.undefined | ~mask};
}

/* The word may be half of a double. */
static bool agree_as_doubles(Walk *walk, const MsWrite *write) {
  MsValue values[2] = {0};
  for (int side = 0; side < 2; side++)
    for (uint32_t half = 0; half < 2; half++) {
      MsWrite like = *write;
      like.key = (write->key & ~(MsWordKey)4) + (MsWordKey)4 * half;
      values[side].bits |= (uint64_t)find_held(walk, side, &like).word.bits << 32 * half;
    }
  return ms_comparer_agrees(walk->comparer, values[0], values[1]);
}

static MsMismatch report(const Walk *walk, const MsWrite *write, const Held *held) {
  const MsRun *runs[] = {walk->comparer->before, walk->comparer->after};
  MsMismatch mismatch = {MS_MISMATCH_MEMORY, .key = write->key};
  for (int side = 0; side < 2; side++) {
    mismatch.values[side] = (MsValue){held[side].word.bits, held[side].word.undefined};
    if (held[side].write)
      mismatch.events[side] =
          &g_array_index(runs[side]->trace.stores, MsEvent, held[side].write->store);
  }
  mismatch.lane = held[1].write ? held[1].write->lane : write->lane;
  return mismatch;
}

/* `epoch` gets that of the mismatch. */
static MsMismatch walk_side(Walk *walk, int side, uint32_t *epoch) {
  const MsMemory *memory = walk->memories[side], *other = walk->memories[!side];
  ms_word_table_reset(&walk->replayed);
  walk->n_replayed = 0;
  for (const MsWrite *write = memory->writes; write && write < memory->writes + memory->n_writes;
       write++) {
    if (!walk->only_at_end && write->epoch >= *epoch)
      break;
    if (!counts(walk, side, write))
      continue;
    Held held[2];
    held[side] = (Held){write->word, write};
    size_t index = write - memory->writes;
    const MsWrite *twin =
        index < other->n_writes && !walk->only_at_end ? &other->writes[index] : NULL;
    bool is_twin =
        twin && twin->key == write->key && twin->epoch == write->epoch && twin->mask == write->mask;
    held[!side] = is_twin ? (Held){twin->word, twin} : find_held(walk, !side, write);
    uint32_t mask = walk->only_at_end ? UINT32_MAX : write->mask;
    MsValue old = value_of(held[0].word, mask), new = value_of(held[1].word, mask);
    if (!ms_comparer_agrees(walk->comparer, old, new) &&
        !(walk->comparer->how.loose_floats && walk->only_at_end && agree_as_doubles(walk, write))) {
      *epoch = write->epoch;
      return report(walk, write, held);
    }
    walk->comparer->n_values += side == 0 && (uint32_t)~old.undefined != 0;
  }
  return (MsMismatch){0};
}

MsMismatch ms_compare_memory(MsComparer *comparer) {
  const MsMemory *before = &comparer->before->wave.memory, *after = &comparer->after->wave.memory;
  bool both_finished = comparer->before->trace.finished && comparer->after->trace.finished;
  Walk walk = {.comparer = comparer,
               .memories = {before, after},
               .only_at_end =
                   comparer->two_compilers || (both_finished && before->epoch != after->epoch)};
  if (walk.only_at_end && !both_finished)
    return (MsMismatch){0};
  /* No pass moves a store to another block, so runs that were cut where they had stored as much
   * have made the same stores. */
  bool are_level = both_finished ||
                   (before->epoch == after->epoch && before->bytes_stored == after->bytes_stored);
  uint32_t epoch = MIN(before->epoch, after->epoch) - !are_level;
  MsMismatch written = walk_side(&walk, 0, &epoch);
  MsMismatch added = written.kind && walk.only_at_end ? written : walk_side(&walk, 1, &epoch);
  ms_word_table_clear(&walk.replayed);
  return added.kind ? added : written;
}
