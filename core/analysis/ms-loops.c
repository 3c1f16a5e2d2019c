/* Havlak's loop forest. Headers are tried innermost first, and each loop that is found shrinks to
 * its header. As Ramalingam showed, this is near-linear if an edge is looked at only once the
 * search has come up to the common ancestor of its ends. */
#include "analysis/ms-loops.h"

#include "analysis/ms-dfs.h"
#include "analysis/ms-tree.h"

typedef struct {
  const MsGraph *graph;
  MsDfs *dfs;
  MsEdge *edges;
  MsBuckets edges_at;  /* By the common ancestor of their ends. */
  uint32_t *first_in;  /* By node: heads the list of the edges into it that are in play. */
  uint32_t *next_in;   /* By edge. */
  uint32_t *shrunk_to; /* By node: a union-find link. */
  uint32_t *owner; /* By node: the header of the nearest loop around it that it does not head. */
  bool *is_header;
  uint32_t *stack;
} Search;

static uint32_t find(Search *search, uint32_t node) {
  uint32_t *link = search->shrunk_to;
  while (link[node] != MS_NO_NODE) {
    if (link[link[node]] != MS_NO_NODE)
      link[node] = link[link[node]];
    node = link[node];
  }
  return node;
}

static void sort_edges(Search *search) {
  const MsGraph *graph = search->graph;
  uint32_t *parent = g_memdup2(search->dfs->parent, graph->n_nodes * sizeof *parent);
  g_autoptr(MsTree) tree = ms_tree_new(parent, graph->n_nodes, 0);
  g_autofree uint32_t *ancestor = ms_node_array_new(graph->n_edges);
  for (uint32_t node = 0; node < graph->n_nodes; node++) {
    for (uint32_t e = graph->succ_start[node]; e < graph->succ_start[node + 1]; e++) {
      search->edges[e] = (MsEdge){node, graph->succs[e]};
      ancestor[e] = ms_tree_common_ancestor(tree, node, graph->succs[e]);
    }
  }
  search->edges_at = ms_buckets_sort(ancestor, graph->n_edges, graph->n_nodes);
}

/* Walks backwards from the back edges into `header`, if there are any. */
static void gather_loop(Search *search, uint32_t header) {
  for (uint32_t i = search->edges_at.start[header]; i < search->edges_at.start[header + 1]; i++) {
    uint32_t edge = search->edges_at.members[i];
    uint32_t target = find(search, search->edges[edge].to);
    search->next_in[edge] = search->first_in[target];
    search->first_in[target] = edge;
  }
  search->is_header[header] = search->first_in[header] != MS_NO_NODE;
  uint32_t height = 0;
  search->stack[height++] = header;
  while (height > 0) {
    uint32_t node = search->stack[--height];
    for (uint32_t e = search->first_in[node]; e != MS_NO_NODE; e = search->next_in[e]) {
      uint32_t source = find(search, search->edges[e].from);
      if (source != header) {
        search->shrunk_to[source] = search->owner[source] = header;
        search->stack[height++] = source;
      }
    }
  }
  search->first_in[header] = MS_NO_NODE;
}

/* A tree in which each header is the parent of its loop's nodes, under an extra root. */
static MsTree *find_nesting(const MsGraph *graph, bool *is_header) {
  uint32_t n = graph->n_nodes;
  g_autoptr(MsDfs) dfs = ms_dfs_new(graph);
  g_autofree MsEdge *edges = g_new0(MsEdge, graph->n_edges);
  g_autofree uint32_t *first_in = ms_node_array_new(n);
  g_autofree uint32_t *next_in = ms_node_array_new(graph->n_edges);
  g_autofree uint32_t *shrunk_to = ms_node_array_new(n);
  g_autofree uint32_t *stack = g_new(uint32_t, n);
  uint32_t *owner = ms_node_array_new(n + 1);
  Search search = {graph, dfs, edges, {0}, first_in, next_in, shrunk_to, owner, is_header, stack};
  sort_edges(&search);
  for (uint32_t i = dfs->n_reached; i-- > 0;) {
    owner[dfs->preorder[i]] = n;
    gather_loop(&search, dfs->preorder[i]);
  }
  ms_buckets_clear(&search.edges_at);
  return ms_tree_new(owner, n + 1, n);
}

static void list_loops(MsLoopForest *forest, const MsTree *nesting, const bool *is_header) {
  for (uint32_t i = 1; i < nesting->n_members; i++) {
    uint32_t node = forest->nodes[i];
    uint32_t owner = nesting->parent[node];
    forest->loop_of[node] = owner == nesting->root ? MS_NO_LOOP : forest->loop_of[owner];
    if (!is_header[node])
      continue;
    forest->loops[forest->n_loops] = (MsLoop){.header = node,
                                              .parent = forest->loop_of[node],
                                              .depth = nesting->depth[node],
                                              .n_nodes = nesting->size[node],
                                              .nodes = &forest->nodes[i]};
    forest->loop_of[node] = forest->n_loops++;
  }
}

/* An edge from outside enters, by a side door, every loop around its target that the target does
 * not head, up to the depth at which its two ends share a loop. */
static void finish_loops(MsLoopForest *forest, const MsGraph *graph, const MsTree *nesting) {
  g_autofree uint32_t *entered_from = ms_node_array_new(graph->n_nodes + 1);
  for (uint32_t i = nesting->n_members; i-- > 1;) {
    uint32_t node = nesting->preorder[i];
    if (ms_loop_is_header(forest, node)) {
      MsLoop *loop = &forest->loops[forest->loop_of[node]];
      loop->irreducible = entered_from[node] < loop->depth;
      if (loop->parent != MS_NO_LOOP)
        forest->loops[loop->parent].n_inner += loop->n_inner + 1;
    }
    uint32_t *above = &entered_from[nesting->parent[node]];
    *above = MIN(*above, entered_from[node]);
    for (uint32_t p = graph->pred_start[node]; p < graph->pred_start[node + 1]; p++) {
      uint32_t shared = ms_tree_common_ancestor(nesting, node, graph->preds[p]);
      if (shared != MS_NO_NODE)
        *above = MIN(*above, nesting->depth[shared]);
    }
  }
}

MsLoopForest *ms_loop_forest_new(const MsGraph *graph) {
  g_autofree bool *is_header = g_new0(bool, graph->n_nodes + 1);
  g_autoptr(MsTree) nesting = find_nesting(graph, is_header);
  uint32_t n_headers = 0;
  for (uint32_t node = 0; node < graph->n_nodes; node++)
    n_headers += is_header[node];

  MsLoopForest *forest = g_new0(MsLoopForest, 1);
  forest->loops = g_new0(MsLoop, n_headers);
  forest->loop_of = ms_node_array_new(graph->n_nodes);
  forest->nodes = g_memdup2(nesting->preorder, nesting->n_members * sizeof(uint32_t));
  list_loops(forest, nesting, is_header);
  finish_loops(forest, graph, nesting);
  return forest;
}

void ms_loop_forest_free(MsLoopForest *forest) {
  if (!forest)
    return;
  g_free(forest->loops);
  g_free(forest->loop_of);
  g_free(forest->nodes);
  g_free(forest);
}
