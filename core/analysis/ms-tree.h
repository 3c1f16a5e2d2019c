/* A rooted tree on numbered nodes, with quick questions about ancestry. A tree is immutable. */
#pragma once

#include "analysis/ms-buckets.h"
#include "analysis/ms-graph.h"

typedef struct {
  uint32_t root;
  uint32_t n_members; /* The root and the nodes below it. */
  /* The members. A node's subtree is the size[node] of them from pre_index[node] on. */
  uint32_t *preorder;
  MsBuckets children; /* By node, in rising order. */
  /* By node. */
  uint32_t *parent;    /* MS_NO_NODE for the root and outside the tree. */
  uint32_t *pre_index; /* MS_NO_NODE outside the tree. */
  uint32_t *size;      /* 0 outside the tree. */
  uint32_t *depth;     /* 0 for the root. */
  uint32_t *jump;      /* An ancestor, chosen so that any climb takes O(log n) steps. */
} MsTree;

/* Takes `parent`, which has `n_nodes` entries. Without nodes, the root is MS_NO_NODE. */
MsTree *ms_tree_new(uint32_t *parent, uint32_t n_nodes, uint32_t root);
void ms_tree_free(MsTree *tree);

static inline bool ms_tree_has(const MsTree *tree, uint32_t node) {
  return tree->size[node] > 0;
}

/* A member is its own ancestor. */
static inline bool ms_tree_is_ancestor(const MsTree *tree, uint32_t ancestor, uint32_t node) {
  return tree->pre_index[node] - tree->pre_index[ancestor] < tree->size[ancestor];
}

/* The nearest one, or MS_NO_NODE if either node is outside the tree. */
uint32_t ms_tree_common_ancestor(const MsTree *tree, uint32_t a, uint32_t b);
/* The highest ancestor of `node` that is not an ancestor of `other`. There must be one. */
uint32_t ms_tree_branch(const MsTree *tree, uint32_t node, uint32_t other);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MsTree, ms_tree_free)
