#include "analysis/ms-graph.h"

#include "analysis/ms-buckets.h"

MsGraph *ms_graph_new(uint32_t n_nodes, const MsEdge *edges, uint32_t n_edges) {
  g_autofree uint32_t *from = g_new(uint32_t, n_edges);
  g_autofree uint32_t *to = g_new(uint32_t, n_edges);
  for (uint32_t e = 0; e < n_edges; e++) {
    g_assert(edges[e].from < n_nodes && edges[e].to < n_nodes);
    from[e] = edges[e].from;
    to[e] = edges[e].to;
  }
  MsBuckets out = ms_buckets_sort(from, n_edges, n_nodes);
  MsBuckets in = ms_buckets_sort(to, n_edges, n_nodes);
  for (uint32_t e = 0; e < n_edges; e++) {
    out.members[e] = to[out.members[e]];
    in.members[e] = from[in.members[e]];
  }
  MsGraph *graph = g_new(MsGraph, 1);
  *graph = (MsGraph){n_nodes, n_edges, out.start, out.members, in.start, in.members};
  return graph;
}

void ms_graph_free(MsGraph *graph) {
  if (!graph)
    return;
  g_free(graph->succ_start);
  g_free(graph->succs);
  g_free(graph->pred_start);
  g_free(graph->preds);
  g_free(graph);
}

/* A breadth-first search from the nodes whose distance is 0. */
static void measure(const MsGraph *graph, uint32_t *distances, bool backwards) {
  const uint32_t *starts = backwards ? graph->pred_start : graph->succ_start;
  const uint32_t *ends = backwards ? graph->preds : graph->succs;
  g_autofree uint32_t *queue = g_new(uint32_t, graph->n_nodes);
  uint32_t length = 0;
  for (uint32_t node = 0; node < graph->n_nodes; node++)
    if (distances[node] == 0)
      queue[length++] = node;
  for (uint32_t head = 0; head < length; head++)
    for (uint32_t i = starts[queue[head]]; i < starts[queue[head] + 1]; i++)
      if (distances[ends[i]] == MS_NO_NODE) {
        distances[ends[i]] = distances[queue[head]] + 1;
        queue[length++] = ends[i];
      }
}

uint32_t *ms_graph_distances(const MsGraph *graph, uint32_t start, bool backwards) {
  uint32_t *distances = ms_node_array_new(graph->n_nodes);
  distances[start] = 0;
  measure(graph, distances, backwards);
  return distances;
}

void ms_graph_spread(const MsGraph *graph, bool *marks, bool backwards) {
  g_autofree uint32_t *distances = g_new(uint32_t, graph->n_nodes);
  for (uint32_t node = 0; node < graph->n_nodes; node++)
    distances[node] = marks[node] ? 0 : MS_NO_NODE;
  measure(graph, distances, backwards);
  for (uint32_t node = 0; node < graph->n_nodes; node++)
    marks[node] = distances[node] != MS_NO_NODE;
}

uint32_t *ms_node_array_new(uint32_t length) {
  uint32_t *array = g_new(uint32_t, length);
  for (uint32_t i = 0; i < length; i++)
    array[i] = MS_NO_NODE;
  return array;
}
