/* Dominator and post-dominator trees that agree with LLVM's. The caller owns a tree, which does
 * not refer to the graph.
 *
 * tree->parent[node] is the immediate dominator, and ms_tree_common_ancestor() gives the nearest
 * common one. */
#pragma once

#include "analysis/ms-tree.h"

/* Unreachable nodes are outside the tree. */
MsTree *ms_dominators_new(const MsGraph *graph);

/* The root is a virtual exit, numbered graph->n_nodes. It follows each node without successors,
 * and one node of each loop that has no way out, so every node is in the tree. */
MsTree *ms_post_dominators_new(const MsGraph *graph);

/* In constant time, for either kind of tree. A node dominates itself, and every node dominates an
 * unreachable one. */
static inline bool ms_dominates(const MsTree *tree, uint32_t a, uint32_t b) {
  return !ms_tree_has(tree, b) || ms_tree_is_ancestor(tree, a, b);
}
