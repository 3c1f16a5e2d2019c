/* `mirscope-cli export`. */
#include "ms-export-test.h"

static MsTestRun run_export(const char *example, const char *arguments) {
  g_autofree char *path = g_shell_quote(ms_test_example(example));
  g_autofree char *all = g_strjoin(" ", "export", path, arguments, NULL);
  return ms_test_cli(all, NULL);
}

static void test_options(void) {
  static const struct {
    const char *arguments;
    const char *has;
    const char *lacks;
  } cases[] = {
      {"", "3 instructions added", "Step 1"},
      {"--step 0", "V_MUL_F16_e32", "S_SETREG"},
      {"--step 6", "Step 6 of 9", "S_SETREG"},
      {"--view before", "V_MUL_F16_e32", "S_SETREG"},
      {"--view side-by-side", ">After<", "llvm-22"},
      {"--compare llvm-22", "llvm-22", ">After<"},
      {"--compare llvm-22 --format dot", "label=< llvm-22 >", "<svg"},
      {"--blocks bb.1", "V_MUL_F16_e32", "V_ADD_F16_e32"},
      {"--all-operands", "$exec", "Step 1"},
      {"--theme dark", "#1c1c1f", "#fafafb"},
      {"--theme transparent", "bb.0", "#fafafb"},
      {"--title Rounding", "Rounding", "shade"},
      {"--no-caption --no-legend", "shade", "added"},
      {"--animate", "<animate", "<script"},
      {"--format html --step 4", "value=\"4\"", "src="},
  };
  for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autofree char *arguments =
        g_strconcat("--pass si-mode-register -o - ", cases[i].arguments, NULL);
    g_auto(MsTestRun) run = run_export("mode-join.mir", arguments);
    g_assert_cmpstr(run.err, ==, "");
    ms_assert_has(run.out, cases[i].has);
    ms_assert_lacks(run.out, cases[i].lacks);
  }
}

static void test_talk(void) {
  g_auto(MsTestRun) whole = run_export("five-patches.mirscope", "--format html -o -");
  ms_assert_has(whole.out, "<title>Four Passes, Five Patches</title>");
  ms_assert_has(whole.out, "Patch 5");
  ms_assert_has(whole.out, "A wave of 64 lanes shares one program counter.");
  g_auto(MsTestRun) one = run_export("five-patches.mirscope", "--slide 6 -o -");
  ms_assert_has(one.out, "The fix leaves unvisited blocks out of the meet");
  ms_assert_has(one.out, "Nothing in the loop touches the mode");
}

static void test_refusals(void) {
  static const char *const cases[][3] = {
      {"mode-join.mir", "-o out.gif", "there is no format “gif”"},
      {"mode-join.mir", "--pass si-mode-register --step 10 -o -", "the last is 9"},
      {"mode-join.mir", "--blocks bb.7 -o -", "no block bb.7"},
      {"mode-join.mir", "--format png --scale 500 -o -", "too large"},
      {"mode-join.mir", "--format png --scale 1,5 -o -", "--scale"},
      {"mode-join.mir", "--layout neato -o -", "--layout takes"},
      {"mode-join.mir", "--slide 1 -o -", "--slide is for a talk"},
      {"mode-join.mir", "-o /dev/full", "No space left"},
      {"five-patches.mirscope", "--slide 99 -o -", "no such slide"},
      {"five-patches.mirscope", "--step 1 -o -", "--slide"},
  };
  for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_auto(MsTestRun) run = run_export(cases[i][0], cases[i][1]);
    g_assert_cmpint(run.status, ==, 2);
    ms_assert_has(run.err, cases[i][2]);
  }
}

static void test_failed_write(void) {
  g_autofree char *path = g_build_filename(ms_test_folder(), "old.svg", NULL);
  g_autofree char *arguments = g_strdup_printf("-o '%s'", path);
  g_assert_true(g_file_set_contents(path, "old", -1, NULL));
  ms_test_fill_disk(true);
  g_auto(MsTestRun) run = run_export("mode-join.mir", arguments);
  ms_test_fill_disk(false);
  g_assert_cmpint(run.status, ==, 2);
  ms_assert_has(run.err, "old.svg");
  ms_test_assert_only_file(path, "old");
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/export/options", test_options);
  g_test_add_func("/export/talk", test_talk);
  g_test_add_func("/export/refusals", test_refusals);
  g_test_add_func("/export/failed-write", test_failed_write);
  return g_test_run();
}
