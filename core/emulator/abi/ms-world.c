#include "emulator/abi/ms-world.h"

#include <string.h>

MsWorld *ms_world_new(void) {
  MsWorld *world = g_new0(MsWorld, 1);
  world->arguments = g_array_new(false, false, sizeof(MsArgument));
  ms_word_table_init(&world->words);
  return world;
}

void ms_world_free(MsWorld *world) {
  g_array_unref(world->arguments);
  ms_word_table_clear(&world->words);
  g_free(world);
}

/* Two compilers may make different use of what the IR says of the work-group's shape, so they get
 * the plainest. */
void ms_world_reset(MsWorld *world, MsWaveInput input) {
  static const struct {
    uint32_t x, y, first;
  } shapes[] = {{64, 1, 0},  {16, 4, 0},   {8, 8, 0}, {64, 1, 0},
                {16, 16, 0}, {128, 1, 64}, {4, 16, 0}};
  uint32_t shape = input.two_compilers ? 0 : input.seed % G_N_ELEMENTS(shapes);
  world->input = input;
  world->group_size[0] = shapes[shape].x;
  world->group_size[1] = shapes[shape].y;
  world->first_work_item = shapes[shape].first;
  g_array_set_size(world->arguments, 0);
  ms_word_table_reset(&world->words);
}

/* Except in the extreme ranges it is small, so that loops are short, and seldom zero, so that they
 * run. */
static uint32_t make_index(MsWaveInput input, uint64_t hash) {
  enum {
    FAR_BOUND = 260 /* Past the ids of the second work-group, of any shape. */
  };
  uint32_t bits = hash >> 32;
  if (input.seed < 2)
    return input.seed == 0 ? 2 + bits % 5 : bits % 4;
  if (ms_input_range(input) == MS_RANGE_NEGATIVE && hash % 4 == 3)
    return ~(bits % 8);
  if (ms_input_range(input) == MS_RANGE_FAR)
    return FAR_BOUND + bits % 64;
  if (input.seed % 3 == 2 && hash % 4 == 0)
    return ms_input_word(input, hash);
  return hash % 16 == 1 ? 0 : hash % 16 < 5 ? bits % 80 : 1 + bits % 12;
}

/* The high word of a number from 1/4 to 16 in size, or in an extreme range. The first inputs have
 * few digits. */
static uint32_t make_float(MsWaveInput input, uint64_t hash, uint32_t fraction_bits) {
  if (input.seed % 3 == 2 && hash % 8 == 0)
    return ms_input_word(input, hash);
  uint32_t bias = (1U << (30 - fraction_bits)) - 1;
  uint32_t fraction = hash >> 32 & ms_low_bits(fraction_bits);
  if (input.seed < 2)
    fraction &= 3U << (fraction_bits - 2);
  bool is_negative = input.seed > 0 && (hash >> 8) % 4 == 0;
  MsInputRange range = ms_input_range(input);
  uint32_t least = range == MS_RANGE_TINY       ? bias / 2 - 6
                   : range == MS_RANGE_DENORMAL ? 0
                   : range == MS_RANGE_HUGE     ? bias + bias / 2 - 4
                                                : bias - 2;
  uint32_t exponent = least + (hash >> 16) % 6;
  return (uint32_t)is_negative << 31 | exponent << fraction_bits | fraction;
}

/* Regions are far enough apart for any 32-bit index. Those of two arguments never coincide by
 * chance, since the compiler may have been told that they do not. */
static uint32_t make_region(MsWordKey key, uint64_t hash) {
  enum {
    SPACING = 0x10,
    N_EACH = 0x200
  };
  uint64_t address = ms_key_address(key);
  if (address >> 32 == MS_REGION_KERNARG)
    return SPACING * (1 + address / 8 % (N_EACH - 1));
  if (ms_key_space(key) == MS_SPACE_REGISTER)
    return SPACING * (N_EACH + address / 4 % N_EACH);
  return SPACING * 2 * N_EACH + hash % (MS_REGION_SYMBOLS - SPACING * 2 * N_EACH);
}

static uint32_t make_word(const MsWorld *world, MsWordKey key, MsUse use) {
  enum {
    RAW_BUFFER = 0x31027000,
    STRIDE = 16
  };
  MsWaveInput input = world->input;
  bool is_argument =
      ms_key_space(key) == MS_SPACE_REGISTER || ms_key_address(key) >> 32 == MS_REGION_KERNARG;
  if (world->pointers_alias && is_argument && use >= MS_USE_SHORT_POINTER)
    key = ms_word_key(MS_SPACE_REGISTER, 0);
  uint64_t hash = ms_seed_mix(key, input.seed);
  if (input.favourite && use < MS_USE_SHORT_POINTER && (input.seed == 0 || hash >> 12 & 1))
    return input.favourite;
  if (input.rounds && is_argument && (use == MS_USE_INDEX || use == MS_USE_DATA))
    return input.rounds;
  switch (use) {
  case MS_USE_INDEX:
    return make_index(input, hash);
  case MS_USE_HALVES:
    return make_float(input, hash, 26) >> 16 | (make_float(input, ~hash, 26) & 0xffff0000);
  case MS_USE_FLOAT:
    return make_float(input, hash, 23);
  case MS_USE_DOUBLE_HIGH:
    return make_float(input, hash, 20);
  case MS_USE_SHORT_POINTER:
    return 0x400 * (1 + ms_key_address(key) / 4 % 15);
  case MS_USE_BUFFER_SIZE:
    return UINT32_MAX;
  case MS_USE_BUFFER_FLAGS:
    return RAW_BUFFER;
  case MS_USE_POINTER_LOW: /* Now and then just below a carry into the high word. */
    return input.seed % 4 == 3 ? 0xffffff00 : 0x10000 * (1 + hash % 16);
  case MS_USE_POINTER_HIGH:
    return make_region(key, hash);
  case MS_USE_BUFFER_HIGH:
    return make_region(key, hash) | STRIDE << 16;
  default:
    return ms_input_word(input, hash);
  }
}

void ms_world_set(MsWorld *world, MsWordKey key, uint32_t value) {
  bool is_new;
  uint32_t *word = ms_word_table_insert(&world->words, key, &is_new);
  if (is_new)
    *word = value;
}

uint32_t ms_world_read(MsWorld *world, MsWordKey key, MsUse use) {
  bool is_new;
  uint32_t *word = ms_word_table_insert(&world->words, key, &is_new);
  if (is_new)
    *word = make_word(world, key, use);
  return *word;
}

static const MsOverride *find_override(const MsWorld *world, MsWordKey key, MsUse use) {
  for (uint32_t i = world->input.n_overrides; use < MS_USE_SHORT_POINTER && i-- > 0;)
    if (world->input.overrides[i].key == key)
      return &world->input.overrides[i];
  return NULL;
}

static uint32_t add_argument(MsWorld *world, MsArgument argument) {
  const MsOverride *override = find_override(world, argument.key, argument.use);
  if (override)
    argument.value = override->value;
  if (argument.use < MS_USE_SHORT_POINTER)
    g_array_append_val(world->arguments, argument);
  ms_world_set(world, argument.key, argument.value);
  return argument.value;
}

uint32_t ms_world_read_argument(MsWorld *world, MsWordKey key, MsUse use) {
  const uint32_t *word = ms_word_table_find(&world->words, key);
  return word ? *word : add_argument(world, (MsArgument){key, make_word(world, key, use), use});
}

/* Bounds are small, so most work-groups but the first would have nothing to do. */
uint32_t ms_world_read_group_id(MsWorld *world, uint32_t number) {
  enum {
    PAST_ALL_CELLS = 1 << 20
  };
  MsWordKey key = ms_word_key(MS_SPACE_REGISTER, 4 * ((uint64_t)PAST_ALL_CELLS + number));
  const uint32_t *word = ms_word_table_find(&world->words, key);
  uint32_t id = world->input.seed % 4 == 3 ? ms_seed_mix(key, world->input.seed) % 3 : 0;
  if (ms_input_range(world->input) == MS_RANGE_FAR)
    id = 1;
  return word ? *word : add_argument(world, (MsArgument){key, id, MS_USE_INDEX});
}

/* Only the use is kept, under the key of lane 0. Each lane's pointer leads to data of its own. */
void ms_world_read_lanes(MsWorld *world, uint32_t cell, MsUse use, uint32_t n_lanes, MsWord *row) {
  enum {
    LANE_SPACING = 0x1000
  };
  MsWordKey key = ms_word_key(MS_SPACE_REGISTER, 4 * (uint64_t)cell);
  ms_world_set(world, ms_key_of_lane(key, 0), use);
  use = *ms_word_table_find(&world->words, ms_key_of_lane(key, 0));
  uint32_t first = ms_world_read_argument(world, key, use);
  bool is_uniform = use >= MS_USE_SHORT_POINTER || find_override(world, key, use);
  uint32_t step = use == MS_USE_POINTER_LOW ? LANE_SPACING : use == MS_USE_SHORT_POINTER ? 16 : 0;
  for (uint32_t lane = 0; lane < n_lanes; lane++)
    row[lane] =
        (MsWord){is_uniform || lane == 0 ? first + step * lane
                                         : make_word(world, ms_key_of_lane(key, (int)lane), use)};
}
