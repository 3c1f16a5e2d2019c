/* The graph analyses against their definitions, on random graphs. */
#include "analysis/ms-dfs.h"
#include "analysis/ms-dominators.h"
#include "analysis/ms-loops.h"
#include "analysis/ms-regions.h"

enum {
  MAX_NODES = 14
};

static MsGraph *random_graph(GRand *rand) {
  uint32_t n = g_rand_int_range(rand, 1, MAX_NODES + 1);
  MsEdge edges[3 * MAX_NODES];
  uint32_t n_edges = 0;
  for (uint32_t from = 0; from < n; from++) {
    for (int left = g_rand_int_range(rand, 1, 6) / 2; left > 0; left--) {
      uint32_t near = from + g_rand_int_range(rand, 1, 4);
      bool anywhere = near >= n || g_rand_int_range(rand, 0, 5) == 0;
      edges[n_edges++] = (MsEdge){from, anywhere ? (uint32_t)g_rand_int_range(rand, 0, n) : near};
    }
  }
  return ms_graph_new(n, edges, n_edges);
}

/* The set of nodes that `start` leads to without leaving `allowed`; itself only by a cycle. */
static uint32_t reach(const MsGraph *graph, uint32_t start, uint32_t allowed) {
  uint32_t found = 0;
  for (uint32_t round = 0; round < graph->n_nodes; round++)
    for (uint32_t node = 0; node < graph->n_nodes; node++)
      if (node == start || found >> node & 1)
        for (uint32_t e = graph->succ_start[node]; e < graph->succ_start[node + 1]; e++)
          found |= 1U << graph->succs[e] & allowed;
  return found;
}

static uint32_t as_set(const uint32_t *nodes, uint32_t n) {
  uint32_t set = 0;
  for (uint32_t i = 0; i < n; i++)
    set |= 1U << nodes[i];
  return set;
}

static void check_dfs(const MsGraph *graph) {
  g_autoptr(MsDfs) dfs = ms_dfs_new(graph);
  g_assert_cmpuint(as_set(dfs->rpo, dfs->n_reached), ==, reach(graph, 0, ~0U) | 1);
  for (uint32_t i = 0; i < dfs->n_reached; i++) {
    uint32_t from = dfs->rpo[i];
    for (uint32_t e = graph->succ_start[from]; e < graph->succ_start[from + 1]; e++)
      g_assert_true(ms_dfs_is_back_edge(dfs, from, graph->succs[e]) ==
                    (dfs->rpo_index[graph->succs[e]] <= i));
  }
}

static void check_dominators(const MsGraph *graph) {
  g_autoptr(MsTree) tree = ms_dominators_new(graph);
  for (uint32_t a = 0; a < graph->n_nodes; a++) {
    uint32_t avoiding = a == 0 ? 0 : reach(graph, 0, ~(1U << a)) | 1;
    for (uint32_t b = 0; b < graph->n_nodes; b++) {
      g_assert_true(ms_dominates(tree, a, b) == !(avoiding >> b & 1));
      uint32_t common = ms_tree_has(tree, a) && ms_tree_has(tree, b) ? a : MS_NO_NODE;
      while (common != MS_NO_NODE && !ms_dominates(tree, common, b))
        common = tree->parent[common];
      g_assert_cmpuint(ms_tree_common_ancestor(tree, a, b), ==, common);
    }
  }
}

static void check_post_dominators(const MsGraph *graph) {
  g_autoptr(MsTree) tree = ms_post_dominators_new(graph);
  g_assert_cmpuint(tree->n_members, ==, graph->n_nodes + 1);
  uint32_t exits = 0;
  for (uint32_t node = 0; node < graph->n_nodes; node++)
    exits |= (uint32_t)(ms_graph_n_succs(graph, node) == 0) << node;
  for (uint32_t node = 0; node < graph->n_nodes; node++)
    if (!((reach(graph, node, ~0U) | 1U << node) & exits))
      return;
  for (uint32_t a = 0; a < graph->n_nodes; a++) {
    for (uint32_t b = 0; b < graph->n_nodes; b++) {
      bool escapes = a != b && (reach(graph, b, ~(1U << a)) | 1U << b) & exits;
      g_assert_true(ms_dominates(tree, a, b) == !escapes);
    }
  }
}

static void check_loop(const MsGraph *graph, const MsLoopForest *forest, uint32_t index) {
  const MsLoop *loop = &forest->loops[index];
  uint32_t live = reach(graph, 0, ~0U) | 1;
  uint32_t within = live;
  if (loop->parent != MS_NO_LOOP)
    within = as_set(forest->loops[loop->parent].nodes + 1, forest->loops[loop->parent].n_nodes - 1);
  uint32_t set = as_set(loop->nodes, loop->n_nodes);
  bool side_entry = false;
  for (uint32_t node = 0; node < graph->n_nodes; node++) {
    bool inside =
        reach(graph, loop->header, within) >> node & reach(graph, node, within) >> loop->header & 1;
    g_assert_true(inside == (set >> node & 1));
    g_assert_true(inside == ms_loop_contains(forest, index, node));
    uint32_t preds = as_set(graph->preds + graph->pred_start[node], ms_graph_n_preds(graph, node));
    side_entry |= inside && node != loop->header && preds & live & ~set;
  }
  g_assert_true(loop->irreducible == side_entry);
}

static void check_loops(const MsGraph *graph) {
  g_autoptr(MsLoopForest) forest = ms_loop_forest_new(graph);
  g_autoptr(MsDfs) dfs = ms_dfs_new(graph);
  for (uint32_t loop = 0; loop < forest->n_loops; loop++)
    check_loop(graph, forest, loop);
  for (uint32_t node = 0; node < graph->n_nodes; node++)
    for (uint32_t e = graph->succ_start[node]; e < graph->succ_start[node + 1]; e++)
      if (ms_dfs_is_back_edge(dfs, node, graph->succs[e]))
        g_assert_true(ms_loop_is_header(forest, graph->succs[e]));
}

static void check_regions(const MsGraph *graph) {
  g_autoptr(MsRegions) regions = ms_regions_new(graph);
  uint32_t live = reach(graph, 0, ~0U) | 1;
  for (uint32_t r = 0; r < regions->n_regions; r++) {
    const MsRegion *region = &regions->regions[r];
    uint32_t set = as_set(region->nodes, region->n_nodes);
    g_assert_true(set >> region->entry & 1);
    for (uint32_t from = 0; from < graph->n_nodes; from++) {
      g_assert_true(ms_region_contains(regions, r, from) == (set >> from & 1));
      for (uint32_t e = graph->succ_start[from]; e < graph->succ_start[from + 1]; e++) {
        uint32_t to = graph->succs[e];
        if (live >> from & 1 && (set >> from & 1) != (set >> to & 1))
          g_assert_cmpuint(to, ==, set >> to & 1 ? region->entry : region->exit);
      }
    }
  }
}

static void test_random(const void *check) {
  g_autoptr(GRand) rand = g_rand_new_with_seed(1);
  for (int i = 0; i < (g_test_thorough() ? 300000 : 4000); i++) {
    g_autoptr(MsGraph) graph = random_graph(rand);
    ((void (*)(const MsGraph *))check)(graph);
  }
}

/* The tree that `opt -passes='print<postdomtree>'` prints for the same graph. */
static void test_endless_loop(void) {
  const MsEdge edges[] = {{0, 1}, {0, 5}, {1, 2}, {1, 3}, {2, 4}, {3, 4}, {4, 1}};
  g_autoptr(MsGraph) graph = ms_graph_new(6, edges, G_N_ELEMENTS(edges));
  g_autoptr(MsTree) tree = ms_post_dominators_new(graph);
  const uint32_t expected[] = {6, 2, 6, 4, 1, 6, MS_NO_NODE};
  g_assert_cmpmem(tree->parent, sizeof expected, expected, sizeof expected);
}

static void test_diamond_then_loop(void) {
  const MsEdge edges[] = {{0, 1}, {0, 2}, {1, 3}, {2, 3}, {3, 4}, {4, 3}, {4, 5}};
  g_autoptr(MsGraph) graph = ms_graph_new(6, edges, G_N_ELEMENTS(edges));
  g_autoptr(MsRegions) regions = ms_regions_new(graph);
  const MsRegion *diamond = &regions->regions[regions->region_of[1]];
  const MsRegion *loop = &regions->regions[regions->region_of[4]];
  g_assert_true(regions->regions[0].is_sequence);
  g_assert_cmpuint(as_set(diamond->nodes, diamond->n_nodes), ==, 0x07);
  g_assert_cmpuint(as_set(loop->nodes, loop->n_nodes), ==, 0x18);
}

/* Deep enough to overflow the stack of a recursive search. */
static void test_deep_nest(void) {
  const uint32_t n = 200000;
  g_autofree MsEdge *edges = g_new(MsEdge, 2 * n);
  uint32_t n_edges = 0;
  for (uint32_t node = 0; node + 1 < n; node++) {
    edges[n_edges++] = (MsEdge){node, node + 1};
    if (node >= n / 2)
      edges[n_edges++] = (MsEdge){node, n - 1 - node};
  }
  g_autoptr(MsGraph) graph = ms_graph_new(n, edges, n_edges);
  g_autoptr(MsTree) post = ms_post_dominators_new(graph);
  g_autoptr(MsLoopForest) forest = ms_loop_forest_new(graph);
  g_autoptr(MsRegions) regions = ms_regions_new(graph);
  g_assert_true(ms_dominates(post, n - 1, 0));
  g_assert_cmpuint(forest->loops[forest->loop_of[n / 2]].depth, ==, n / 2 - 1);
  g_assert_cmpuint(regions->n_regions, >=, n / 2 - 1);
}

static void test_empty(void) {
  g_autoptr(MsGraph) graph = ms_graph_new(0, NULL, 0);
  check_dominators(graph);
  check_post_dominators(graph);
  check_loops(graph);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_data_func("/graph/dfs", check_dfs, test_random);
  g_test_add_data_func("/graph/dominators", check_dominators, test_random);
  g_test_add_data_func("/graph/post-dominators", check_post_dominators, test_random);
  g_test_add_data_func("/graph/loops", check_loops, test_random);
  g_test_add_data_func("/graph/regions", check_regions, test_random);
  g_test_add_func("/graph/endless-loop", test_endless_loop);
  g_test_add_func("/graph/diamond-then-loop", test_diamond_then_loop);
  g_test_add_func("/graph/deep-nest", test_deep_nest);
  g_test_add_func("/graph/empty", test_empty);
  return g_test_run();
}
