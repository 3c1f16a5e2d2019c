#include "layout/rank/ms-flow.h"

#include "analysis/ms-dominators.h"
#include "layout/ms-sort.h"

enum {
  MAIN_BRANCH_RATIO = 3,
  BULK_OF_ITEM = 16,
};

static void mark_reached(const MsGraph *graph, uint32_t start, bool *reached, uint32_t *stack) {
  uint32_t height = 0;
  stack[height++] = start;
  reached[start] = true;
  while (height > 0) {
    uint32_t node = stack[--height];
    for (uint32_t e = graph->succ_start[node]; e < graph->succ_start[node + 1]; e++) {
      if (!reached[graph->succs[e]]) {
        reached[graph->succs[e]] = true;
        stack[height++] = graph->succs[e];
      }
    }
  }
}

/* Adds edges from the entry until it reaches everything: first to the nodes without predecessors,
 * which is where dead code reads from, and then into dead cycles. */
static MsGraph *connect(const MsGraph *graph) {
  g_autofree MsEdge *edges = g_new(MsEdge, (size_t)graph->n_edges + graph->n_nodes);
  g_autofree bool *reached = g_new0(bool, graph->n_nodes);
  g_autofree uint32_t *stack = g_new(uint32_t, graph->n_nodes);
  uint32_t n_edges = 0;
  for (uint32_t node = 0; node < graph->n_nodes; node++)
    for (uint32_t e = graph->succ_start[node]; e < graph->succ_start[node + 1]; e++)
      edges[n_edges++] = (MsEdge){node, graph->succs[e]};
  mark_reached(graph, 0, reached, stack);
  for (int round = 0; round < 2; round++) {
    for (uint32_t node = 0; node < graph->n_nodes; node++) {
      if (!reached[node] && (round == 1 || ms_graph_n_preds(graph, node) == 0)) {
        edges[n_edges++] = (MsEdge){0, node};
        mark_reached(graph, node, reached, stack);
      }
    }
  }
  return ms_graph_new(graph->n_nodes, edges, n_edges);
}

static void describe_edges(MsFlow *flow, const MsGraph *input) {
  const MsGraph *graph = flow->graph;
  flow->edges = g_new0(MsFlowEdge, graph->n_edges);
  for (uint32_t node = 0; node < graph->n_nodes; node++) {
    uint32_t n_shown = ms_graph_n_succs(input, node);
    for (uint32_t slot = 0; slot < ms_graph_n_succs(graph, node); slot++) {
      uint32_t e = graph->succ_start[node] + slot;
      MsFlowEdge *edge = &flow->edges[e];
      *edge = (MsFlowEdge){.from = node, .to = graph->succs[e], .side = MS_SIDE_NONE};
      edge->is_back = ms_dfs_is_back_edge(flow->dfs, node, edge->to);
      edge->is_hidden = slot >= n_shown;
      edge->is_case = n_shown > 2;
      if (n_shown == 2 && !edge->is_hidden)
        edge->side = slot == 0 ? MS_SIDE_LEFT : MS_SIDE_RIGHT;
    }
  }
}

static void find_joins(MsFlow *flow) {
  const MsGraph *graph = flow->graph;
  g_autoptr(MsTree) post_dominators = ms_post_dominators_new(graph);
  flow->join = ms_node_array_new(graph->n_nodes);
  for (uint32_t node = 0; node < graph->n_nodes; node++) {
    uint32_t join = post_dominators->parent[node];
    if (ms_graph_n_succs(graph, node) > 1 && join != post_dominators->root &&
        flow->dfs->rpo_index[join] > flow->dfs->rpo_index[node])
      flow->join[node] = join;
  }
}

/* The loops under one more that stands for the whole graph. */
static MsTree *nest_loops(const MsLoopForest *forest) {
  uint32_t *parent = ms_node_array_new(forest->n_loops + 1);
  for (uint32_t loop = 0; loop < forest->n_loops; loop++)
    parent[loop] = MIN(forest->loops[loop].parent, forest->n_loops);
  return ms_tree_new(parent, forest->n_loops + 1, forest->n_loops);
}

/* The way out of a header or a latch is the loop's own end. */
static bool hangs_in_loop(const MsFlow *flow, uint32_t e) {
  const MsFlowEdge *edge = &flow->edges[e];
  return flow->hangs_dead_ends && ms_graph_n_succs(flow->graph, edge->to) == 0 &&
         ms_graph_n_preds(flow->graph, edge->to) == 1 &&
         !ms_loop_is_header(flow->loops, edge->from) &&
         (edge->side == MS_SIDE_NONE || !flow->edges[ms_flow_sibling(flow, e)].is_back);
}

MsGraph *ms_flow_precedence(const MsFlow *flow) {
  const MsLoopForest *forest = flow->loops;
  uint32_t n = flow->graph->n_nodes;
  g_autoptr(MsTree) nesting = nest_loops(forest);
  g_autofree MsEdge *edges = g_new(MsEdge, (size_t)flow->graph->n_edges + n + forest->n_loops);
  uint32_t n_edges = 0;
  for (uint32_t node = 0; node < n; node++)
    if (forest->loop_of[node] != MS_NO_LOOP)
      edges[n_edges++] = (MsEdge){node, n + forest->loop_of[node]};
  for (uint32_t loop = 0; loop < forest->n_loops; loop++)
    if (forest->loops[loop].parent != MS_NO_LOOP)
      edges[n_edges++] = (MsEdge){n + loop, n + forest->loops[loop].parent};
  for (uint32_t e = 0; e < flow->graph->n_edges; e++) {
    const MsFlowEdge *edge = &flow->edges[e];
    if (edge->is_back)
      continue;
    uint32_t from = MIN(forest->loop_of[edge->from], nesting->root);
    uint32_t to = MIN(forest->loop_of[edge->to], nesting->root);
    bool leaves = !ms_tree_is_ancestor(nesting, from, to) && !hangs_in_loop(flow, e);
    edges[n_edges++] =
        (MsEdge){leaves ? n + ms_tree_branch(nesting, from, to) : edge->from, edge->to};
  }
  return ms_graph_new(n + forest->n_loops, edges, n_edges);
}

void ms_flow_assign_rows(MsFlow *flow, const uint32_t *floors) {
  uint32_t n = flow->graph->n_nodes;
  g_autoptr(MsGraph) precedence = ms_flow_precedence(flow);
  g_autoptr(MsDfs) order = ms_dfs_new(precedence);
  g_autofree uint32_t *rows = g_new0(uint32_t, precedence->n_nodes);
  if (floors)
    memcpy(rows, floors, n * sizeof *rows);
  for (uint32_t i = 0; i < order->n_reached; i++) {
    uint32_t above = order->rpo[i];
    for (uint32_t e = precedence->succ_start[above]; e < precedence->succ_start[above + 1]; e++) {
      uint32_t below = precedence->succs[e];
      rows[below] = MAX(rows[below], rows[above] + ms_flow_is_node(flow, below));
    }
  }
  g_autofree uint32_t *used = g_memdup2(rows, n * sizeof *rows);
  flow->n_rows = ms_sort_unique(used, n);
  for (uint32_t node = 0; node < n; node++) {
    rows[node] = ms_lower_bound(used, flow->n_rows, rows[node]);
    flow->spans[node] = (MsRows){rows[node], rows[node]};
  }
  for (uint32_t e = 0; e < flow->graph->n_edges; e++) {
    uint32_t from = rows[flow->edges[e].from];
    uint32_t to = rows[flow->edges[e].to];
    flow->spans[ms_flow_lane(flow, e)] =
        flow->edges[e].is_back ? (MsRows){to, from} : (MsRows){from + 1, to - 1};
  }
}

/* How many nodes only this edge leads to; 0 if it does not go to the next row. */
static uint64_t branch_size(const MsFlow *flow, uint32_t e) {
  const MsFlowEdge *edge = &flow->edges[e];
  if (!ms_rows_are_empty(flow->spans[ms_flow_lane(flow, e)]))
    return 0;
  bool is_own = flow->dominators->parent[edge->to] == edge->from;
  return is_own ? flow->dominators->size[edge->to] : 1;
}

bool ms_flow_is_main_branch(const MsFlow *flow, uint32_t edge) {
  return branch_size(flow, edge) >
         MAIN_BRANCH_RATIO * branch_size(flow, ms_flow_sibling(flow, edge));
}

uint64_t ms_flow_bulk(const MsFlow *flow) {
  g_auto(MsRowEnds) ends = ms_row_ends_sort(flow->spans, flow->n_items, flow->n_rows);
  uint64_t bulk = 0;
  for (uint32_t row = 0; row < flow->n_rows; row++) {
    uint64_t n_items = ends.tops.start[row + 1] - ends.bottoms.start[row];
    bulk += n_items * (n_items + BULK_OF_ITEM);
  }
  return bulk;
}

MsFlow *ms_flow_new(const MsGraph *graph, bool hangs_dead_ends) {
  MsFlow *flow = g_new0(MsFlow, 1);
  flow->hangs_dead_ends = hangs_dead_ends;
  flow->graph = connect(graph);
  flow->dfs = ms_dfs_new(flow->graph);
  flow->loops = ms_loop_forest_new(flow->graph);
  flow->dominators = ms_dominators_new(flow->graph);
  flow->n_items = flow->graph->n_nodes + flow->graph->n_edges;
  describe_edges(flow, graph);
  find_joins(flow);
  flow->spans = g_new0(MsRows, flow->n_items);
  ms_flow_assign_rows(flow, NULL);
  return flow;
}

void ms_flow_free(MsFlow *flow) {
  if (!flow)
    return;
  ms_graph_free(flow->graph);
  ms_dfs_free(flow->dfs);
  ms_loop_forest_free(flow->loops);
  ms_tree_free(flow->dominators);
  g_free(flow->edges);
  g_free(flow->join);
  g_free(flow->spans);
  g_free(flow);
}
