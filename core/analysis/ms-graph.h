/* A directed graph whose nodes are numbered from 0, with node 0 as its entry. It is all that
 * dominators, loops and layout need to know about a function. A graph is immutable. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

#define MS_NO_NODE UINT32_MAX

typedef struct {
  uint32_t from;
  uint32_t to;
} MsEdge;

/* The successors of node n are succs[succ_start[n]] up to succs[succ_start[n + 1]], in the order
 * in which their edges were given; predecessors likewise. */
typedef struct {
  uint32_t n_nodes;
  uint32_t n_edges;
  uint32_t *succ_start;
  uint32_t *succs;
  uint32_t *pred_start;
  uint32_t *preds;
} MsGraph;

MsGraph *ms_graph_new(uint32_t n_nodes, const MsEdge *edges, uint32_t n_edges);
void ms_graph_free(MsGraph *graph);

static inline uint32_t ms_graph_n_succs(const MsGraph *graph, uint32_t node) {
  return graph->succ_start[node + 1] - graph->succ_start[node];
}

static inline uint32_t ms_graph_n_preds(const MsGraph *graph, uint32_t node) {
  return graph->pred_start[node + 1] - graph->pred_start[node];
}

/* MS_NO_NODE unless the node has exactly one. */
static inline uint32_t ms_graph_only_pred(const MsGraph *graph, uint32_t node) {
  return ms_graph_n_preds(graph, node) == 1 ? graph->preds[graph->pred_start[node]] : MS_NO_NODE;
}

/* By node, the fewest edges that lead to it from `start`, or with `backwards` from it to `start`;
 * MS_NO_NODE where there is no path. The caller frees it. */
uint32_t *ms_graph_distances(const MsGraph *graph, uint32_t start, bool backwards);

/* Also marks each node that a marked one leads to, or with `backwards` that leads to one. */
void ms_graph_spread(const MsGraph *graph, bool *marks, bool backwards);

/* An array filled with MS_NO_NODE. The caller frees it. */
uint32_t *ms_node_array_new(uint32_t length);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MsGraph, ms_graph_free)
