/* A picture holds still: for the same input, for other sizes, and for a graph that has changed. */
#include "ms-properties.h"

static MsSample *next_sample(GRand *rand, int i) {
  return i % 2 ? ms_sample_new_tangled(rand, 4 + i % 50)
               : ms_sample_new_structured(rand, 4 + i % 50);
}

static void assert_same_picture(const MsLayout *a, const MsLayout *b) {
  g_assert_cmpmem(a->boxes, a->n_nodes * sizeof(MsRect), b->boxes, b->n_nodes * sizeof(MsRect));
  for (uint32_t e = 0; e < a->n_edges; e++)
    g_assert_cmpmem(a->routes[e].points, a->routes[e].n_points * sizeof(MsPoint),
                    b->routes[e].points, b->routes[e].n_points * sizeof(MsPoint));
}

static int sign(double value) {
  return (value > 0) - (value < 0);
}

/* Of the nodes of `a` that are in one row in both layouts, counts the pairs that changed places. */
static uint32_t count_swaps(const MsLayout *a, const MsLayout *b) {
  uint32_t n_swaps = 0;
  for (uint32_t i = 0; i < a->n_nodes; i++)
    for (uint32_t j = 0; j < i; j++)
      n_swaps += a->boxes[i].y == a->boxes[j].y && b->boxes[i].y == b->boxes[j].y &&
                 sign(a->boxes[i].x - a->boxes[j].x) != sign(b->boxes[i].x - b->boxes[j].x);
  return n_swaps;
}

static void assert_same_rows(const MsLayout *a, const MsLayout *b) {
  for (uint32_t i = 0; i < a->n_nodes; i++)
    for (uint32_t j = 0; j < i; j++)
      g_assert_cmpint(sign(a->boxes[i].y - a->boxes[j].y), ==, sign(b->boxes[i].y - b->boxes[j].y));
}

static void test_repeatable(void) {
  g_autoptr(GRand) rand = g_rand_new_with_seed(1);
  for (int i = 0; i < 16; i++) {
    g_autoptr(MsSample) sample = next_sample(rand, i);
    MsLayoutInput input = ms_sample_input(sample);
    g_autoptr(MsLayout) alone = ms_layout_new(&input, NULL, NULL);
    g_autoptr(MsLayout) draft = ms_layout_new_draft(&input);
    input.previous = draft;
    g_autoptr(MsLayout) refined = ms_layout_new(&input, NULL, NULL);
    input.previous = refined;
    g_autoptr(MsLayout) kept = ms_layout_new_draft(&input);
    g_assert_true(draft->is_draft && !alone->is_draft && !refined->is_draft && !kept->is_draft);
    assert_same_picture(alone, refined);
    assert_same_picture(alone, kept);
  }
}

/* Even without `previous`, as when two moments are exported one by one. */
static void test_other_sizes(void) {
  g_autoptr(GRand) rand = g_rand_new_with_seed(2);
  for (int i = 0; i < 30; i++) {
    g_autoptr(MsSample) sample = next_sample(rand, i);
    MsLayoutInput input = {sample->graph, sample->sizes, .engine = i % 3};
    g_autoptr(MsLayout) before = ms_layout_new(&input, NULL, NULL);
    ms_sample_resize(sample, rand);
    input.previous = i % 4 < 2 ? before : NULL;
    g_autoptr(MsLayout) after = ms_layout_new(&input, NULL, NULL);
    assert_same_rows(before, after);
    g_assert_cmpuint(count_swaps(before, after), ==, 0);
  }
}

typedef enum {
  SPLIT_EDGE,
  SPLIT_BLOCK,
  DROP_EDGE,
  ADD_EDGE,
  N_CHANGES
} Change;

/* The new node, if there is one, comes last. */
static MsSample *change_sample(const MsSample *sample, const MsLayout *layout, Change change,
                               GRand *rand) {
  uint32_t n_nodes = layout->n_nodes;
  uint32_t n_edges = layout->n_edges;
  g_autofree MsEdge *edges = g_new0(MsEdge, n_edges + 1);
  for (uint32_t e = 0; e < n_edges; e++)
    edges[e] = (MsEdge){layout->routes[e].from, layout->routes[e].to};
  uint32_t chosen = g_rand_int_range(rand, 0, (int32_t)n_edges);
  MsEdge old = edges[chosen];
  if (change == SPLIT_EDGE) {
    edges[chosen].to = n_nodes;
    edges[n_edges++] = (MsEdge){n_nodes++, old.to};
  } else if (change == SPLIT_BLOCK) {
    for (uint32_t e = 0; e < n_edges; e++)
      edges[e].from = edges[e].from == old.from ? n_nodes : edges[e].from;
    edges[n_edges++] = (MsEdge){old.from, n_nodes++};
  } else if (change == DROP_EDGE) {
    memmove(edges + chosen, edges + chosen + 1, (--n_edges - chosen) * sizeof *edges);
  } else {
    edges[n_edges++] = (MsEdge){old.from, g_rand_int_range(rand, 0, (int32_t)n_nodes)};
  }
  MsSample *changed = ms_sample_new(rand, n_nodes, edges, n_edges);
  memcpy(changed->sizes, sample->sizes, layout->n_nodes * sizeof(MsSize));
  return changed;
}

/* One first picture in five is Graphviz's. */
static void test_changed_graph(void) {
  g_autoptr(GRand) rand = g_rand_new_with_seed(3);
  for (int i = 0; i < (g_test_thorough() ? 5000 : 160); i++) {
    g_autoptr(MsSample) sample = next_sample(rand, i);
    MsEngine engine = i % 5 ? MS_ENGINE_STEADY : MS_ENGINE_AUTO;
    MsLayoutInput input = {sample->graph, sample->sizes, .engine = engine};
    g_autoptr(MsLayout) before = ms_layout_new(&input, NULL, NULL);
    g_autoptr(MsSample) changed = change_sample(sample, before, i / 2 % N_CHANGES, rand);
    input = (MsLayoutInput){changed->graph, changed->sizes, .previous = before, .engine = engine};
    g_autoptr(MsLayout) after = ms_layout_new_draft(&input);
    ms_check_layout(changed, after);
    if (i / 2 % N_CHANGES <= SPLIT_BLOCK || i % 2 == 0) {
      g_assert_false(after->is_draft);
      g_assert_cmpuint(count_swaps(before, after), ==, 0);
    }
  }
}

/* The steady engine takes over from Graphviz when a block is split, and nothing moves sideways. */
static void test_still_after_graphviz(void) {
  g_autoptr(GRand) rand = g_rand_new_with_seed(5);
  uint32_t n_boxes = 0;
  uint32_t n_moved = 0;
  for (int i = 0; i < 30; i++) {
    g_autoptr(MsSample) sample = ms_sample_new_structured(rand, 10 + i);
    MsLayoutInput input = ms_sample_input(sample);
    g_autoptr(MsLayout) before = ms_layout_new(&input, NULL, NULL);
    g_autoptr(MsSample) changed = change_sample(sample, before, SPLIT_BLOCK, rand);
    input = (MsLayoutInput){changed->graph, changed->sizes, .previous = before};
    g_autoptr(MsLayout) after = ms_layout_new_draft(&input);
    double shift = after->boxes[0].x - before->boxes[0].x;
    for (uint32_t node = 0; node < before->n_nodes; node++, n_boxes++)
      n_moved += ABS(after->boxes[node].x - before->boxes[node].x - shift) > 2;
  }
  /* Those that now share a row with a wider box have to make way. */
  g_assert_cmpuint(n_moved, <, n_boxes / 4);
}

/* The arms of a switch come in the opposite order and under other numbers, but keep their keys. */
static void test_keys(void) {
  const MsEdge edges[] = {{0, 1}, {0, 2}, {0, 3}, {1, 4}, {2, 4}, {3, 4}};
  const uint32_t keys[] = {0, 3, 2, 1, 4};
  g_autoptr(GRand) rand = g_rand_new_with_seed(4);
  g_autoptr(MsSample) sample = ms_sample_new(rand, 5, edges, G_N_ELEMENTS(edges));
  MsLayoutInput input = ms_sample_input(sample);
  g_autoptr(MsLayout) before = ms_layout_new(&input, NULL, NULL);
  input.keys = keys;
  input.previous = before;
  g_autoptr(MsLayout) after = ms_layout_new_draft(&input);
  g_assert_false(after->is_draft);
  g_assert_true(before->boxes[1].x < before->boxes[2].x && before->boxes[2].x < before->boxes[3].x);
  g_assert_true(after->boxes[3].x < after->boxes[2].x && after->boxes[2].x < after->boxes[1].x);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/stability/repeatable", test_repeatable);
  g_test_add_func("/stability/other-sizes", test_other_sizes);
  g_test_add_func("/stability/still-after-graphviz", test_still_after_graphviz);
  g_test_add_func("/stability/keys", test_keys);
  g_test_add_func("/stability/changed-graph", test_changed_graph);
  return g_test_run();
}
