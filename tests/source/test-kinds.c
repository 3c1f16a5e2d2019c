#include "ms-test-source.h"

#include "base/ms-error.h"
#include "source/compile/ms-source-llc.h"

#define MIR "---\nname: f\nbody: |\n  bb.0:\n    S_ENDPGM 0\n...\n"
#define IR "define void @f() {\n  ret void\n}\n"

static void assert_kind(const char *name, const char *text, MsSourceKind kind) {
  g_autoptr(GError) error = NULL;
  g_autoptr(MsSource) source = ms_test_source_new(name, text, NULL, &error);
  g_assert_no_error(error);
  g_assert_cmpint(ms_source_kind(source), ==, kind);
}

static void test_content_decides(void) {
  assert_kind("a.txt", MIR, MS_SOURCE_MIR);
  assert_kind("a.ll", "\xef\xbb\xbf--- |\n  define void @f() { ret void }\n...\n" MIR,
              MS_SOURCE_MIR);
  assert_kind("a.mir", "# CHECK: # Machine code for function f\n" MIR, MS_SOURCE_MIR);
  assert_kind("a.mir", IR, MS_SOURCE_IR);
  assert_kind("a", "; *** IR Dump After SROAPass on f ***\n" IR, MS_SOURCE_IR);
  assert_kind("a", "; CHECK: *** IR Dump After x\n@s = constant [12 x i8] c\"*** IR Dump \"\n" IR,
              MS_SOURCE_IR);
  assert_kind("a", "BC\xc0\xde", MS_SOURCE_BITCODE);
  assert_kind("a.mir", "# Machine code for function f: IsSSA\n", MS_SOURCE_LOG);
  assert_kind("a", "#12 3.4 # Machine code for function f: IsSSA\n", MS_SOURCE_LOG);
  assert_kind("a", "go\rjob#3 | #\302\240Machine code for function f: IsSSA\r", MS_SOURCE_LOG);
  assert_kind("a.md", "int f();\n---\n" IR "> # *** IR Dump After X ***:\n", MS_SOURCE_LOG);
}

static void test_other_kinds_are_named(void) {
  const char *const cases[][2] = {
      {"// WARNING: This output format is intended for human consumers only\nfn main() -> () {\n",
       "Rust"},
      {"fn f(_1: i32) -> i32 {\n    let mut _0: i32;\n", "Rust"},
      {"#include <stdio.h>\nint main() {}\n", "C or C++"},
      {"module {\n  func.func @f() {\n", "MLIR"},
      {"\177ELF\2\1", "ELF"},
      {"\x1f\x8b\x08", "compressed"},
      {"\xff\xfe-", "UTF-16"},
      {"mirscope: 1\n", "talk"},
      {"diff --git a/a.mir b/a.mir\n--- a/a.mir\n+++ b/a.mir\n body: |\n", "patch"},
      {"--- !Missed\nPass: inline\n", "remarks"},
      {"", "empty"},
  };
  for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(GError) error = NULL;
    g_assert_null(ms_test_source_new("a.mir", cases[i][0], NULL, &error));
    g_assert_error(error, MS_ERROR, MS_ERROR_WRONG_KIND);
    ms_assert_contains(error->message, cases[i][1]);
  }
  g_autoptr(GError) error = NULL;
  g_assert_null(ms_source_open("/dev/zero", NULL, &error));
  ms_assert_contains(error->message, "binary");
  g_clear_error(&error);
  g_assert_null(ms_test_source_new("a.yaml", "---\nversion: 2\n", NULL, &error));
  ms_assert_contains(error->message, "not MIR");
}

static void test_mir_needs_no_llc(void) {
  g_autoptr(MsSource) source =
      ms_test_source_new("a.mir", MIR, &(MsSourceOptions){.llc = "no-such-llc"}, NULL);
  g_assert_true(ms_source_load(source, NULL, NULL));
  g_assert_false(ms_source_has_passes(source));
  g_assert_null(ms_source_command(source));
  g_assert_cmpuint(ms_source_n_entries(source, 0), ==, 1);
  g_autoptr(MsStage) stage = ms_source_stage(source, 0, 0, NULL);
  g_assert_cmpuint(ms_function_count_instrs(stage->after), ==, 1);
}

static void assert_options(const char *text, const char *arguments, const char *expected) {
  g_auto(GStrv) words = g_strsplit(arguments, " ", -1);
  g_autoptr(MsSource) source = ms_test_source_new("a", text, NULL, NULL);
  MsSourceOptions options = {.llc = "/bin/true", .llc_args = (const char *const *)words};
  g_autofree char *command = ms_source_preview_command(source, &options, NULL, NULL);
  g_autofree char *whole = g_strdup_printf("/bin/true %s - -o /dev/null -print-changed", expected);
  g_assert_cmpstr(command, ==, whole);
}

static void test_run_lines_fill_gaps(void) {
  const char *ir = "; RUN: llc -mtriple=amdgcn -mcpu=gfx900 -mattr=+a -O0 -load=x.so < %s\n" IR;
  assert_options(ir, "", "-mtriple=amdgcn -mcpu=gfx900 -mattr=+a -O0");
  assert_options(ir, "-mcpu gfx1100", "-mtriple=amdgcn -O0 -mcpu=gfx1100");
  assert_options(ir, "-mtriple=riscv64 -o x.s -print-after-all", "-mtriple=riscv64");
  assert_options("; RUN: llc -mtriple=amdgcn -mcpu=gfx900\ntarget triple = \"x86_64\"\n" IR, "-O1",
                 "-O1");

  const char *mir = "# RUN: llc -mtriple=amdgcn -run-pass=none\n# RUN: llc -mtriple=amdgcn -O1 "
                    "-passes=si-wqm\n" MIR;
  assert_options(mir, "", "-mtriple=amdgcn -O1 -passes=si-wqm -x=mir");
  assert_options(mir, "-run-pass=a", "-mtriple=amdgcn -run-pass=a -x=mir");
  assert_options(MIR, "", "-start-before=finalize-isel -mtriple=amdgcn -x=mir");
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/kinds/content-decides", test_content_decides);
  g_test_add_func("/kinds/other-kinds-are-named", test_other_kinds_are_named);
  g_test_add_func("/kinds/mir-needs-no-llc", test_mir_needs_no_llc);
  g_test_add_func("/kinds/run-lines-fill-gaps", test_run_lines_fill_gaps);
  return g_test_run();
}
