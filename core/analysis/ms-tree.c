#include "analysis/ms-tree.h"

/* Jumps have skew-binary lengths: two equal jumps in a row make one that covers both. */
static void attach(MsTree *tree, uint32_t node) {
  uint32_t parent = tree->parent[node];
  uint32_t first = tree->jump[parent];
  uint32_t second = tree->jump[first];
  const uint32_t *depth = tree->depth;
  bool equal = depth[parent] - depth[first] == depth[first] - depth[second];
  tree->jump[node] = equal ? second : parent;
  tree->depth[node] = depth[parent] + 1;
}

static void number(MsTree *tree, uint32_t n_nodes) {
  g_autofree uint32_t *stack = g_new(uint32_t, n_nodes);
  uint32_t height = 0;
  stack[height++] = tree->root;
  tree->jump[tree->root] = tree->root;
  while (height > 0) {
    uint32_t node = stack[--height];
    tree->pre_index[node] = tree->n_members;
    tree->preorder[tree->n_members++] = node;
    for (uint32_t i = tree->children.start[node + 1]; i-- > tree->children.start[node];) {
      attach(tree, tree->children.members[i]);
      stack[height++] = tree->children.members[i];
    }
  }
  for (uint32_t i = tree->n_members; i-- > 0;) {
    uint32_t node = tree->preorder[i];
    tree->size[node]++;
    if (node != tree->root)
      tree->size[tree->parent[node]] += tree->size[node];
  }
}

MsTree *ms_tree_new(uint32_t *parent, uint32_t n_nodes, uint32_t root) {
  MsTree *tree = g_new0(MsTree, 1);
  tree->root = n_nodes > 0 ? root : MS_NO_NODE;
  tree->parent = parent;
  tree->children = ms_buckets_sort(parent, n_nodes, n_nodes);
  tree->preorder = ms_node_array_new(n_nodes);
  tree->pre_index = ms_node_array_new(n_nodes);
  tree->jump = ms_node_array_new(n_nodes);
  tree->size = g_new0(uint32_t, n_nodes);
  tree->depth = g_new0(uint32_t, n_nodes);
  if (n_nodes > 0)
    number(tree, n_nodes);
  return tree;
}

void ms_tree_free(MsTree *tree) {
  if (!tree)
    return;
  ms_buckets_clear(&tree->children);
  g_free(tree->preorder);
  g_free(tree->parent);
  g_free(tree->pre_index);
  g_free(tree->size);
  g_free(tree->depth);
  g_free(tree->jump);
  g_free(tree);
}

uint32_t ms_tree_branch(const MsTree *tree, uint32_t node, uint32_t other) {
  while (!ms_tree_is_ancestor(tree, tree->parent[node], other)) {
    uint32_t jump = tree->jump[node];
    node = ms_tree_is_ancestor(tree, jump, other) ? tree->parent[node] : jump;
  }
  return node;
}

uint32_t ms_tree_common_ancestor(const MsTree *tree, uint32_t a, uint32_t b) {
  if (!ms_tree_has(tree, a) || !ms_tree_has(tree, b))
    return MS_NO_NODE;
  return ms_tree_is_ancestor(tree, a, b) ? a : tree->parent[ms_tree_branch(tree, a, b)];
}
