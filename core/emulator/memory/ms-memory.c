#include "emulator/memory/ms-memory.h"

#include <string.h>

void ms_memory_init(MsMemory *memory, const MsAbi *abi) {
  *memory = (MsMemory){.abi = abi};
  ms_word_table_init(&memory->latest);
}

void ms_memory_clear(MsMemory *memory) {
  g_free(memory->writes);
  ms_word_table_clear(&memory->latest);
}

void ms_memory_reset(MsMemory *memory, MsWorld *world) {
  *memory = (MsMemory){.world = world,
                       .abi = memory->abi,
                       .writes = memory->writes,
                       .capacity = memory->capacity,
                       .latest = memory->latest};
  ms_word_table_reset(&memory->latest);
}

static uint32_t filter_bit(MsWordKey key) {
  return (ms_key_of_lane(key, -1) >> 2) * 0x9e3779b97f4a7c15 >> 52;
}

static bool has_bit(const uint64_t *bits, uint32_t number) {
  return bits[number / 64] >> number % 64 & 1;
}

/* Private memory stays a lane's own, but outlasts the epoch. */
static bool lasts(MsWordKey key) {
  return ms_key_lane(key) < 0 || ms_key_space(key) >= MS_SPACE_PRIVATE;
}

const MsWrite *ms_memory_find(const MsMemory *memory, MsWordKey key) {
  const uint32_t *latest = ms_word_table_find(&memory->latest, key);
  return latest ? &memory->writes[*latest] : NULL;
}

/* Other waves may have filled LDS, but two compilers need not lay it out alike. */
MsWord ms_memory_initial(const MsMemory *memory, MsWordKey key, MsUse use) {
  MsSpace space = ms_key_space(key);
  bool is_undefined =
      space == MS_SPACE_ARGUMENTS ||
      (space == MS_SPACE_PRIVATE && ms_key_address(key) >= memory->abi->frame.locals) ||
      (space == MS_SPACE_LDS && memory->world->input.two_compilers && !memory->abi->is_callable);
  return (MsWord){ms_world_read(memory->world, key, use), is_undefined ? UINT32_MAX : 0};
}

/* A callee may write any word that the function has not, and is taken to: so a load cannot cross a
 * call unseen, and a result that comes back through the stack has a value. Two compilers may know
 * more of the callee. */
static MsWord read_unwritten(MsMemory *memory, MsWordKey key, MsUse use, bool is_invariant) {
  enum {
    N_VERSIONS = 60
  };
  if (memory->n_calls == 0 || is_invariant || memory->world->input.two_compilers ||
      (ms_key_space(key) == MS_SPACE_GLOBAL && ms_key_address(key) >> 32 >= MS_REGION_DISPATCH))
    return ms_memory_initial(memory, key, use);
  int version = 1 + (int)(memory->n_calls % N_VERSIONS);
  if (ms_key_space(key) == MS_SPACE_PRIVATE) {
    const MsPlacedObject *object = ms_stack_frame_find(&memory->abi->frame, ms_key_address(key));
    if (!object || object->address < memory->abi->frame.locals)
      return ms_memory_initial(memory, key, use);
    key -= object->address & ~3U;
    memory->has_read_callee_result = true;
  }
  return (MsWord){ms_world_read(
      memory->world, ms_key_of_lane(key, ms_key_lane(key) + (MS_MAX_LANES + 1) * version), use)};
}

static bool differ(uint32_t a, uint32_t b) {
  return a && b && a != b;
}

/* What the lists hold is not known, but no access excludes a scope of its own. */
static bool may_exclude(const MsPromises *a, const MsPromises *b) {
  return a->noalias && b->alias_scope && a->noalias != b->noalias &&
         a->alias_scope != b->alias_scope;
}

static bool may_not_meet(const MsPromises *a, const MsPromises *b) {
  return a->is_invariant || differ(a->address_space, b->address_space) ||
         differ(a->type_tag, b->type_tag) || may_exclude(a, b) || may_exclude(b, a);
}

/* The write that `by` sees, or NULL. */
static const MsWrite *find_visible(MsMemory *memory, const MsAccessor *by, MsWordKey key) {
  uint32_t bit = filter_bit(key);
  if (has_bit(memory->own, bit)) {
    const MsWrite *own = ms_memory_find(memory, ms_key_of_lane(key, (int)by->lane));
    if (own && own->epoch == memory->epoch)
      return own;
  }
  return has_bit(memory->lasting, bit) ? ms_memory_find(memory, key) : NULL;
}

static MsWordKey key_for(const MsAccessor *by, uint64_t address) {
  MsWordKey key = ms_word_key(by->space, address);
  return by->space == MS_SPACE_PRIVATE ? ms_key_of_lane(key, (int)by->lane) : key;
}

static void note_meeting(MsMemory *memory, const MsAccessor *by, const MsWrite *write,
                         uint32_t mask) {
  const MsPromises *promises = &by->access->promises;
  if (write->mask & mask && by->access != write->access &&
      (write->epoch == memory->epoch || promises->is_invariant))
    memory->has_met_unpromised |= may_not_meet(promises, &write->access->promises);
}

static MsWord read_word(MsMemory *memory, const MsAccessor *by, uint64_t address, uint32_t mask,
                        MsUse use) {
  MsWordKey key = key_for(by, address);
  const MsWrite *write = find_visible(memory, by, key);
  if (write) {
    note_meeting(memory, by, write, mask);
    return write->word;
  }
  if (ms_access_is_scalar(by->access))
    ms_world_read_argument(memory->world, key, use);
  return read_unwritten(memory, key, use, by->access->promises.is_invariant);
}

MsWord ms_memory_read(MsMemory *memory, const MsAccessor *by, uint64_t address, uint32_t bytes,
                      MsUse use) {
  uint32_t shift = address % 4 * 8;
  if (shift == 0 && bytes == 4)
    return read_word(memory, by, address, UINT32_MAX, use);
  uint64_t mask = ms_low_bits(8 * bytes) << shift;
  MsWord low = read_word(memory, by, address, mask, use);
  MsWord high = mask >> 32 ? read_word(memory, by, address + 4, mask >> 32, use) : (MsWord){0};
  return (MsWord){((low.bits | (uint64_t)high.bits << 32) & mask) >> shift,
                  ((low.undefined | (uint64_t)high.undefined << 32) & mask) >> shift};
}

/* The key's write in this epoch. A new one has an empty mask, and its word is the caller's to set.
 */
static MsWrite *open_write(MsMemory *memory, MsWordKey key) {
  bool is_new;
  uint32_t *latest = ms_word_table_insert(&memory->latest, key, &is_new);
  if (!is_new && memory->writes[*latest].epoch == memory->epoch)
    return &memory->writes[*latest];
  if (memory->n_writes == memory->capacity) {
    memory->capacity = MAX(256, 2 * memory->capacity);
    memory->writes = g_renew(MsWrite, memory->writes, memory->capacity);
  }
  memory->writes[memory->n_writes] =
      (MsWrite){.key = key, .epoch = memory->epoch, .previous = is_new ? MS_NO_ID : *latest};
  uint32_t bit = filter_bit(key);
  (lasts(key) ? memory->lasting : memory->own)[bit / 64] |= (uint64_t)1 << bit % 64;
  *latest = memory->n_writes++;
  return &memory->writes[*latest];
}

/* Puts the masked bits of `from` into `write`. */
static MsWrite *merge_write(MsMemory *memory, MsWrite *write, MsWrite from) {
  MsWordKey key = write->key;
  if (write->mask == 0 && from.mask != UINT32_MAX) {
    MsWordKey base = ms_key_space(key) < MS_SPACE_PRIVATE ? ms_key_of_lane(key, -1) : key;
    const MsWrite *old = base != key                   ? ms_memory_find(memory, base)
                         : write->previous != MS_NO_ID ? &memory->writes[write->previous]
                                                       : NULL;
    write->word = old ? old->word : read_unwritten(memory, base, MS_USE_DATA, false);
  }
  write->word.bits = (write->word.bits & ~from.mask) | (from.word.bits & from.mask);
  write->word.undefined = (write->word.undefined & ~from.mask) | (from.word.undefined & from.mask);
  write->mask |= from.mask;
  write->store = from.store;
  write->lane = from.lane;
  write->is_blind = from.is_blind;
  write->access = from.access;
  return write;
}

static void write_word(MsMemory *memory, const MsAccessor *by, uint64_t address, uint32_t mask,
                       MsWord value) {
  MsWordKey key = key_for(by, address);
  bool is_shared = by->access->is_atomic && by->space != MS_SPACE_PRIVATE;
  if (!is_shared)
    key = ms_key_of_lane(key, (int)by->lane);
  MsWrite *write = open_write(memory, key);
  note_meeting(memory, by, write, mask);
  merge_write(memory, write,
              (MsWrite){.word = {value.bits, by->is_blind ? UINT32_MAX : value.undefined},
                        .mask = mask,
                        .store = memory->n_stores,
                        .lane = by->lane,
                        .is_blind = by->is_blind,
                        .access = by->access});
}

void ms_memory_write(MsMemory *memory, const MsAccessor *by, uint64_t address, uint32_t bytes,
                     MsWord value) {
  uint32_t shift = address % 4 * 8;
  uint64_t mask = ms_low_bits(8 * bytes) << shift;
  write_word(memory, by, address, mask, (MsWord){value.bits << shift, value.undefined << shift});
  if (mask >> 32)
    write_word(memory, by, address + 4, mask >> 32,
               (MsWord){value.bits >> (32 - shift), value.undefined >> (32 - shift)});
  if (!by->access->promises.names_slot)
    memory->bytes_stored += bytes;
  if (by->is_blind)
    memory->bytes_blind += bytes;
}

void ms_memory_end_epoch(MsMemory *memory) {
  uint32_t start = memory->epoch_start, count = memory->n_writes - start;
  g_autofree uint32_t *next = g_new(uint32_t, count);
  uint32_t first[MS_MAX_LANES];
  uint64_t lanes = 0;
  for (uint32_t i = 0; i < count; i++) {
    MsWordKey key = memory->writes[start + i].key;
    if (lasts(key))
      continue;
    int lane = ms_key_lane(key);
    next[i] = lanes >> lane & 1 ? first[lane] : MS_NO_ID;
    first[lane] = i;
    lanes |= (uint64_t)1 << lane;
  }
  for (MS_EACH_LANE(lane, lanes))
    for (uint32_t i = first[lane]; i != MS_NO_ID; i = next[i]) {
      MsWrite write = memory->writes[start + i];
      merge_write(memory, open_write(memory, ms_key_of_lane(write.key, -1)), write)->is_merged =
          true;
    }
  if (lanes)
    memset(memory->own, 0, sizeof memory->own);
  memory->bytes_published = memory->bytes_stored;
  memory->epoch++;
  memory->epoch_start = memory->n_writes;
}

void ms_memory_call(MsMemory *memory, uint32_t stack_pointer) {
  for (uint32_t i = memory->call_start, end = memory->n_writes; i < end; i++) {
    MsWrite write = memory->writes[i];
    uint32_t address = ms_key_address(write.key);
    if (ms_key_space(write.key) == MS_SPACE_PRIVATE && address >= stack_pointer &&
        address - stack_pointer < MS_MAX_ARGUMENT_BYTES && !write.access->promises.names_slot)
      merge_write(memory,
                  open_write(memory, ms_key_of_lane(
                                         ms_word_key(MS_SPACE_ARGUMENTS, address - stack_pointer),
                                         ms_key_lane(write.key))),
                  write);
  }
  ms_memory_end_epoch(memory);
  memory->n_calls++;
  memory->call_epoch = memory->epoch;
  memory->call_start = memory->n_writes;
}
