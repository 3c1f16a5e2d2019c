/* Phase 2, order, in the steady engine: crossing reduction by sifting a depth-first order, one
 * single-entry, single-exit piece at a time.
 *
 * Guarantees: there is one order of all items, so two lanes never change sides along their way; and
 * a branch changes sides only in a piece where edges would otherwise cross. It does not find the
 * fewest crossings: that is NP-hard. */
#pragma once

#include "layout/order/ms-pieces.h"

/* Each item's position, which the caller frees. May change the sides of the flow's branches. */
uint32_t *ms_order_items(MsFlow *flow, const MsPieces *pieces);
