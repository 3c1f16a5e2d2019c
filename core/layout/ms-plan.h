/* All of a layout that does not depend on the sizes of its boxes: the rows, the order from left to
 * right, and the wiring. A plan is immutable once made, and reference-counted, so that layouts of
 * one graph can share it. */
#pragma once

#include "layout/ms-layout.h"
#include "layout/order/ms-pieces.h"
#include "layout/route/ms-wiring.h"

struct MsPlan {
  MsFlow *flow;
  MsPieces *pieces;
  uint32_t *keys;      /* By node. */
  uint32_t *positions; /* By item: a permutation. Of two items in one row, the lower is left. */
  MsWiring *wiring;
  bool is_draft;
};

MsPlan *ms_plan_new_draft(const MsLayoutInput *input);
/* With Graphviz. If that fails, it sets `error` and still gives the draft. */
MsPlan *ms_plan_new(const MsLayoutInput *input, GCancellable *cancellable, GError **error);

MsPlan *ms_plan_ref(MsPlan *plan);
void ms_plan_unref(MsPlan *plan);
