/* The properties of a picture, on random and real graphs. */
#include "ms-measures.h"
#include "ms-properties.h"
#include "ms-test.h"

enum {
  LEAST_REAL_FUNCTIONS = 100
};

static void check_sample(const MsSample *sample, bool with_graphviz) {
  MsLayoutInput input = ms_sample_input(sample);
  input.engine = with_graphviz ? MS_ENGINE_GRAPHVIZ : MS_ENGINE_STEADY;
  g_autoptr(MsLayout) layout = ms_layout_new(&input, NULL, NULL);
  ms_check_layout(sample, layout);
}

static void test_tangled(void) {
  g_autoptr(GRand) rand = g_rand_new_with_seed(1);
  for (int i = 0; i < (g_test_thorough() ? 10000 : 200); i++) {
    g_autoptr(MsSample) sample = ms_sample_new_tangled(rand, 1 + i % 61);
    check_sample(sample, i % 16 == 0);
  }
}

/* With boxes of one size, ports fall exactly above one another. */
static void test_equal_boxes(void) {
  g_autoptr(GRand) rand = g_rand_new_with_seed(2);
  for (int i = 0; i < (g_test_thorough() ? 10000 : 200); i++) {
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

static void test_plain_shapes(const void *engine) {
  const MsEdge edges[] = {{0, 1}, {0, 2}, {1, 3}, {2, 3}, {3, 5},
                          {3, 4}, {4, 5}, {5, 6}, {6, 6}, {6, 7}};
  g_autoptr(GRand) rand = g_rand_new_with_seed(6);
  g_autoptr(MsSample) sample = ms_sample_new(rand, 8, edges, G_N_ELEMENTS(edges));
  for (uint32_t node = 0; node < 8; node++)
    sample->sizes[node] = (MsSize){400, 80};
  MsLayoutInput input = {sample->graph, sample->sizes, .engine = GPOINTER_TO_UINT(engine)};
  g_autoptr(MsLayout) layout = ms_layout_new(&input, NULL, NULL);
  g_autoptr(MsTracing) tracing = ms_tracing_of_layout(layout);
  const MsRect *boxes = layout->boxes;
  g_assert_cmpuint(ms_count_crossings(tracing), ==, 0);
  g_assert_cmpfloat_with_epsilon(boxes[0].x - boxes[1].x, boxes[2].x - boxes[0].x, 2);
  g_assert_cmpfloat(boxes[1].x, <, boxes[2].x);
  for (uint32_t node = 3; node < 8; node++)
    g_assert_true(node == 4 ? boxes[node].x > boxes[0].x : boxes[node].x == boxes[0].x);
  for (uint32_t e = 0; e < layout->n_edges; e++)
    g_assert_cmpuint(layout->routes[e].n_points, ==, layout->routes[e].is_back ? 6 : 2);
}

/* Returns the number of functions that it checked. */
static unsigned check_file(const char *path) {
  unsigned count = 0;
  g_autoptr(MsModule) module = ms_module_open(path, NULL, NULL);
  for (size_t i = 0; module && i < ms_module_n_functions(module); i++) {
    if (ms_module_count_blocks(module, i) < 4)
      continue;
    g_autoptr(MsFunction) function = ms_module_read_function(module, i, NULL);
    g_autoptr(MsSample) sample = function ? ms_sample_new_from_function(function) : NULL;
    if (sample)
      check_sample(sample, g_test_thorough() || function->n_blocks > 20);
    count += sample != NULL;
  }
  return count;
}

static void test_corpus(void) {
  const char *corpus = ms_test_need_corpus();
  if (!corpus)
    return;
  g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);
  g_ptr_array_add(paths, g_strdup(corpus));
  unsigned n_checked = 0;
  for (unsigned i = 0; i < paths->len; i++) {
    g_autoptr(GDir) folder = g_dir_open(paths->pdata[i], 0, NULL);
    for (const char *name; folder && (name = g_dir_read_name(folder));)
      g_ptr_array_add(paths, g_build_filename(paths->pdata[i], name, NULL));
    if (g_str_has_suffix(paths->pdata[i], ".mir"))
      n_checked += check_file(paths->pdata[i]);
  }
  /* LLVM's tests have hundreds, so fewer means that the reader or this search has failed. */
  g_assert_cmpuint(n_checked, >=, LEAST_REAL_FUNCTIONS);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  for (MsEngine engine = MS_ENGINE_GRAPHVIZ; engine <= MS_ENGINE_STEADY; engine++) {
    g_autofree char *path = g_strconcat("/quality/plain-shapes/", ms_engine_names[engine], NULL);
    g_test_add_data_func(path, GUINT_TO_POINTER(engine), test_plain_shapes);
  }
  g_test_add_func("/quality/structured", test_structured);
  g_test_add_func("/quality/switch-in-loop", test_switch_in_loop);
  g_test_add_func("/quality/corpus", test_corpus);
  g_test_add_func("/quality/tangled", test_tangled);
  g_test_add_func("/quality/large", test_large);
  g_test_add_func("/quality/equal-boxes", test_equal_boxes);
  return g_test_run();
}
