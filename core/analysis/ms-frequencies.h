/* How often each node of a graph runs for one run of its entry, from the chances of its edges. */
#pragma once

#include "analysis/ms-loops.h"
#include "mir/ms-function.h"

/* Fills `chances` for the block's successors, so that they add up to 1. They are even unless the
 * text gives probabilities. */
void ms_block_chances(const MsBlock *block, double *chances);

/* `chances` are in the order of graph->succs. The result is by node, for the caller to free. It is
 * exact for loops with one entry, and an estimate for others. */
double *ms_frequencies_new(const MsGraph *graph, const MsLoopForest *forest, const double *chances);
