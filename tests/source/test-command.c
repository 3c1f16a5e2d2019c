/* `mirscope-cli pipeline`, and the other commands on logs. */
#include "ms-test-source.h"

#include <json-glib/json-glib.h>

#define DUMP(pass, body)                                                                          \
  "# *** IR Dump After Title (" pass ") ***:\n# Machine code for function f: IsSSA\nbb.0:\n" body \
  "  S_ENDPGM 0\n# End machine code for function f.\n"
#define LOG     \
  DUMP("a", "") \
  DUMP("b", "  S_NOP 0\n  S_NOP 1\n") DUMP("c", "  S_NOP 0\n  S_NOP 1\n") DUMP("b", "  S_NOP 2\n")
#define IR "define i32 @f(i32 %a) { ret i32 %a }\ndefine void @g() { ret void }\n"

static void assert_prints(const char *arguments, const char *input, const char *expected) {
  g_auto(MsTestRun) run = ms_test_cli(arguments, input);
  g_assert_cmpstr(run.err, ==, "");
  g_assert_cmpstr(run.out, ==, expected);
  g_assert_cmpint(run.status, ==, 0);
}

static void assert_refuses(const char *arguments, const char *input, const char *words) {
  g_auto(MsTestRun) run = ms_test_cli(arguments, input);
  ms_assert_contains(run.err, words);
  g_assert_cmpint(run.status, ==, 2);
}

static void test_log(void) {
  assert_prints("pipeline -", LOG, "f\tb\t2\t0\t0\nf\tb\t0\t1\t1\n");
  assert_refuses("pipeline - --function g", LOG, "no function “g”");
  assert_refuses("pipeline - --verify", LOG, "llc has been run on");

  g_auto(MsTestRun) run = ms_test_cli("pipeline - --json", LOG);
  g_autoptr(JsonNode) root = json_from_string(run.out, NULL);
  g_autoptr(JsonNode) found = json_path_query("$.functions[0].passes[*].instance", root, NULL);
  g_autofree char *instances = json_to_string(found, false);
  g_assert_cmpstr(instances, ==, "[0,1]");
}

static void test_other_commands(void) {
  assert_prints("list -", LOG, "f\t1\t0\t2\n");
  assert_prints("list - --stage b", LOG, "f\t1\t0\t3\n");
  assert_refuses("list - --stage z", LOG, "did not run");
  assert_refuses("list -", DUMP("a", "  %0 %1\n"), "cannot be read");
  assert_refuses("list -", "#include <stdio.h>\n", "C or C++");
  assert_refuses("run -", LOG, "takes a .mir file");
  g_auto(MsTestRun) run = ms_test_cli("explain - --stage b,1", LOG);
  ms_assert_contains(run.out, "f: b\n");
  ms_assert_contains(run.out, "S_NOP");
}

static void test_pass_without_number(void) {
  const char *log = DUMP("a", "") DUMP("b", "") DUMP("b", "  S_NOP 0\n") DUMP("b", "");
  assert_prints("list - --stage b", log, "f\t1\t0\t2\n");
  assert_prints("list - --stage b,0", log, "f\t1\t0\t1\n");
  assert_prints("list - --stage greedy",
                DUMP("a", "") DUMP("greedy", "") DUMP("c", "  S_NOP 0\n")
                    DUMP("greedy", "  S_NOP 0\n"),
                "f\t1\t0\t2\n");
}

/* The work is done by a different run on each side, and the end is the same. */
static void test_both_sides_at_one_run(void) {
  g_autofree char *path = g_build_filename(ms_test_folder(), "a.log", NULL);
  const char *early = DUMP("a", "") DUMP("b", "  S_NOP 1\n") DUMP("b", "  S_NOP 0\n");
  g_assert_true(g_file_set_contents_full(path, early, -1, G_FILE_SET_CONTENTS_NONE, 0600, NULL));
  g_autofree char *arguments = g_strconcat("diff - --stage b ", path, NULL);
  assert_prints(arguments, DUMP("a", "") DUMP("b", "") DUMP("b", "  S_NOP 0\n"), "");
}

static void test_run_line(void) {
  if (!ms_test_need_program("llc-22"))
    return;
  const char *test = "\n; RUN: llc -mtriple=aarch64 -global-isel -O1 -aarch64-no-such -odd=x "
                     "-verify-machineinstrs < %s\n" IR;
  assert_refuses("pipeline - --llc llc-22 -f mian", "define void @main() {\n  ret void\n}\n",
                 "did you mean “main”?");
  g_auto(MsTestRun) run = ms_test_cli("pipeline - --llc llc-22 -v -- -O2", test);
  g_assert_cmpint(run.status, ==, 0);
  ms_assert_contains(run.out, "f\tirtranslator\t");
  ms_assert_contains(
      run.err, "<stdin>:2: warning: llc runs without these options of the RUN line: -odd=x\n");
  ms_assert_contains(run.err, "runs without them: -aarch64-no-such=1\n");
  ms_assert_contains(run.err, "llc-22 -mtriple=aarch64 -global-isel -O2 - ");
  assert_prints("list - --llc llc-22 -f g --mtriple x86_64", test, "g\t1\t0\t1\n");
}

static void test_llc(void) {
  assert_refuses("pipeline - --llc no-such-llc", IR, "no-such-llc");
  if (!ms_test_need_program("llc-22"))
    return;
  g_auto(MsTestRun) run =
      ms_test_cli("pipeline - --llc llc-22 --function f --verify -v -- -mtriple=x86_64", IR);
  g_assert_cmpint(run.status, ==, 0);
  g_assert_true(g_str_has_prefix(run.out, "f\tx86-isel\t3\t0\t0\n"));
  ms_assert_contains(run.out, "f\tvirtregrewriter\t");
  g_assert_null(strstr(run.out, "\ng\t"));
  ms_assert_contains(
      run.err, "llc-22 -mtriple=x86_64 - -o /dev/null -print-changed -filter-print-funcs=f\n");

  g_auto(MsTestRun) saved =
      ms_test_cli("pipeline - --llc llc-22 --mtriple x86_64 --save-after virtregrewriter", IR);
  assert_prints("list -", saved.out, "f\t1\t0\t2\ng\t1\t0\t1\n");
  assert_refuses("pipeline - --llc llc-22 --save-test greedy", IR, "--function");
  assert_refuses("pipeline - --llc llc-22 --save-before nothing", IR, "nothing");
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/command/log", test_log);
  g_test_add_func("/command/llc", test_llc);
  g_test_add_func("/command/other-commands", test_other_commands);
  g_test_add_func("/command/pass-without-number", test_pass_without_number);
  g_test_add_func("/command/run-line", test_run_line);
  g_test_add_func("/command/both-sides-at-one-run", test_both_sides_at_one_run);
  return g_test_run();
}
