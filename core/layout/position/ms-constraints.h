/* What a good picture asks of the x coordinates of its items. */
#pragma once

#include "layout/ms-plan.h"
#include "layout/position/ms-simplex.h"

/* An array of MsConstraint about the middles of items, which the caller owns. `half_widths` is by
 * item.
 */
GArray *ms_constraints_new(const MsPlan *plan, const int64_t *half_widths);
