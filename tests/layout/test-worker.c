/* What the user gets when the worker fails. Shell scripts stand in for it. */
#include "ms-samples.h"

#include <glib/gstdio.h>

typedef struct {
  char *real_folder;
  char *folder;
  char *script;
  MsSample *sample;
} Fixture;

static void set_up(Fixture *fixture, const void *data) {
  g_autoptr(GRand) rand = g_rand_new_with_seed(1);
  fixture->sample = ms_sample_new_structured(rand, 40);
  fixture->real_folder = g_strdup(g_getenv("MIRSCOPE_HELPER_DIR"));
  fixture->folder = g_dir_make_tmp("mirscope-XXXXXX", NULL);
  fixture->script = g_build_filename(fixture->folder, "mirscope-layout", NULL);
}

static void tear_down(Fixture *fixture, const void *data) {
  g_setenv("MIRSCOPE_HELPER_DIR", fixture->real_folder, true);
  g_unsetenv("MIRSCOPE_LAYOUT_SECONDS");
  g_remove(fixture->script);
  g_rmdir(fixture->folder);
  g_free(fixture->real_folder);
  g_free(fixture->folder);
  g_free(fixture->script);
  ms_sample_free(fixture->sample);
}

static void replace_worker(const Fixture *fixture, const char *commands) {
  g_autofree char *text = g_strconcat("#!/bin/sh\n", commands, "\n", NULL);
  g_assert_true(
      g_file_set_contents_full(fixture->script, text, -1, G_FILE_SET_CONTENTS_NONE, 0700, NULL));
  g_setenv("MIRSCOPE_HELPER_DIR", fixture->folder, true);
}

static void expect_draft(const Fixture *fixture, const char *commands, const char *reason) {
  g_autoptr(GError) error = NULL;
  MsLayoutInput input = ms_sample_input(fixture->sample);
  replace_worker(fixture, commands);
  g_autoptr(MsLayout) layout = ms_layout_new(&input, NULL, &error);
  g_autoptr(MsLayout) draft = ms_layout_new_draft(&input);
  g_assert_no_error(error);
  g_assert_true(layout->is_draft);
  g_assert_nonnull(strstr(layout->notice, reason));
  g_assert_cmpmem(layout->boxes, layout->n_nodes * sizeof(MsRect), draft->boxes,
                  draft->n_nodes * sizeof(MsRect));
}

static void test_killed(Fixture *fixture, const void *data) {
  expect_draft(fixture, "kill -KILL $$", "stopped");
  expect_draft(fixture, "echo 0 0 1; exit 1", "stopped");
}

static void test_nonsense(Fixture *fixture, const void *data) {
  expect_draft(fixture, "true", "no sense");
  expect_draft(fixture, "yes 0 | head -n 100000", "no sense");
  expect_draft(fixture, "yes -- -1 | head -n 100000", "no sense");
  expect_draft(fixture, "printf '0 \\377'", "Graphviz");
}

/* Answers for a fork: each block's row and x, then the positions of the blocks and the lanes. */
static void test_unsound_geometry(Fixture *fixture, const void *data) {
  g_autoptr(GRand) rand = g_rand_new_with_seed(1);
  ms_sample_free(fixture->sample);
  fixture->sample = ms_sample_new(rand, 3, (MsEdge[]){{0, 1}, {0, 2}}, 2);
  expect_draft(fixture, "echo 0 900 1 0 1 100  0 1 2 3 4", "no sense"); /* Boxes overlap. */
  expect_draft(fixture, "echo 0 900 1 0 1 2000 0 2 1 3 4", "no sense"); /* Out of order. */
  expect_draft(fixture, "echo 0 900 0 0 1 2000 1 0 2 3 4", "no sense"); /* A level edge. */
  expect_draft(fixture, "echo 0 900 2 0 2 2000 0 1 2 3 4", "no sense"); /* An empty row. */
  replace_worker(fixture, "echo 0 900 2 0 1 2000 0 1 2 3 4");
  MsLayoutInput input = ms_sample_input(fixture->sample);
  g_autoptr(MsLayout) layout = ms_layout_new(&input, NULL, NULL);
  g_assert_null(layout->notice);
  const MsRect *boxes = layout->boxes;
  g_assert_cmpfloat(boxes[1].y, >, boxes[2].y);
  g_assert_cmpfloat_with_epsilon(boxes[2].x + boxes[2].width / 2 - boxes[1].x - boxes[1].width / 2,
                                 2000, 1);
}

static void test_late(Fixture *fixture, const void *data) {
  g_setenv("MIRSCOPE_LAYOUT_SECONDS", "0.05", true);
  expect_draft(fixture, "exec sleep 1000", "too long");
}

static bool asks_worker(const MsSample *sample, MsEngine engine, const MsLayout *previous) {
  MsLayoutInput input = {sample->graph, sample->sizes, .previous = previous, .engine = engine};
  g_autoptr(MsLayout) layout = ms_layout_new(&input, NULL, NULL);
  return layout->notice != NULL;
}

static void test_choice_of_engine(Fixture *fixture, const void *data) {
  g_autoptr(GRand) rand = g_rand_new_with_seed(2);
  g_autoptr(MsSample) large = ms_sample_new_structured(rand, 1500);
  MsLayoutInput input = ms_sample_input(fixture->sample);
  g_autoptr(MsLayout) first = ms_layout_new(&input, NULL, NULL);
  replace_worker(fixture, "exit 1");
  g_assert_true(asks_worker(fixture->sample, MS_ENGINE_AUTO, NULL));
  g_assert_false(asks_worker(fixture->sample, MS_ENGINE_AUTO, first));
  g_assert_false(asks_worker(fixture->sample, MS_ENGINE_STEADY, NULL));
  g_assert_true(asks_worker(fixture->sample, MS_ENGINE_GRAPHVIZ, first));
  g_assert_false(asks_worker(large, MS_ENGINE_AUTO, NULL));
  g_assert_true(asks_worker(large, MS_ENGINE_GRAPHVIZ, NULL));
}

/* Dot's time grows with the square of a row. */
static void test_spared_a_wide_switch(Fixture *fixture, const void *data) {
  enum {
    N_CASES = 250
  };
  MsEdge edges[2 * N_CASES + 1] = {{0, 1}};
  for (uint32_t i = 0; i < N_CASES; i++) {
    edges[1 + i] = (MsEdge){1, 2 + i};
    edges[1 + N_CASES + i] = (MsEdge){2 + i, 1};
  }
  g_autoptr(GRand) rand = g_rand_new_with_seed(1);
  g_autoptr(MsSample) sample = ms_sample_new(rand, N_CASES + 2, edges, G_N_ELEMENTS(edges));
  replace_worker(fixture, "exit 1");
  g_assert_false(asks_worker(sample, MS_ENGINE_AUTO, NULL));
}

static void *cancel_when_started(void *cancellable) {
  const char *sign = g_object_get_data(cancellable, "sign");
  while (g_remove(sign) != 0)
    g_usleep(1000);
  g_cancellable_cancel(cancellable);
  return NULL;
}

static void test_cancelled(Fixture *fixture, const void *data) {
  g_autoptr(GError) error = NULL;
  g_autoptr(GCancellable) cancellable = g_cancellable_new();
  MsLayoutInput input = ms_sample_input(fixture->sample);
  g_setenv("MIRSCOPE_LAYOUT_SECONDS", "1000", true);
  replace_worker(fixture, ": > \"$0.started\"; exec sleep 1000");
  g_object_set_data_full(G_OBJECT(cancellable), "sign",
                         g_strconcat(fixture->script, ".started", NULL), g_free);
  GThread *thread = g_thread_new("canceller", cancel_when_started, cancellable);
  g_assert_null(ms_layout_new(&input, cancellable, &error));
  g_assert_error(error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
  g_thread_join(thread);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add("/worker/killed", Fixture, NULL, set_up, test_killed, tear_down);
  g_test_add("/worker/nonsense", Fixture, NULL, set_up, test_nonsense, tear_down);
  g_test_add("/worker/late", Fixture, NULL, set_up, test_late, tear_down);
  g_test_add("/worker/spared-a-wide-switch", Fixture, NULL, set_up, test_spared_a_wide_switch,
             tear_down);
  g_test_add("/worker/cancelled", Fixture, NULL, set_up, test_cancelled, tear_down);
  g_test_add("/worker/choice-of-engine", Fixture, NULL, set_up, test_choice_of_engine, tear_down);
  g_test_add("/worker/unsound-geometry", Fixture, NULL, set_up, test_unsound_geometry, tear_down);
  return g_test_run();
}
