/* Pairs the steps of two stages, so that one player can drive both side by side. */
#pragma once

#include "scene/plan/ms-scene-plan.h"

typedef struct MsStepPairs MsStepPairs;

/* A step of each stage. */
typedef struct {
  uint32_t step;
  uint32_t other;
} MsStepPair;

/* Steps pair by the place that they are about. `difference` is where the two first differ, or NULL
 * to have that worked out. The result refers to neither stage. */
MsStepPairs *ms_step_pairs_new(const MsStage *stage, MsStage *other, const MsStepPair *difference);
void ms_step_pairs_free(MsStepPairs *pairs);

/* The first step of `stage` on which the two decide otherwise, or MS_NO_STEP. */
uint32_t ms_step_pairs_first_difference(const MsStepPairs *pairs);
/* The other stage's moment. It waits while `stage` takes a step that it has no match for. */
MsMoment ms_step_pairs_follow(const MsStepPairs *pairs, MsMoment moment);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MsStepPairs, ms_step_pairs_free)
