/* Phase 2, order: crossing reduction by sifting, one single-entry, single-exit piece at a time.
 * The draft sifts a depth-first order. The final layout also asks dot, whose heuristic is weighted
 * medians with transposition, and sifts its answer.
 *
 * Guarantees: there is one order of all items, so two lanes never change sides along their way;
 * pieces of one shape get one order; and dot's order is taken only where it has clearly fewer
 * crossings than the draft's, or none. It does not find the fewest: that is NP-hard.
 *
 * An ordering borrows the flow and the pieces. */
#pragma once

#include "layout/ms-layout.h"
#include "layout/order/ms-pieces.h"

typedef struct MsOrdering MsOrdering;

/* Starts with the draft. */
MsOrdering *ms_ordering_new(const MsFlow *flow, const MsPieces *pieces);
void ms_ordering_free(MsOrdering *ordering);

/* Has Graphviz order the shapes that `cache`, which may be NULL, does not know. On failure the
 * draft stays as it was. */
bool ms_ordering_refine(MsOrdering *ordering, MsShapeCache *cache, GCancellable *cancellable,
                        GError **error);

/* Each item's position. The caller frees it. */
uint32_t *ms_ordering_compose(const MsOrdering *ordering);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MsOrdering, ms_ordering_free)
