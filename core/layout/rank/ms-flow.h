/* Phase 1, rank: longest-path layering. A depth-first search names the back edges, and each node
 * takes the highest row that the other edges allow, unless Graphviz chooses the rows.
 *
 * Guarantees: the entry is alone in row 0, every edge but a back edge points down, and the code
 * after a loop starts below all of it. Nothing here depends on the sizes of boxes.
 *
 * The result is a flow, which owns all that it points to. What stands in a row is an item: a node,
 * or the lane in which an edge passes the row. A lane is one straight vertical line however many
 * rows it passes, which keeps the layout linear in size. */
#pragma once

#include "analysis/ms-dfs.h"
#include "analysis/ms-loops.h"
#include "analysis/ms-tree.h"
#include "layout/rank/ms-rows.h"

typedef enum {
  MS_SIDE_LEFT,
  MS_SIDE_NONE, /* An only successor, or one of a switch. */
  MS_SIDE_RIGHT,
} MsBranchSide;

typedef struct {
  uint32_t from;
  uint32_t to;
  MsBranchSide side; /* At first, the first of two successors is on the left. */
  bool is_back;
  bool is_case;   /* Its source has more than two successors. */
  bool is_hidden; /* Not in the input: it ties unreachable code to the entry. */
} MsFlowEdge;

typedef struct {
  MsGraph *graph; /* With the hidden edges. */
  MsDfs *dfs;
  MsLoopForest *loops;
  MsTree *dominators;
  MsFlowEdge *edges; /* In the order of graph->succs. */
  uint32_t *join;    /* By node: the node at which all its branches first meet, or MS_NO_NODE. */
  bool hangs_dead_ends;
  uint32_t n_rows;
  uint32_t n_items; /* The nodes, then a lane for each edge. */
  MsRows *spans;    /* By item; empty for the lane of an edge to the next row. */
} MsFlow;

/* `graph` has at least one node. With `hangs_dead_ends`, a block that ends the function from the
 * middle of a loop, such as an early return, does not count as code after the loop. */
MsFlow *ms_flow_new(const MsGraph *graph, bool hangs_dead_ends);
void ms_flow_free(MsFlow *flow);

/* What must be above what. Its nodes are the flow's, and then one for the foot of each loop, which
 * may share a row with what is above it. The caller frees it. */
MsGraph *ms_flow_precedence(const MsFlow *flow);
/* Assigns the rows again, with no node above its row in `floors`, which may be NULL. Rows that
 * stay empty are closed up. */
void ms_flow_assign_rows(MsFlow *flow, const uint32_t *floors);

/* A measure that dot's time follows: the sum of n (n + 16) over rows that have n items each. */
uint64_t ms_flow_bulk(const MsFlow *flow);

/* Whether a branch of a conditional goes to the next row, and to much more code than the other. */
bool ms_flow_is_main_branch(const MsFlow *flow, uint32_t edge);

/* The other edge of a conditional. */
static inline uint32_t ms_flow_sibling(const MsFlow *flow, uint32_t edge) {
  return 2 * flow->graph->succ_start[flow->edges[edge].from] + 1 - edge;
}

/* Has one edge of a conditional leave on the left, and the other on the right. */
static inline void ms_flow_put_left(MsFlow *flow, uint32_t edge) {
  flow->edges[edge].side = MS_SIDE_LEFT;
  flow->edges[ms_flow_sibling(flow, edge)].side = MS_SIDE_RIGHT;
}

static inline uint32_t ms_flow_row(const MsFlow *flow, uint32_t node) {
  return flow->spans[node].top;
}

static inline uint32_t ms_flow_lane(const MsFlow *flow, uint32_t edge) {
  return flow->graph->n_nodes + edge;
}

static inline bool ms_flow_is_node(const MsFlow *flow, uint32_t item) {
  return item < flow->graph->n_nodes;
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MsFlow, ms_flow_free)
