#include "analysis/ms-dfs.h"

static void discover(MsDfs *dfs, uint32_t node, uint32_t parent) {
  dfs->parent[node] = parent;
  dfs->pre_index[node] = dfs->n_reached;
  dfs->preorder[dfs->n_reached++] = node;
}

/* Leaves each node's postorder number in rpo_index. The parent links serve as the stack. */
static void search(MsDfs *dfs, const MsGraph *graph) {
  g_autofree uint32_t *next = g_memdup2(graph->succ_start, graph->n_nodes * sizeof(uint32_t));
  uint32_t n_finished = 0;
  discover(dfs, 0, MS_NO_NODE);
  for (uint32_t node = 0; node != MS_NO_NODE;) {
    if (next[node] == graph->succ_start[node + 1]) {
      dfs->rpo_index[node] = n_finished++;
      node = dfs->parent[node];
      continue;
    }
    uint32_t succ = graph->succs[next[node]++];
    if (!ms_dfs_reaches(dfs, succ)) {
      discover(dfs, succ, node);
      node = succ;
    }
  }
}

MsDfs *ms_dfs_new(const MsGraph *graph) {
  MsDfs *dfs = g_new0(MsDfs, 1);
  dfs->preorder = ms_node_array_new(graph->n_nodes);
  dfs->rpo = ms_node_array_new(graph->n_nodes);
  dfs->pre_index = ms_node_array_new(graph->n_nodes);
  dfs->rpo_index = ms_node_array_new(graph->n_nodes);
  dfs->parent = ms_node_array_new(graph->n_nodes);
  if (graph->n_nodes > 0)
    search(dfs, graph);
  for (uint32_t i = 0; i < dfs->n_reached; i++) {
    uint32_t node = dfs->preorder[i];
    dfs->rpo_index[node] = dfs->n_reached - 1 - dfs->rpo_index[node];
    dfs->rpo[dfs->rpo_index[node]] = node;
  }
  return dfs;
}

void ms_dfs_free(MsDfs *dfs) {
  if (!dfs)
    return;
  g_free(dfs->preorder);
  g_free(dfs->rpo);
  g_free(dfs->pre_index);
  g_free(dfs->rpo_index);
  g_free(dfs->parent);
  g_free(dfs);
}
