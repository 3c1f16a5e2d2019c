/* Phase 1, rank: longest-path layering. A depth-first search names the back edges, and each node
 * takes the highest row that the other edges allow.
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
  MS_SIDE_LEFT,  /* The first of two successors. */
  MS_SIDE_NONE,  /* An only successor, or one of a switch. */
  MS_SIDE_RIGHT, /* The second of two. */
  MS_N_SIDES,
} MsBranchSide;

typedef struct {
  uint32_t from;
  uint32_t to;
  MsBranchSide side;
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
  uint32_t n_rows;
  uint32_t n_items; /* The nodes, then a lane for each edge. */
  MsRows *spans;    /* By item; empty for the lane of an edge to the next row. */
} MsFlow;

/* `graph` has at least one node. */
MsFlow *ms_flow_new(const MsGraph *graph);
void ms_flow_free(MsFlow *flow);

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
