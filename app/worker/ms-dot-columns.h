/* A flow whose rows are known, put to dot. Each lane is a column of points, one for each of its
 * rows, so that dot says where edges pass as well as where blocks go. */
#pragma once

#include "layout/order/ms-whole.h"

/* Sets the whole's order to dot's, which starts from the members' numbers. */
void ms_dot_order(MsWhole *whole);

/* The x that dot gives each member, in the order of their numbers. `widths` is by node. The caller
 * frees it. */
int64_t *ms_dot_position(const MsWhole *whole, const uint32_t *widths);
