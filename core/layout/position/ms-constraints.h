/* What a good picture asks of the x coordinates of its items: gaps that are required, and
 * alignments that have a cost when they are missed. */
#pragma once

#include "layout/ms-plan.h"
#include "layout/position/ms-simplex.h"

/* The caller owns the array, of MsConstraint on the middles of items. `half_widths` is by item. */
GArray *ms_constraints_new(const MsPlan *plan, const int64_t *half_widths);
