/* A function's control-flow graph. */
#pragma once

#include "analysis/ms-graph.h"
#include "mir/ms-function.h"

/* A node is a position in the function's blocks. Edges come in the order of the blocks, and then of
 * their successors. The caller owns the graph, which does not refer to the function. */
MsGraph *ms_cfg_new(const MsFunction *function);
