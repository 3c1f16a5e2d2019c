/* All of a layout that holds when the sizes of its boxes change: the rows, the order from left to
 * right, and the wiring. Either engine makes one. A plan is immutable once made, and
 * reference-counted, so that layouts of one graph can share it. */
#pragma once

#include "layout/ms-layout.h"
#include "layout/order/ms-pieces.h"
#include "layout/route/ms-wiring.h"

#define MS_NO_GUIDE INT64_MIN

/* Where Graphviz put the boxes. They go there as far as their present sizes allow. */
typedef struct {
  int64_t *x;        /* By node: its middle, or MS_NO_GUIDE for one that came later. */
  double mean_width; /* Of the boxes that Graphviz was given. */
} MsGuides;

struct MsPlan {
  MsFlow *flow;
  MsPieces *pieces;
  uint32_t *keys;      /* By node. */
  uint32_t *positions; /* By item: a permutation. Of two items in one row, the lower is left. */
  MsWiring *wiring;
  MsGuides guides; /* Zero unless this picture, or one that it stays close to, is Graphviz's. */
  MsEngine asked;
  bool is_draft;
};

MsPlan *ms_plan_new_draft(const MsLayoutInput *input);
/* With Graphviz, if it is due. If that fails, it sets `error` and still gives the draft. */
MsPlan *ms_plan_new(const MsLayoutInput *input, GCancellable *cancellable, GError **error);

MsPlan *ms_plan_ref(MsPlan *plan);
void ms_plan_unref(MsPlan *plan);
