#include "layout/order/ms-first-order.h"

typedef struct {
  int64_t left;
  int64_t right;
} Extent;

/* Adds to each item's key, times `direction`, the time at which a search finds it that takes
 * successors from the left (1) or from the right (-1). Either search alone would do for a plane
 * graph; together they put a join between its predecessors. */
static void add_search(const MsFlow *flow, int direction, int64_t *keys) {
  const MsGraph *graph = flow->graph;
  g_autofree uint32_t *n_taken = g_new0(uint32_t, graph->n_nodes);
  g_autofree uint32_t *parent = ms_node_array_new(graph->n_nodes);
  int64_t time = 0;
  for (uint32_t node = 0; node != MS_NO_NODE;) {
    if (n_taken[node] == ms_graph_n_succs(graph, node)) {
      node = parent[node];
      continue;
    }
    uint32_t slot = n_taken[node]++;
    uint32_t e =
        direction > 0 ? graph->succ_start[node] + slot : graph->succ_start[node + 1] - 1 - slot;
    if (flow->edges[e].side != MS_SIDE_NONE &&
        flow->edges[graph->succ_start[node]].side == MS_SIDE_RIGHT)
      e = ms_flow_sibling(flow, e);
    uint32_t succ = graph->succs[e];
    keys[ms_flow_lane(flow, e)] += direction * ++time;
    if (!flow->edges[e].is_back && parent[succ] == MS_NO_NODE) {
      keys[succ] += direction * ++time;
      parent[succ] = node;
      node = succ;
    }
  }
}

static void extend(Extent *extent, int64_t key) {
  extent->left = MIN(extent->left, key);
  extent->right = MAX(extent->right, key);
}

/* Of the nodes and forward edges that each loop has outside its inner loops. */
static Extent *measure_loops(const MsFlow *flow, const int64_t *keys) {
  const MsLoopForest *forest = flow->loops;
  Extent *extents = g_new0(Extent, forest->n_loops);
  for (uint32_t loop = 0; loop < forest->n_loops; loop++)
    extents[loop] = (Extent){INT64_MAX, INT64_MIN};
  for (uint32_t node = 0; node < flow->graph->n_nodes; node++)
    if (forest->loop_of[node] != MS_NO_LOOP)
      extend(&extents[forest->loop_of[node]], keys[node]);
  for (uint32_t e = 0; e < flow->graph->n_edges; e++) {
    uint32_t loop = forest->loop_of[flow->edges[e].from];
    if (loop != MS_NO_LOOP && !flow->edges[e].is_back &&
        ms_loop_contains(forest, loop, flow->edges[e].to))
      extend(&extents[loop], keys[ms_flow_lane(flow, e)]);
  }
  return extents;
}

/* A back edge runs just outside its loop, and outside the back edges of inner loops. */
static void place_back_edges(const MsFlow *flow, int64_t *keys) {
  const MsLoopForest *forest = flow->loops;
  g_autofree Extent *extents = measure_loops(flow, keys);
  for (uint32_t loop = forest->n_loops; loop-- > 0;) {
    uint32_t parent = forest->loops[loop].parent;
    extents[loop].left--;
    extents[loop].right++;
    if (parent != MS_NO_LOOP) {
      extend(&extents[parent], extents[loop].left);
      extend(&extents[parent], extents[loop].right);
    }
  }
  for (uint32_t e = 0; e < flow->graph->n_edges; e++) {
    const MsFlowEdge *edge = &flow->edges[e];
    if (!edge->is_back)
      continue;
    Extent extent = extents[forest->loop_of[edge->to]];
    bool is_nearer_left = keys[edge->from] - extent.left < extent.right - keys[edge->from];
    bool on_left = edge->side == MS_SIDE_NONE ? is_nearer_left : edge->side == MS_SIDE_LEFT;
    keys[ms_flow_lane(flow, e)] = on_left ? extent.left : extent.right;
  }
}

int64_t *ms_first_order(const MsFlow *flow) {
  int64_t *keys = g_new0(int64_t, flow->n_items);
  add_search(flow, 1, keys);
  add_search(flow, -1, keys);
  /* Makes room between the keys for the back edges of every loop. */
  for (uint32_t item = 0; item < flow->n_items; item++)
    keys[item] *= flow->loops->n_loops + 1;
  place_back_edges(flow, keys);
  return keys;
}
