/* Gives the items their x coordinates. */
#pragma once

#include "layout/ms-plan.h"

/* The middle of each item, with the leftmost edge at the margin. The caller frees it.
 * `half_widths` is by item. */
int64_t *ms_place_items(const MsPlan *plan, const int64_t *half_widths);
