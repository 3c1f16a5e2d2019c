/* Phase 3, position: x coordinates by network simplex, from the innermost piece out.
 *
 * Guarantees: the items of a row keep their order and their gaps, so no box overlaps another or a
 * lane. Within that, and within a bound on the work, the cost of the constraints that a piece
 * misses is the least that its solved inner pieces allow. */
#pragma once

#include "layout/ms-plan.h"

/* By item, in whole pixels; 0 for a lane. The caller frees it. */
int64_t *ms_half_widths(const MsFlow *flow, const MsSize *sizes);

/* The middle of each item, with the leftmost edge at the margin. The caller frees it.
 * `half_widths` is by item. */
int64_t *ms_place_items(const MsPlan *plan, const int64_t *half_widths);
