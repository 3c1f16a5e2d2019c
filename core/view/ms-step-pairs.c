#include "view/ms-step-pairs.h"

#include "diff/ms-diff.h"

/* How many of the other stage's steps may be passed over in search of a match. */
enum {
  LOOKAHEAD = 64
};

struct MsStepPairs {
  uint32_t first_difference;
  uint32_t n_steps;
  uint32_t done[]; /* For each step, how many of the other stage's are done once it is. */
};

static bool same_place(const MsStep *a, const MsStep *b) {
  return a->block == b->block && a->instr == b->instr && g_strcmp0(a->phase, b->phase) == 0;
}

static bool same_decision(const MsStep *a, const MsStep *b) {
  return same_place(a, b) && a->kind == b->kind && a->n_edits == b->n_edits &&
         g_strcmp0(a->rule, b->rule) == 0 && g_strcmp0(a->title, b->title) == 0;
}

/* The first step that says of itself that `revision` decides otherwise. */
static uint32_t find_declared_difference(const MsStage *stage, const char *revision) {
  for (uint32_t i = 0; revision && i < stage->n_steps; i++) {
    if (g_strcmp0(stage->steps[i].differs_from, revision) == 0)
      return i;
  }
  return MS_NO_STEP;
}

/* Two revisions may visit blocks in another order long before that changes a decision, so a pass's
 * own word counts for more than the first step that reads differently. */
static MsStepPair find_difference(const MsStage *stage, const MsStage *other) {
  MsStepPair declared = {find_declared_difference(stage, other->revision),
                         find_declared_difference(other, stage->revision)};
  if (declared.step != MS_NO_STEP)
    return declared;

  uint32_t shared = MIN(stage->n_steps, other->n_steps);
  uint32_t i = 0;
  while (i < shared && same_decision(&stage->steps[i], &other->steps[i]))
    i++;
  if (i < shared)
    return (MsStepPair){i, i};
  return (MsStepPair){i < stage->n_steps ? i : MS_NO_STEP, MS_NO_STEP};
}

static void pair_stretch(MsStepPairs *pairs, const MsStage *stage, const MsStage *other,
                         MsStepPair from, MsStepPair to) {
  uint32_t done = from.other;
  for (uint32_t i = from.step; i < to.step; i++) {
    uint32_t end = MIN(done + LOOKAHEAD, to.other);
    for (uint32_t j = done; j < end; j++) {
      if (same_place(&stage->steps[i], &other->steps[j])) {
        done = j + 1;
        break;
      }
    }
    pairs->done[i] = done;
  }
}

static uint32_t translate(const uint32_t *table, uint32_t size, uint32_t id) {
  return id < size ? table[id] : MS_NO_ID;
}

/* The steps of `other`, with the identities that their places have in `function`. */
static MsStep *translate_steps(const MsStage *other, MsFunction *function) {
  const MsFunction *own = other->before;
  g_autoptr(MsStage) diff = ms_diff(function, own, NULL, MS_RECORD_EDITS_ONLY);
  g_autofree uint32_t *blocks = g_new0(uint32_t, own->n_block_ids);
  g_autofree uint32_t *instrs = g_new0(uint32_t, own->n_instr_ids);
  for (uint32_t b = 0; b < own->n_blocks; b++) {
    const MsBlock *twin = diff->after->blocks[b];
    blocks[own->blocks[b]->id] = twin->id;
    for (uint32_t i = 0; i < twin->n_instrs; i++)
      instrs[own->blocks[b]->instrs[i]->id] = twin->instrs[i]->id;
  }
  MsStep *steps = g_memdup2(other->steps, other->n_steps * sizeof *steps);
  for (uint32_t i = 0; i < other->n_steps; i++) {
    steps[i].block = translate(blocks, own->n_block_ids, steps[i].block);
    steps[i].instr = translate(instrs, own->n_instr_ids, steps[i].instr);
  }
  return steps;
}

static MsStepPairs *pair_steps(const MsStage *stage, const MsStage *other,
                               const MsStepPair *difference) {
  MsStepPairs *pairs = g_malloc(sizeof *pairs + stage->n_steps * sizeof pairs->done[0]);
  MsStepPair start = {0, 0};
  MsStepPair split = difference ? *difference : find_difference(stage, other);
  MsStepPair end = {stage->n_steps, other->n_steps};
  pairs->n_steps = stage->n_steps;
  pairs->first_difference = split.step;

  if (split.step >= end.step || split.other >= end.other) {
    pair_stretch(pairs, stage, other, start, end);
  } else {
    pair_stretch(pairs, stage, other, start, split);
    pairs->done[split.step] = split.other + 1;
    pair_stretch(pairs, stage, other, (MsStepPair){split.step + 1, split.other + 1}, end);
  }
  return pairs;
}

/* Two runs from a saved talk are of functions that were read apart, and share no identities. */
MsStepPairs *ms_step_pairs_new(const MsStage *stage, MsStage *other, const MsStepPair *difference) {
  if (ms_functions_share_reading(stage->before, other->before) ||
      stage->n_edits + other->n_edits > 0)
    return pair_steps(stage, other, difference);
  g_autofree MsStep *steps = translate_steps(other, stage->before);
  g_autoptr(MsStage) translated =
      ms_stage_new_retold(other, other->arena, steps, other->n_steps, NULL, 0);
  return pair_steps(stage, translated, difference);
}

void ms_step_pairs_free(MsStepPairs *pairs) {
  g_free(pairs);
}

uint32_t ms_step_pairs_first_difference(const MsStepPairs *pairs) {
  return pairs->first_difference;
}

MsMoment ms_step_pairs_follow(const MsStepPairs *pairs, MsMoment moment) {
  if (moment.step >= pairs->n_steps)
    return (MsMoment){moment.mode, MS_NO_STEP, 1};
  uint32_t done = pairs->done[moment.step];
  if (done == 0)
    return (MsMoment){moment.mode, 0, 0};
  bool waits = moment.step > 0 && pairs->done[moment.step - 1] == done;
  return (MsMoment){moment.mode, done - 1, waits ? 1 : moment.t};
}
