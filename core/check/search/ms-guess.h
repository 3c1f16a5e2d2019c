/* Inputs that may make a run go the other way at a turning. Private to this folder. */
#pragma once

#include "check/search/ms-probe.h"

/* `base`, but a branch never leads to `trap`. */
MsWaveInput ms_guess_past_trap(MsArena *arena, MsWaveInput base, const MsInstr *trap);

/* Each of these appends MsWaveInputs that are `base` with a change, the likeliest first. Their
 * arrays are in `arena`. */

/* Gives an argument the value that would take an operand to the other, or just past it. */
void ms_guess_arguments(GArray *guesses, MsArena *arena, MsWaveInput base,
                        const MsTurning *turning);
/* Inverts the comparisons that decided. */
void ms_guess_flips(GArray *guesses, MsArena *arena, MsWaveInput base, const MsTurning *turning);
