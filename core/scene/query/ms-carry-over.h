/* Finds the user's place again in a file that has been read anew, where identities mean nothing of
 * what they did. Blocks are known by their labels, and instructions by their text. */
#pragma once

#include "scene/plan/ms-view-options.h"
#include "stage/ms-stage.h"

/* Whether the two stages come from different readings of MIR. */
bool ms_is_read_anew(const MsStage *old, const MsStage *new);

/* An instruction that is no longer there gives its block, and a block that is gone no element. */
MsElement ms_element_carry_over(MsElement element, const MsStage *old, const MsStage *new);
/* The result is in `arena`. */
MsBlockSet ms_block_set_carry_over(MsArena *arena, MsBlockSet set, const MsStage *old,
                                   const MsStage *new);
