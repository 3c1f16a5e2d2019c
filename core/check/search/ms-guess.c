#include "check/search/ms-guess.h"

enum {
  N_NEAR_CAUSES = 3, /* Those that are asked for their arguments. */
  MAX_ARGUMENT_GUESSES = 8,
  MAX_STEP = 4096, /* For an argument that is only a part of an operand. */
};

typedef struct {
  MsOverride override;
  uint32_t rank; /* The lower, the likelier. */
} Candidate;

static int64_t gap_in_lane(const MsCause *cause, uint32_t side, uint32_t lane) {
  return (int64_t)(int32_t)cause->comparison.operands[!side][lane] -
         (int32_t)cause->comparison.operands[side][lane];
}

/* The lane in which the operands are nearest, or farthest apart if all lanes must turn. */
static uint32_t choose_lane(const MsCause *cause, bool nearest) {
  uint32_t best = ms_first_lane(cause->comparison.lanes);
  for (MS_EACH_LANE(lane, cause->comparison.lanes))
    if ((ABS(gap_in_lane(cause, 0, lane)) < ABS(gap_in_lane(cause, 0, best))) == nearest)
      best = lane;
  return best;
}

/* An operand is taken to be the argument plus or minus the rest. Going well past the other lets
 * several lanes through, or a loop go round. */
static void add_candidates(GArray *candidates, MsArgument argument, uint32_t operand, int64_t gap,
                           uint32_t rank) {
  int64_t sign = gap < 0 ? -1 : 1;
  const int64_t steps[] = {gap + 3 * sign, gap, -gap - sign, gap + sign};
  bool is_operand = argument.value == operand;
  for (uint32_t i = 0; i < G_N_ELEMENTS(steps); i++)
    if (steps[i] != 0 && (is_operand || (argument.use <= MS_USE_INDEX && ABS(steps[i]) < MAX_STEP)))
      g_array_append_vals(candidates,
                          &(Candidate){.override = {argument.key, argument.value + steps[i]},
                                       .rank = rank + i + (is_operand ? 0 : 3)},
                          1);
}

static int compare_candidates(const void *a, const void *b) {
  return (int)((const Candidate *)a)->rank - (int)((const Candidate *)b)->rank;
}

void ms_guess_arguments(GArray *guesses, MsArena *arena, MsWaveInput base,
                        const MsTurning *turning) {
  g_autoptr(GArray) candidates = g_array_new(false, false, sizeof(Candidate));
  for (uint32_t i = 0; i < MIN(turning->n_causes, N_NEAR_CAUSES); i++) {
    const MsCause *cause = &turning->causes[i];
    uint32_t chosen = choose_lane(cause, turning->by_lanes);
    for (uint32_t side = 0; side < 2; side++)
      for (MS_EACH_LANE(index, cause->arguments[side])) {
        /* Of a vector register only lane 0 is known. */
        const uint64_t *operands = cause->comparison.operands[side];
        MsArgument argument = turning->arguments[index];
        uint32_t lane = cause->comparison.lanes & 1 && operands[0] == argument.value &&
                                operands[chosen] != argument.value
                            ? 0
                            : chosen;
        add_candidates(candidates, argument, operands[lane], gap_in_lane(cause, side, lane), i);
      }
  }
  g_array_sort(candidates, compare_candidates);
  for (uint32_t i = 0; i < MIN(candidates->len, MAX_ARGUMENT_GUESSES); i++) {
    MsOverride *overrides = ms_arena_new0(arena, MsOverride, base.n_overrides + 1);
    for (uint32_t k = 0; k < base.n_overrides; k++)
      overrides[k] = base.overrides[k];
    overrides[base.n_overrides] = g_array_index(candidates, Candidate, i).override;
    MsWaveInput guess = base;
    guess.overrides = overrides;
    guess.n_overrides++;
    g_array_append_val(guesses, guess);
  }
}

static int compare_flips(const void *a, const void *b) {
  uint64_t first = ((const MsFlip *)a)->key, second = ((const MsFlip *)b)->key;
  return (first > second) - (first < second);
}

/* Other lanes with the same operands go along. */
static void add_flips(GArray *flips, const MsCause *cause, uint64_t lanes, bool is_sited) {
  for (MS_EACH_LANE(lane, lanes & cause->comparison.lanes)) {
    MsFlip flip = {.key = ms_comparands_key(&cause->comparison, lane),
                   .site = is_sited ? cause->site : MS_NO_ID};
    bool is_new = true;
    for (uint32_t i = 0; i < flips->len; i++)
      is_new &= g_array_index(flips, MsFlip, i).key != flip.key ||
                g_array_index(flips, MsFlip, i).site != flip.site;
    if (is_new)
      g_array_append_val(flips, flip);
  }
}

/* Those that must be inverted for all to agree, and to differ from what most had. */
static uint64_t majority(const MsCause *cause) {
  uint64_t all = cause->comparison.lanes, set = all & cause->outcome;
  return 2 * __builtin_popcountll(set) > __builtin_popcountll(all) ? set : all & ~set;
}

/* Gives lanes different subsets of the causes, so that one run tries many. */
static uint64_t spread(const MsTurning *turning, uint32_t cause) {
  const MsComparands *comparison = &turning->causes[cause].comparison;
  uint64_t lanes = 0;
  for (MS_EACH_LANE(lane, comparison->lanes))
    lanes |= (ms_seed_mix(ms_comparands_key(comparison, lane), cause) & 1) << lane;
  return lanes;
}

typedef enum {
  SPREAD,
  SUBSET,
  ALL_TRUE,
  ALL_FALSE,
} Pattern;

typedef struct {
  Pattern pattern;
  uint16_t subset; /* Of the causes. */
  uint8_t needs;   /* With fewer causes, an earlier forcing comes to the same. */
  bool is_sited;
} Forcing;

static uint64_t lanes_to_flip(const MsTurning *turning, uint32_t index, Forcing forcing) {
  const MsCause *cause = &turning->causes[index];
  switch (forcing.pattern) {
  case SPREAD:
    return spread(turning, index);
  case SUBSET:
    return forcing.subset >> index & 1 ? majority(cause) : 0;
  default:
    return !(forcing.subset >> index & 1) ? 0
           : forcing.pattern == ALL_TRUE  ? ~cause->outcome
                                          : cause->outcome;
  }
}

static MsWaveInput with_flips(MsArena *arena, MsWaveInput input, GArray *flips) {
  g_array_append_vals(flips, input.flips, input.n_flips);
  g_array_sort(flips, compare_flips);
  input.n_flips = flips->len;
  input.flips = ms_arena_memdup(arena, flips->data, flips->len * sizeof(MsFlip));
  return input;
}

/* A flip without a site outlasts a pass that replaces its comparison, but may hit others too. */
void ms_guess_flips(GArray *guesses, MsArena *arena, MsWaveInput base, const MsTurning *turning) {
  static const Forcing forcings[] = {
      {SPREAD},
      {SUBSET, 1},
      {SUBSET, 1, 1, true},
      {ALL_TRUE, 0x3ff, 2, true},
      {ALL_FALSE, 0x3ff, 2, true},
      {SUBSET, 2, 2, true},
      {SUBSET, 3, 2, true},
      {ALL_TRUE, 0xf, 5, true},
      {ALL_FALSE, 0xf, 5, true},
      {SUBSET, 4, 3, true},
      {SPREAD, 0, 2, true},
  };
  for (const Forcing *forcing = forcings; forcing < forcings + G_N_ELEMENTS(forcings); forcing++) {
    if (forcing->needs > turning->n_causes || (forcing->pattern == SPREAD && !turning->by_lanes))
      continue;
    g_autoptr(GArray) flips = g_array_new(false, false, sizeof(MsFlip));
    for (uint32_t i = 0; i < turning->n_causes; i++)
      add_flips(flips, &turning->causes[i], lanes_to_flip(turning, i, *forcing), forcing->is_sited);
    if (flips->len > 0)
      g_array_append_vals(guesses, (MsWaveInput[]){with_flips(arena, base, flips)}, 1);
  }
}

MsWaveInput ms_guess_past_trap(MsArena *arena, MsWaveInput base, const MsInstr *trap) {
  g_autoptr(GArray) flips = g_array_new(false, false, sizeof(MsFlip));
  g_array_append_vals(flips, &(MsFlip){.site = trap->id}, 1);
  return with_flips(arena, base, flips);
}
