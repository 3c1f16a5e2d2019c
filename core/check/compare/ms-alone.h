/* Runs one block of each side alone, from an arbitrary state. Private to this folder. */
#pragma once

#include "check/compare/ms-experiment.h"

/* Whether the two leave the same in memory and in every register that is read later, and go on to
 * the same block. If they do not, that shows nothing: the pass may rely on what other blocks do, or
 * have moved values to other registers. Adds the values compared to `n_values`. */
bool ms_block_agrees_alone(MsExperiment *experiment, MsBlockId block, uint64_t *n_values);
