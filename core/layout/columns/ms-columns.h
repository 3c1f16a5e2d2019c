/* A tight layout for small boxes, with loops in nested frames, whose rows are wrapped into as many
 * columns as suit the room. Graphviz's dot gives the ranks, and each column's order and positions.
 */
#pragma once

#include "layout/ms-layout.h"

/* The top of a frame has this much room for a line of text. */
enum {
  MS_LOOP_LABEL_HEIGHT = 16
};

/* Fills the boxes, routes, frames and bounds of `layout`, for a graph that has nodes. It does so
 * without dot if that is not wanted, if the graph is too large for it, or if it fails: `error` then
 * says why. */
void ms_columns_lay_out(MsLayout *layout, const MsLayoutInput *input, bool with_dot,
                        GCancellable *cancellable, GError **error);
/* Whether a graph is of a size to ask dot about. */
bool ms_columns_use_dot(const MsGraph *graph);
