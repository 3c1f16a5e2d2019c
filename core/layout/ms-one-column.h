/* The narrowest drawing of a graph, for a column of print: one box below another. An edge that
 * passes boxes runs on a track at their right, or at their left if it leads up. */
#pragma once

#include "layout/ms-layout.h"

/* Fills the boxes, routes and bounds of `layout`, for an input with `column_ranks`. Takes time for
 * the product of nodes and edges, so it is for small graphs. */
void ms_one_column_lay_out(MsLayout *layout, const MsLayoutInput *input);
