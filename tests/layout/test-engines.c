/* Both engines beside plain dot. real.graphs has the shapes of 100 functions of stb, libstdc++ and
 * libclc, for x86, AArch64, RISC-V and AMDGPU, as `layout-report --graphs` prints them. */
#include "layout/ms-plan.h"
#include "ms-measures.h"
#include "ms-properties.h"
#include "ms-test.h"

enum {
  N_REAL = 100,
  /* Loops are kept whole and are entered from above, which plain dot does not promise. */
  MOST_WORSE = 2,
  MOST_DETOURS = 1,
};

typedef struct {
  uint32_t n_crossings;
  uint32_t n_worse;
  uint32_t n_detours;
  uint32_t n_boxes;
  uint32_t n_at_guides;
} Score;

static void count_boxes_at_guides(const MsLayout *layout, Score *score) {
  const int64_t *guides = layout->plan->guides.x;
  const MsRect *boxes = layout->boxes;
  for (uint32_t node = 0; guides && node < layout->n_nodes; node++, score->n_boxes++) {
    double offset = boxes[node].x + boxes[node].width / 2 - boxes[0].x - boxes[0].width / 2;
    score->n_at_guides += ABS(offset - (double)(guides[node] - guides[0])) <= 1;
  }
}

static void add_score(Score *score, const MsSample *sample, MsEngine engine, uint32_t dots) {
  MsLayoutInput input = {sample->graph, sample->sizes, .engine = engine};
  g_autoptr(MsLayout) layout = ms_layout_new(&input, NULL, NULL);
  g_autoptr(MsTracing) tracing = ms_tracing_of_layout(layout);
  ms_check_layout(sample, layout);
  uint32_t n_crossings = ms_count_crossings(tracing);
  score->n_crossings += n_crossings;
  score->n_worse += n_crossings > dots;
  score->n_detours += ms_count_detours(tracing, sample->graph);
  count_boxes_at_guides(layout, score);
}

static void test_real_functions(void) {
  if (!ms_test_need_program("dot"))
    return;
  g_autofree char *text = NULL;
  g_assert_true(g_file_get_contents(ms_test_file("layout", "real.graphs"), &text, NULL, NULL));
  g_auto(GStrv) fields = g_strsplit_set(text, "\t\n", -1);
  g_assert_cmpuint(g_strv_length(fields), ==, 2 * N_REAL + 1);
  Score scores[2] = {0};
  uint32_t all_dots = 0;
  for (char **field = fields; field[1]; field += 2) {
    g_autoptr(MsSample) sample = ms_sample_new_from_text(field[1]);
    g_autoptr(MsTracing) plain = ms_tracing_of_dot(sample);
    g_assert_nonnull(plain);
    uint32_t dots = ms_count_crossings(plain);
    all_dots += dots;
    add_score(&scores[0], sample, MS_ENGINE_AUTO, dots);
    add_score(&scores[1], sample, MS_ENGINE_STEADY, dots);
  }
  for (size_t i = 0; i < G_N_ELEMENTS(scores); i++) {
    g_assert_cmpuint(scores[i].n_crossings, <, all_dots);
    g_assert_cmpuint(scores[i].n_worse, <=, MOST_WORSE);
    g_assert_cmpuint(scores[i].n_detours, <=, MOST_DETOURS);
  }
  g_test_message("%u of %u boxes are at dot's x", scores[0].n_at_guides, scores[0].n_boxes);
  g_assert_cmpuint(scores[0].n_at_guides, >, scores[0].n_boxes * 9 / 10);
  g_assert_cmpuint(scores[1].n_boxes, ==, 0);
}

/* A chain of tests that each may leave for one exit, by whichever branch. One block is very wide.
 */
static void test_early_exits(void) {
  g_autoptr(GRand) rand = g_rand_new_with_seed(1);
  for (uint32_t n = 4; n < 24; n++) {
    g_autofree MsEdge *edges = g_new(MsEdge, 2 * (size_t)n);
    for (uint32_t node = 0; node < n; node++) {
      uint32_t first = g_rand_boolean(rand);
      edges[2 * node + first] = (MsEdge){node, node + 1};
      edges[2 * node + !first] = (MsEdge){node, n + 1};
    }
    g_autoptr(MsSample) sample = ms_sample_new(rand, n + 2, edges, 2 * n);
    sample->sizes[1].width = 3000;
    Score score = {0};
    add_score(&score, sample, n % 2 ? MS_ENGINE_GRAPHVIZ : MS_ENGINE_STEADY, 0);
    g_assert_cmpuint(score.n_crossings, ==, 0);
    g_assert_cmpuint(score.n_detours, ==, 0);
  }
}

/* Two blocks that both lead to the same two cannot be drawn in rows without a crossing. */
static void test_counter(void) {
  const MsEdge edges[] = {{0, 1}, {0, 2}, {1, 3}, {1, 4}, {2, 3}, {2, 4}};
  g_autoptr(GRand) rand = g_rand_new_with_seed(2);
  g_autoptr(MsSample) sample = ms_sample_new(rand, 5, edges, G_N_ELEMENTS(edges));
  for (uint32_t node = 0; node < 5; node++)
    sample->sizes[node] = (MsSize){400, 80};
  Score score = {0};
  add_score(&score, sample, MS_ENGINE_STEADY, 0);
  g_assert_cmpuint(score.n_crossings, ==, 1);
  g_autoptr(MsTracing) plain = ms_test_need_program("dot") ? ms_tracing_of_dot(sample) : NULL;
  if (plain)
    g_assert_cmpuint(ms_count_crossings(plain), ==, 1);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/engines/counter", test_counter);
  g_test_add_func("/engines/early-exits", test_early_exits);
  g_test_add_func("/engines/real-functions", test_real_functions);
  return g_test_run();
}
