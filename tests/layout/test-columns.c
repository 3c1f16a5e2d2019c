/* What holds in every wrapped layout, with dot and without. */
#include "analysis/ms-loops.h"
#include "ms-properties.h"
#include "scene/ms-shape.h"

static bool overlap(MsRect a, MsRect b) {
  return ms_rect_meets(ms_rect_grow(a, -0.5, -0.5), b);
}

static void check_boxes(const MsLayout *layout) {
  for (uint32_t a = 0; a < layout->n_nodes; a++) {
    g_assert_true(ms_rect_contains(layout->bounds, layout->boxes[a]));
    for (uint32_t b = 0; b < a; b++)
      g_assert_false(ms_rect_meets(layout->boxes[a], layout->boxes[b]));
  }
}

static void check_routes(const MsSample *sample, const MsLayout *layout) {
  for (uint32_t e = 0; e < layout->n_edges; e++) {
    const MsRoute *route = &layout->routes[e];
    g_assert_cmpuint(route->to, ==, sample->graph->succs[e]);
    g_assert_true(ms_rect_holds(layout->boxes[route->from], route->points[0]));
    g_assert_true(ms_rect_holds(layout->boxes[route->to], route->points[route->n_points - 1]));
    for (uint32_t i = 0; i + 1 < route->n_points; i++) {
      MsRect line = ms_line_of(route, i);
      g_assert_true((line.width == 0) != (line.height == 0));
      g_assert_true(ms_rect_contains(layout->bounds, line));
      for (uint32_t node = 0; node < layout->n_nodes; node++)
        g_assert_false(overlap(layout->boxes[node], line));
    }
  }
}

/* Lines that ran together would show a path that the graph does not have. */
static void check_apart(const MsRoute *a, const MsRoute *b) {
  for (uint32_t i = 0; a->from != b->from && a->to != b->to && i + 1 < a->n_points; i++) {
    for (uint32_t j = 0; j + 1 < b->n_points; j++) {
      MsRect own = ms_line_of(a, i);
      MsRect other = ms_line_of(b, j);
      if ((own.width == 0) == (other.width == 0))
        g_assert_false(ms_rect_meets(own, other));
    }
  }
}

static void check_frames(const MsSample *sample, const MsLayout *layout) {
  g_autoptr(MsLoopForest) forest = ms_loop_forest_new(sample->graph);
  g_autofree uint32_t *n_framed = g_new0(uint32_t, forest->n_loops + 1);
  for (const MsLoopFrame *frame = layout->frames; frame < layout->frames + layout->n_frames;
       frame++) {
    uint32_t loop = forest->loop_of[frame->header];
    g_assert_true(ms_rect_contains(layout->bounds, frame->rect));
    for (const MsLoopFrame *earlier = layout->frames; earlier < frame; earlier++)
      g_assert_true(!overlap(earlier->rect, frame->rect) ||
                    ms_rect_contains(earlier->rect, frame->rect));
    /* The forest has no loops in dead code. */
    for (uint32_t node = 0; loop != MS_NO_LOOP && node < layout->n_nodes; node++) {
      if (!ms_rect_meets(frame->rect, layout->boxes[node]))
        continue;
      g_assert_true(ms_loop_contains(forest, loop, node));
      g_assert_true(ms_rect_contains(frame->rect, layout->boxes[node]));
      n_framed[loop]++;
    }
  }
  for (uint32_t loop = 0; loop < forest->n_loops; loop++)
    g_assert_cmpuint(n_framed[loop], ==, forest->loops[loop].n_nodes);
}

static void check_sample(GRand *rand, MsSample *sample, bool with_dot) {
  for (uint32_t node = 0; node < sample->graph->n_nodes; node++)
    sample->sizes[node] = g_rand_int_range(rand, 0, 6) ? (MsSize){96, 22} : (MsSize){144, 42};
  MsLayoutInput input = ms_sample_input(sample);
  input.room = (MsSize){g_rand_int_range(rand, 300, 1400), g_rand_int_range(rand, 150, 800)};
  g_autoptr(MsLayout) layout =
      with_dot ? ms_layout_new(&input, NULL, NULL) : ms_layout_new_draft(&input);
  g_assert_null(layout->notice);
  check_boxes(layout);
  check_routes(sample, layout);
  check_frames(sample, layout);
  for (uint32_t a = 0; a < layout->n_edges; a++)
    for (uint32_t b = 0; b < a; b++)
      check_apart(&layout->routes[a], &layout->routes[b]);
}

static void test_random(const void *with_dot) {
  for (uint32_t seed = 0; seed < (with_dot ? 16 : 150); seed++) {
    g_autoptr(GRand) rand = g_rand_new_with_seed(seed);
    uint32_t n_nodes = g_rand_int_range(rand, 1, 60);
    g_autoptr(MsSample) sample =
        (seed % 2 ? ms_sample_new_tangled : ms_sample_new_structured)(rand, n_nodes);
    g_test_message("seed %u", seed);
    check_sample(rand, sample, with_dot);
  }
}

static void test_switch(void) {
  enum {
    N_CASES = 120
  };
  MsEdge edges[2 * N_CASES];
  for (size_t i = 0; i < N_CASES; i++) {
    edges[2 * i] = (MsEdge){0, i + 2};
    edges[2 * i + 1] = (MsEdge){i + 2, 1};
  }
  g_autoptr(GRand) rand = g_rand_new_with_seed(1);
  g_autoptr(MsSample) sample = ms_sample_new(rand, N_CASES + 2, edges, G_N_ELEMENTS(edges));
  check_sample(rand, sample, true);
  MsLayoutInput input = ms_sample_input(sample);
  input.room = (MsSize){1280, 800};
  g_autoptr(MsLayout) layout = ms_layout_new_draft(&input);
  g_assert_cmpfloat(layout->bounds.width, <, 2 * input.room.width);
  g_assert_cmpfloat(layout->bounds.height, <, 2 * input.room.height);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_data_func("/columns/draft", NULL, test_random);
  g_test_add_data_func("/columns/dot", "", test_random);
  g_test_add_func("/columns/switch", test_switch);
  return g_test_run();
}
