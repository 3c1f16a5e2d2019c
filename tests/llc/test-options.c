#include "ms-test.h"

#include "llc/ms-llc-options.h"
#include "llc/ms-llc-passes.h"
#include "mir/file/ms-run-lines.h"

static void assert_harmless(const char *run_line, const char *expected) {
  g_autofree char *text = g_strconcat("; RUN: ", run_line, "\n", NULL);
  g_autoptr(GPtrArray) commands = ms_run_lines_parse((MsSlice){text, strlen(text)});
  g_auto(GStrv) taken = ms_llc_options_harmless(commands->pdata[0]);
  g_autofree char *joined = g_strjoinv(" ", taken);
  g_assert_cmpstr(joined, ==, expected);
}

static void test_takes_known_options(void) {
  assert_harmless(
      "llc --mtriple amdgcn -mcpu=gfx900 -mattr=+a,-b -O0 -global-isel -run-pass machine-cse %s -o "
      "-",
      "-mtriple=amdgcn -mcpu=gfx900 -mattr=+a,-b -O0 -global-isel -run-pass=machine-cse");
  assert_harmless("llc -passes=require<machine-dom-tree>,machine-function(greedy<vgpr>),si-wqm %s",
                  "-passes=require<machine-dom-tree>,machine-function(greedy<vgpr>),si-wqm");
  assert_harmless("llc -start-before=machine-cp,1 -stop-after=greedy",
                  "-start-before=machine-cp,1 -stop-after=greedy");
}

static void test_takes_switches(void) {
  assert_harmless("llc -wasm-keep-registers --amdgpu-nsa-threshold 3 -enable-tail-merge=false %s",
                  "-wasm-keep-registers=1 -amdgpu-nsa-threshold=3 -enable-tail-merge=false");
  assert_harmless(
      "llc -x86-lvi-load-dot -x86-lvi-load-opt-plugin=1 -amdgpu-new=a.txt -amdgpu-new a", "");
}

static void test_leaves_the_rest(void) {
  assert_harmless("llc -load=x.so --load x.so -load-pass-plugin=x.so @options -o out.s -o=out.s",
                  "");
  assert_harmless("llc -pass-remarks-output=x -stats-json -info-output-file=x -split-dwarf-output "
                  "x -time-trace",
                  "");
  assert_harmless(
      "llc -print-changed=diff -print-changed-diff-path=x -view-isel-dags -basic-block-sections=x",
      "");
  assert_harmless("llc -run-pass=dot-machine-cfg -run-pass=machine-cse,dot-machine-cfg", "");
  assert_harmless(
      "llc -passes=insert-gcov-profiling -passes=function(dot-cfg) -passes=module(function-import)",
      "");
  assert_harmless("llc -mtriple=%itanium_abi_triple -mcpu=$(x) -mattr=`x` -mcpu=../x", "");
  assert_harmless("llc -O1 | llc -O2", "-O1");
  assert_harmless("llc -O1; llc -O2", "-O1");
  assert_harmless("llc -O1 -mcpu", "-O1");
  assert_harmless("llc -mcpu=gfx900< %s", "-mcpu=gfx900");
}

static void test_quotes_for_a_shell(void) {
  const char *const words[] = {"llc", "-passes=a<b>", "my file.ll", "it's",
                               "",    "-o",           "/dev/null",  NULL};
  g_autofree char *text = ms_llc_options_quote(words);
  g_auto(GStrv) parsed = NULL;
  g_assert_true(g_shell_parse_argv(text, NULL, &parsed, NULL));
  g_assert_cmpstrv(parsed, words);
  g_assert_true(g_str_has_prefix(text, "llc '-passes=a<b>' "));
}

static void test_names_passes(void) {
  g_assert_cmpstr(ms_llc_pass_argument("A57 FP Anti-dependency breaker"), ==,
                  "aarch64-a57-fp-load-balancing");
  g_assert_cmpstr(ms_llc_pass_argument("Virtual Register Rewriter"), ==, "virtregrewriter");
  g_assert_cmpstr(ms_llc_pass_argument("SILowerI1CopiesPass"), ==, "si-i1-copies");
  g_assert_cmpstr(ms_llc_pass_argument("XRayInstrumentationPass"), ==, "xray-instrumentation");
  g_assert_null(ms_llc_pass_argument("My Own Pass"));
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/options/takes-known-options", test_takes_known_options);
  g_test_add_func("/options/takes-switches", test_takes_switches);
  g_test_add_func("/options/leaves-the-rest", test_leaves_the_rest);
  g_test_add_func("/options/quotes-for-a-shell", test_quotes_for_a_shell);
  g_test_add_func("/options/names-passes", test_names_passes);
  return g_test_run();
}
