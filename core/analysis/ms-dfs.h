/* A depth-first search of a graph from its entry, taking successors in their order. The result
 * does not refer to the graph. */
#pragma once

#include "analysis/ms-graph.h"

typedef struct {
  uint32_t n_reached;
  /* The reachable nodes. */
  uint32_t *preorder;
  uint32_t *rpo; /* Reverse postorder: a node comes before its successors, back edges aside. */
  /* By node; MS_NO_NODE for one that is unreachable. */
  uint32_t *pre_index;
  uint32_t *rpo_index;
  uint32_t *parent; /* MS_NO_NODE for the entry too. */
} MsDfs;

MsDfs *ms_dfs_new(const MsGraph *graph);
void ms_dfs_free(MsDfs *dfs);

static inline bool ms_dfs_reaches(const MsDfs *dfs, uint32_t node) {
  return dfs->pre_index[node] != MS_NO_NODE;
}

/* A reachable node is its own ancestor. */
static inline bool ms_dfs_is_ancestor(const MsDfs *dfs, uint32_t ancestor, uint32_t node) {
  return ms_dfs_reaches(dfs, node) && dfs->pre_index[ancestor] <= dfs->pre_index[node] &&
         dfs->rpo_index[ancestor] <= dfs->rpo_index[node];
}

/* Whether the edge closes a cycle. The reachable graph has none without such edges. */
static inline bool ms_dfs_is_back_edge(const MsDfs *dfs, uint32_t from, uint32_t to) {
  return ms_dfs_is_ancestor(dfs, to, from);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MsDfs, ms_dfs_free)
