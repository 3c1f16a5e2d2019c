/* Orders the members of each piece from left to right, once for each shape, and composes the
 * results. An ordering borrows the flow and the pieces. */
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
