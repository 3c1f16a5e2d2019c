/* Where a diff must arrive: the function after the pass, in the identities of the function before
 * it. For the diff's own use. */
#pragma once

#include "diff/ms-match.h"
#include "stage/ms-stage.h"

/* In place of an MsEditWeight: it needs no replacement. */
#define MS_UNTOUCHED UINT8_MAX

typedef struct {
  /* Its edits mean nothing. Of its `after`, only blocks, objects and bounds on identities mean
   * anything. */
  MsStage stage;
  uint8_t *instr_weights; /* By identity. */
  uint8_t *head_weights;
} MsGoal;

/* New instructions, and what new heads point at, go into `lasting`. The rest is in `scratch`. */
MsGoal ms_goal_from_match(const MsMatch *match, MsArena *lasting, MsArena *scratch);
