/* What must hold in every picture, on random and real graphs. */
#include "ms-samples.h"
#include "ms-test.h"

static bool cuts_into(MsRect a, MsRect b) {
  return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
}

static MsRect line_of(const MsRoute *route, uint32_t i) {
  MsPoint a = route->points[i];
  MsPoint b = route->points[i + 1];
  return (MsRect){MIN(a.x, b.x), MIN(a.y, b.y), ABS(a.x - b.x), ABS(a.y - b.y)};
}

/* Also that it is within the picture. */
static void assert_clear_of_boxes(const MsLayout *layout, MsRect rect, uint32_t except) {
  g_autoptr(GArray) near = g_array_new(false, false, sizeof(uint32_t));
  ms_layout_find(layout, rect, near, NULL);
  for (uint32_t i = 0; i < near->len; i++) {
    uint32_t node = g_array_index(near, uint32_t, i);
    g_assert_true(node == except || !cuts_into(rect, layout->boxes[node]));
  }
  g_assert_true(rect.x >= 0 && rect.x + rect.width <= layout->bounds.width);
  g_assert_true(rect.y >= 0 && rect.y + rect.height <= layout->bounds.height);
}

static void check_route(const MsLayout *layout, const MsRoute *route) {
  MsRect from = layout->boxes[route->from];
  MsRect to = layout->boxes[route->to];
  MsPoint start = route->points[0];
  MsPoint end = route->points[route->n_points - 1];
  g_assert_true(start.y == from.y + from.height && start.x >= from.x &&
                start.x <= from.x + from.width);
  g_assert_true(end.y == to.y && end.x >= to.x && end.x <= to.x + to.width);
  g_assert_cmpfloat(route->points[1].y, >, start.y);
  g_assert_cmpfloat(route->points[route->n_points - 2].y + MS_ROUTE_ARROW_LENGTH, <, end.y);
  g_assert_true(route->is_back == (to.y <= from.y));
  for (uint32_t i = 0; i + 1 < route->n_points; i++) {
    MsRect line = line_of(route, i);
    g_assert_true(i % 2 ? line.height == 0 : line.width == 0);
    g_assert_true(route->is_back || route->points[i].y <= route->points[i + 1].y);
    /* The start is a sum of fractions, which may round into its box. */
    assert_clear_of_boxes(layout, line, i == 0 ? route->from : MS_NO_NODE);
  }
  assert_clear_of_boxes(layout, (MsRect){route->pill.x, route->pill.y - 9, 0, 18}, MS_NO_NODE);
}

/* Edges that run together could not be told apart, unless they share a source or a target. */
static void check_lines_apart(const MsLayout *layout, const MsRoute *route) {
  g_autoptr(GArray) near = g_array_new(false, false, sizeof(uint32_t));
  for (uint32_t i = 0; i + 1 < route->n_points; i++) {
    MsRect line = line_of(route, i);
    ms_layout_find(layout, line, NULL, near);
    for (uint32_t n = 0; n < near->len; n++) {
      const MsRoute *other = &layout->routes[g_array_index(near, uint32_t, n)];
      if (other->from == route->from || other->to == route->to)
        continue;
      for (uint32_t j = i % 2; j + 1 < other->n_points; j += 2)
        g_assert_false(ms_rect_meets(line, line_of(other, j)));
    }
  }
}

static void check_layout(const MsSample *sample, const MsLayout *layout) {
  const MsGraph *graph = sample->graph;
  g_assert_null(layout->notice);
  for (uint32_t node = 0; node < graph->n_nodes; node++) {
    MsRect box = layout->boxes[node];
    g_assert_true(box.width == sample->sizes[node].width &&
                  box.height == sample->sizes[node].height);
    g_assert_true(node == 0 || box.y > layout->boxes[0].y + layout->boxes[0].height);
    assert_clear_of_boxes(layout, box, node);
    const MsRoute *routes = layout->routes + graph->succ_start[node];
    if (ms_graph_n_succs(graph, node) == 2)
      g_assert_cmpfloat(routes[0].points[0].x, <, routes[1].points[0].x);
    for (uint32_t e = graph->succ_start[node]; e < graph->succ_start[node + 1]; e++) {
      g_assert_true(layout->routes[e].from == node && layout->routes[e].to == graph->succs[e]);
      check_route(layout, &layout->routes[e]);
      check_lines_apart(layout, &layout->routes[e]);
    }
  }
}

static void check_sample(const MsSample *sample, bool with_graphviz) {
  MsLayoutInput input = ms_sample_input(sample);
  g_autoptr(MsLayout) layout =
      with_graphviz ? ms_layout_new(&input, NULL, NULL) : ms_layout_new_draft(&input);
  check_layout(sample, layout);
}

static void test_tangled(void) {
  g_autoptr(GRand) rand = g_rand_new_with_seed(1);
  for (int i = 0; i < (g_test_thorough() ? 10000 : 400); i++) {
    g_autoptr(MsSample) sample = ms_sample_new_tangled(rand, 1 + i % 61);
    check_sample(sample, i % 8 == 0);
  }
}

/* With boxes of one size, ports fall exactly above one another. */
static void test_equal_boxes(void) {
  g_autoptr(GRand) rand = g_rand_new_with_seed(2);
  for (int i = 0; i < (g_test_thorough() ? 10000 : 400); i++) {
    g_autoptr(MsSample) sample = ms_sample_new_tangled(rand, 1 + i % 41);
    for (uint32_t node = 0; node < sample->graph->n_nodes; node++)
      sample->sizes[node] = (MsSize){i % 2 ? 120 : 400, 60};
    check_sample(sample, false);
  }
}

static void test_structured(void) {
  g_autoptr(GRand) rand = g_rand_new_with_seed(3);
  for (int i = 0; i < (g_test_thorough() ? 2000 : 100); i++) {
    g_autoptr(MsSample) sample = ms_sample_new_structured(rand, 3 + i % 100);
    check_sample(sample, i % 8 == 0);
  }
}

static void test_switch_in_loop(void) {
  enum {
    N_CASES = 200
  };
  g_autoptr(GRand) rand = g_rand_new_with_seed(4);
  MsEdge edges[2 * N_CASES + 1] = {{0, 1}};
  for (uint32_t i = 0; i < N_CASES; i++) {
    edges[1 + i] = (MsEdge){1, 3 + i};
    edges[1 + N_CASES + i] = (MsEdge){3 + i, i % 3 ? 1 : 2};
  }
  g_autoptr(MsSample) sample = ms_sample_new(rand, N_CASES + 3, edges, G_N_ELEMENTS(edges));
  check_sample(sample, true);
}

static void test_large(void) {
  g_autoptr(GRand) rand = g_rand_new_with_seed(5);
  g_autoptr(MsSample) structured = ms_sample_new_structured(rand, 3000);
  g_autoptr(MsSample) tangled = ms_sample_new_tangled(rand, 600);
  check_sample(structured, false);
  check_sample(tangled, false);
}

static void test_plain_shapes(void) {
  const MsEdge edges[] = {{0, 1}, {0, 2}, {1, 3}, {2, 3}, {3, 5},
                          {3, 4}, {4, 5}, {5, 6}, {6, 6}, {6, 7}};
  g_autoptr(GRand) rand = g_rand_new_with_seed(6);
  g_autoptr(MsSample) sample = ms_sample_new(rand, 8, edges, G_N_ELEMENTS(edges));
  for (uint32_t node = 0; node < 8; node++)
    sample->sizes[node] = (MsSize){400, 80};
  MsLayoutInput input = ms_sample_input(sample);
  g_autoptr(MsLayout) layout = ms_layout_new(&input, NULL, NULL);
  const MsRect *boxes = layout->boxes;
  g_assert_cmpuint(ms_count_crossings(layout), ==, 0);
  g_assert_cmpfloat(boxes[0].x - boxes[1].x, ==, boxes[2].x - boxes[0].x);
  g_assert_cmpfloat(boxes[1].x, <, boxes[2].x);
  for (uint32_t node = 3; node < 8; node++)
    g_assert_true(node == 4 ? boxes[node].x > boxes[0].x : boxes[node].x == boxes[0].x);
  for (uint32_t e = 0; e < layout->n_edges; e++)
    g_assert_cmpuint(layout->routes[e].n_points, ==, layout->routes[e].is_back ? 6 : 2);
}

static void check_file(const char *path) {
  g_autoptr(MsModule) module = ms_module_open(path, NULL, NULL);
  for (size_t i = 0; module && i < ms_module_n_functions(module); i++) {
    if (ms_module_count_blocks(module, i) < 4)
      continue;
    g_autoptr(MsFunction) function = ms_module_read_function(module, i, NULL);
    g_autoptr(MsSample) sample = function ? ms_sample_new_from_function(function) : NULL;
    if (sample)
      check_sample(sample, g_test_thorough() || function->n_blocks > 20);
  }
}

static void test_corpus(void) {
  const char *corpus = ms_test_need_corpus();
  if (!corpus)
    return;
  g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);
  g_ptr_array_add(paths, g_strdup(corpus));
  for (unsigned i = 0; i < paths->len; i++) {
    g_autoptr(GDir) folder = g_dir_open(paths->pdata[i], 0, NULL);
    for (const char *name; folder && (name = g_dir_read_name(folder));)
      g_ptr_array_add(paths, g_build_filename(paths->pdata[i], name, NULL));
    if (g_str_has_suffix(paths->pdata[i], ".mir"))
      check_file(paths->pdata[i]);
  }
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/quality/plain-shapes", test_plain_shapes);
  g_test_add_func("/quality/structured", test_structured);
  g_test_add_func("/quality/switch-in-loop", test_switch_in_loop);
  g_test_add_func("/quality/corpus", test_corpus);
  g_test_add_func("/quality/tangled", test_tangled);
  g_test_add_func("/quality/large", test_large);
  g_test_add_func("/quality/equal-boxes", test_equal_boxes);
  return g_test_run();
}
