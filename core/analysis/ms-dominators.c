/* Lengauer and Tarjan's algorithm with path compression, O(m log n). */
#include "analysis/ms-dominators.h"

#include "analysis/ms-dfs.h"

/* A node's state. Nodes go by their preorder numbers here. */
typedef struct {
  uint32_t semi;
  uint32_t idom;
  uint32_t ancestor; /* In the forest of the nodes handled so far. */
  uint32_t best;     /* Has the least semidominator on the way to `ancestor`. */
  uint32_t waiting;  /* Heads the list of nodes whose semidominator this is. */
  uint32_t next_waiting;
} Vertex;

static uint32_t least_on_path(Vertex *vertices, uint32_t *stack, uint32_t start) {
  uint32_t height = 0;
  if (vertices[start].ancestor == MS_NO_NODE)
    return start;
  for (uint32_t v = start; vertices[vertices[v].ancestor].ancestor != MS_NO_NODE;
       v = vertices[v].ancestor)
    stack[height++] = v;
  while (height > 0) {
    Vertex *vertex = &vertices[stack[--height]];
    const Vertex *above = &vertices[vertex->ancestor];
    if (vertices[above->best].semi < vertices[vertex->best].semi)
      vertex->best = above->best;
    vertex->ancestor = above->ancestor;
  }
  return vertices[start].best;
}

static void find_semidominators(const MsGraph *graph, const MsDfs *dfs, Vertex *vertices) {
  g_autofree uint32_t *stack = g_new(uint32_t, dfs->n_reached);
  for (uint32_t w = dfs->n_reached; w-- > 1;) {
    uint32_t node = dfs->preorder[w];
    uint32_t parent = dfs->pre_index[dfs->parent[node]];
    for (uint32_t i = graph->pred_start[node]; i < graph->pred_start[node + 1]; i++) {
      if (!ms_dfs_reaches(dfs, graph->preds[i]))
        continue;
      uint32_t least = least_on_path(vertices, stack, dfs->pre_index[graph->preds[i]]);
      vertices[w].semi = MIN(vertices[w].semi, vertices[least].semi);
    }
    vertices[w].next_waiting = vertices[vertices[w].semi].waiting;
    vertices[vertices[w].semi].waiting = w;
    vertices[w].ancestor = parent;
    for (uint32_t v = vertices[parent].waiting; v != MS_NO_NODE; v = vertices[v].next_waiting) {
      uint32_t least = least_on_path(vertices, stack, v);
      vertices[v].idom = vertices[least].semi < vertices[v].semi ? least : parent;
    }
    vertices[parent].waiting = MS_NO_NODE;
  }
}

static uint32_t *find_immediate_dominators(const MsGraph *graph) {
  g_autoptr(MsDfs) dfs = ms_dfs_new(graph);
  g_autofree Vertex *vertices = g_new(Vertex, dfs->n_reached);
  for (uint32_t w = 0; w < dfs->n_reached; w++)
    vertices[w] = (Vertex){.semi = w, .ancestor = MS_NO_NODE, .best = w, .waiting = MS_NO_NODE};
  find_semidominators(graph, dfs, vertices);

  uint32_t *idom = ms_node_array_new(graph->n_nodes);
  for (uint32_t w = 1; w < dfs->n_reached; w++) {
    if (vertices[w].idom != vertices[w].semi)
      vertices[w].idom = vertices[vertices[w].idom].idom;
    idom[dfs->preorder[w]] = dfs->preorder[vertices[w].idom];
  }
  return idom;
}

MsTree *ms_dominators_new(const MsGraph *graph) {
  return ms_tree_new(find_immediate_dominators(graph), graph->n_nodes, 0);
}

/* Marks `root` and all that leads to it. `stack` has room for every node. */
static void mark_backwards(const MsGraph *graph, uint32_t root, bool *marked, uint32_t *stack) {
  uint32_t height = 0;
  stack[height++] = root;
  marked[root] = true;
  while (height > 0) {
    uint32_t node = stack[--height];
    for (uint32_t i = graph->pred_start[node]; i < graph->pred_start[node + 1]; i++) {
      if (!marked[graph->preds[i]]) {
        marked[graph->preds[i]] = true;
        stack[height++] = graph->preds[i];
      }
    }
  }
}

static int compare_nodes(const void *a, const void *b) {
  uint32_t left = *(const uint32_t *)a;
  uint32_t right = *(const uint32_t *)b;
  return (left > right) - (left < right);
}

/* The last node that a depth-first search from `start` finds, taking high numbers first. That is
 * LLVM's choice of a way out of an endless loop, and does not depend on the order of successors. */
static uint32_t find_furthest(const MsGraph *graph, uint32_t start, uint32_t *seen_from,
                              uint32_t *stack) {
  uint32_t furthest = start;
  uint32_t height = 0;
  stack[height++] = start;
  while (height > 0) {
    uint32_t node = stack[--height];
    if (seen_from[node] == start)
      continue;
    seen_from[node] = start;
    furthest = node;
    uint32_t n_succs = ms_graph_n_succs(graph, node);
    memcpy(stack + height, graph->succs + graph->succ_start[node], n_succs * sizeof *stack);
    qsort(stack + height, n_succs, sizeof *stack, compare_nodes);
    height += n_succs;
  }
  return furthest;
}

/* The nodes that the virtual exit follows. */
static GArray *find_exits(const MsGraph *graph) {
  GArray *exits = g_array_new(false, false, sizeof(uint32_t));
  g_autofree uint32_t *stack = g_new(uint32_t, (size_t)graph->n_nodes + graph->n_edges);
  g_autofree uint32_t *seen_from = ms_node_array_new(graph->n_nodes);
  g_autofree uint32_t *candidates = g_new(uint32_t, graph->n_nodes);
  g_autofree bool *has_candidate = g_new0(bool, graph->n_nodes);
  g_autofree bool *has_exit = g_new0(bool, graph->n_nodes);
  uint32_t n_candidates = 0;
  for (uint32_t node = 0; node < graph->n_nodes; node++) {
    if (ms_graph_n_succs(graph, node) == 0) {
      g_array_append_val(exits, node);
      mark_backwards(graph, node, has_candidate, stack);
    }
  }
  for (uint32_t node = 0; node < graph->n_nodes; node++) {
    if (!has_candidate[node]) {
      candidates[n_candidates] = find_furthest(graph, node, seen_from, stack);
      mark_backwards(graph, candidates[n_candidates++], has_candidate, stack);
    }
  }
  /* A candidate that leads to another is not needed, and it can only lead to a later one. */
  while (n_candidates-- > 0) {
    if (!has_exit[candidates[n_candidates]]) {
      g_array_append_val(exits, candidates[n_candidates]);
      mark_backwards(graph, candidates[n_candidates], has_exit, stack);
    }
  }
  return exits;
}

/* The reversed graph, with the virtual exit as node 0 and every other number one higher. */
static MsGraph *reverse_from_exit(const MsGraph *graph) {
  g_autoptr(GArray) exits = find_exits(graph);
  g_autofree MsEdge *edges = g_new(MsEdge, (size_t)graph->n_edges + exits->len);
  uint32_t n_edges = 0;
  for (uint32_t i = 0; i < exits->len; i++)
    edges[n_edges++] = (MsEdge){0, g_array_index(exits, uint32_t, i) + 1};
  for (uint32_t node = 0; node < graph->n_nodes; node++)
    for (uint32_t i = graph->succ_start[node]; i < graph->succ_start[node + 1]; i++)
      edges[n_edges++] = (MsEdge){graph->succs[i] + 1, node + 1};
  return ms_graph_new(graph->n_nodes + 1, edges, n_edges);
}

MsTree *ms_post_dominators_new(const MsGraph *graph) {
  uint32_t virtual_exit = graph->n_nodes;
  g_autoptr(MsGraph) reversed = reverse_from_exit(graph);
  g_autofree uint32_t *shifted = find_immediate_dominators(reversed);
  uint32_t *parent = ms_node_array_new(virtual_exit + 1);
  for (uint32_t node = 0; node < graph->n_nodes; node++)
    parent[node] = shifted[node + 1] == 0 ? virtual_exit : shifted[node + 1] - 1;
  return ms_tree_new(parent, virtual_exit + 1, virtual_exit);
}
