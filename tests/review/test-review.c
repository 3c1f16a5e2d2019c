/* `diff` and `review` as a user runs them. Logs stand in for two compilers, so most need no llc. */
#include "ms-test.h"

#include "review/ms-review.h"

#include <glib/gstdio.h>
#include <json-glib/json-glib.h>
#include <string.h>

#define FUNCTION(name, body) "---\nname: " name "\nbody: |\n  bb.0:\n" body "...\n"
#define MOV(reg, value) "    %" reg ":sreg_32 = S_MOV_B32 " value "\n"
#define END(reg) "    S_ENDPGM 0, implicit " reg "\n"
#define DUMP(title, pass, body)                                  \
  "# *** IR Dump After " title " (" pass                         \
  ") ***:\n# Machine code for function f: IsSSA\n\nbb.0:\n" body \
  "\n# End machine code for function f.\n\n"

static const char before_mir[] = FUNCTION("same", MOV("1", "1") END("%1"))
    FUNCTION("small", MOV("1", "1") END("%1")) FUNCTION("gone", END("$exec"))
        FUNCTION("'<b>&'", END("$exec")) FUNCTION("flagged", MOV("1", "1") END("%1"));
static const char after_mir[] = FUNCTION("flagged", MOV("1", "1") END("killed %1"))
    FUNCTION("same", MOV("7", "1") END("%7")) FUNCTION("small", MOV("1", "2") END("%1"))
        FUNCTION("'<b>&'", MOV("1", "1") MOV("2", "2") MOV("3", "3") END("$exec"))
            FUNCTION("new", MOV("1", "1") END("%1"));

static const char mode_join[] =
    "# RUN: llc -mtriple=amdgcn -mcpu=gfx900 -run-pass=si-mode-register %s\n"
    "---\nname: join\nbody: |\n"
    "  bb.0:\n"
    "    $vgpr1 = V_INTERP_P1LL_F16 0, $vgpr0, 2, 1, 0, 0, 0, implicit $mode, implicit $m0, "
    "implicit $exec\n"
    "    S_CBRANCH_VCCZ %bb.2, implicit $vcc\n"
    "    S_BRANCH %bb.1\n"
    "  bb.1:\n"
    "    $vgpr0_vgpr1 = V_FRACT_F64_e32 $vgpr0_vgpr1, implicit $mode, implicit $exec\n"
    "    S_BRANCH %bb.2\n"
    "  bb.2:\n"
    "    $vgpr0_vgpr1 = V_FRACT_F64_e32 $vgpr0_vgpr1, implicit $mode, implicit $exec\n"
    "    S_ENDPGM 0\n";

static void put_file(const char *name, const char *text) {
  g_assert_true(g_file_set_contents(name, text, -1, NULL));
}

static void assert_has(const char *text, const char *part) {
  if (!strstr(text, part))
    g_error("“%s” is not in:\n%s", part, text);
}

static void assert_cli(const char *arguments, int status, const char *out) {
  g_auto(MsTestRun) run = ms_test_cli(arguments, NULL);
  g_assert_cmpstr(run.out, ==, out);
  g_assert_cmpint(run.status, ==, status);
}

static void test_diff(void) {
  assert_cli("diff a.mir a.mir", 0, "");
  assert_cli("diff a.mir b.mir --function same", 0, "");
  assert_cli("diff a.mir b.mir --function flagged --ignore-flags", 0, "");
  assert_cli("diff a.mir b.mir --function absent", 2, "");
  assert_cli("diff a.mir absent.mir", 2, "");
  assert_cli("diff a.mir b.mir --function new", 1,
             "--- a.mir\n+++ b.mir\n@@ new: function added\n");
  assert_cli("diff a.mir /dev/null --function gone", 1,
             "--- a.mir\n+++ /dev/null\n@@ gone: function removed\n");
  assert_cli("diff a.mir b.mir --function small", 1,
             "--- a.mir\n+++ b.mir\n@@ small: 0 added, 0 removed, 1 changed, 0 moved\n  bb.0:\n"
             "-   %1:sreg_32 = S_MOV_B32 1\n+   %1:sreg_32 = S_MOV_B32 2\n"
             "    S_ENDPGM 0, implicit %1\n");
}

static void assert_json(const char *text, const char *path, const char *expected) {
  g_autoptr(JsonNode) root = json_from_string(text, NULL);
  g_autoptr(JsonNode) found = json_path_query(path, root, NULL);
  g_autofree char *compact = json_to_string(found, false);
  g_assert_cmpstr(g_strdelimit(compact, "\"", '\''), ==, expected);
}

static void test_diff_json(void) {
  g_auto(MsTestRun) run = ms_test_cli("diff a.mir b.mir --json", NULL);
  assert_json(run.out, "$.functions[*].status",
              "['changed','removed','changed','changed','added']");
  assert_json(run.out, "$.functions[0].steps[*].title", "['%1 = S_MOV_B32 gets other operands']");
  assert_json(run.out, "$.functions[0].steps[*].phase", "['bb.0']");
  assert_json(run.out, "$.functions[*].changes[*].kind",
              "['changed','added','added','added','flags']");
}

static void test_two_files(void) {
  g_auto(MsTestRun) run = ms_test_cli("review a.mir b.mir --json", NULL);
  g_assert_cmpint(run.status, ==, 1);
  assert_json(run.out, "$.rows[*].function", "['<b>&','new','gone','small','flagged']");
  assert_json(run.out, "$.rows[*].size", "[3,2,1,1,0]");
  assert_json(run.out, "$.rows[0].head.instructions", "[4]");
  g_auto(MsTestRun) deleted = ms_test_cli("review a.mir /dev/null -f gone --json", NULL);
  g_assert_cmpint(deleted.status, ==, 1);
  assert_json(deleted.out, "$.rows[*].status", "['removed']");
  assert_json(deleted.out, "$.rows[*].file", "['a.mir']");
  g_assert_cmpstr(deleted.err, ==, "");
  assert_cli("review a.mir a.mir", 0, "");
  assert_cli("review a.mir", 2, "");
}

static void assert_parts_at(const char *base, const char *head, const char *pass) {
  put_file("base.log", base);
  put_file("head.log", head);
  g_autoptr(MsReview) review =
      ms_review_new(&(MsReviewRequest){.base = "base.log", .head = "head.log"}, NULL);
  ms_review_run(review, NULL);
  g_autoptr(MsDigest) digest = ms_review_digest(review);
  g_assert_cmpuint(digest->n_rows, ==, pass ? 1 : 0);
  if (!pass)
    return;
  const MsReviewRow *row = digest->rows[0].row;
  g_assert_cmpstr(row->failure, ==, NULL);
  g_assert_cmpstr(row->divergence.pass, ==, pass);
  MsComparison change = ms_review_row_change(row, MS_REVIEW_AT_DIVERGENCE);
  g_autoptr(MsStage) stage = ms_comparison_stage(&change, MS_DETAIL_STEPS, NULL);
  g_assert_cmpuint(stage->counts.changed - stage->counts.flags_only, ==, 1);
}

#define ISEL(value, use) DUMP("Selection", "isel", MOV("1", value) END(use))
#define CSE(value) DUMP("CSE", "machine-cse", MOV("2", value) END("%2"))
#define SINK(value) DUMP("Sinking", "machine-sink", MOV("3", value) END("%3"))

static void test_first_diverging_pass(void) {
  assert_parts_at(ISEL("1", "%1") CSE("1"), ISEL("2", "%1") CSE("2"), "isel");
  assert_parts_at(ISEL("1", "%1") CSE("2") SINK("3") CSE("4") SINK("4"),
                  ISEL("1", "%1") CSE("2") SINK("3") CSE("5") SINK("5"), "machine-cse,1");
  assert_parts_at(ISEL("1", "%1") CSE("1"), ISEL("1", "%1") SINK("2") CSE("2"), "machine-sink");
  assert_parts_at(ISEL("1", "%1") CSE("1") SINK("2"), ISEL("1", "%1") CSE("1"), "machine-sink");
  assert_parts_at(ISEL("1", "killed %1") CSE("1"), ISEL("1", "%1") CSE("2"), "machine-cse");
  assert_parts_at(ISEL("1", "%1") CSE("3"), ISEL("2", "%1") CSE("3"), NULL);
}

static void test_other_conventions_are_not_blamed(void) {
  put_file("v0.mir", FUNCTION("f", "    liveins: $vgpr0\n" END("$vgpr0")));
  put_file("v1.mir", FUNCTION("f", "    liveins: $vgpr1\n" END("$vgpr1")));
  assert_cli("review v0.mir v1.mir --mcpu gfx900", 1,
             "v1.mir\tf\tchanged\t1\t1\t1\t-\t-\tundecided\n");
  put_file("base.log", ISEL("1", "%1"));
  put_file("head.log", ISEL("2", "%1"));
  assert_cli("review base.log head.log --mcpu gfx900", 1,
             "head.log\tf\tchanged\t1\t2\t2\tisel\t-\tdiffers\n");
  assert_cli("review a.mir b.mir --mcpu gfx900 --function small", 1,
             "b.mir\tsmall\tchanged\t1\t2\t2\t-\t-\twrong\n");
}

static void test_other_targets_get_no_verdict(void) {
  put_file("x0.mir", FUNCTION("f", "    RET 0\n"));
  put_file("x1.mir", FUNCTION("f", "    RET 8\n"));
  assert_cli("review x0.mir x1.mir --mtriple x86_64", 1, "x1.mir\tf\tchanged\t1\t1\t1\t-\t-\t-\n");
}

static void test_revisions_and_a_failing_file(void) {
  put_file("join.mir", mode_join);
  put_file("broken.mir", FUNCTION("f", "    %1 = = 3\n"));
  g_auto(MsTestRun) run = ms_test_cli("review --base si-mode-register@llvm-22 --head "
                                      "si-mode-register absent.mir broken.mir join.mir",
                                      NULL);
  g_assert_cmpstr(run.out, ==, "join.mir\tjoin\tchanged\t1\t9\t10\tsi-mode-register\twrong\tok\n");
  assert_has(run.err, "absent.mir");
  assert_has(run.err, "broken.mir:5:");
  g_assert_cmpint(run.status, ==, 2);
  assert_cli("review --base si-mode-register --head v-swap-match join.mir", 2, "");
}

static void test_a_hang_is_a_difference(void) {
  put_file("hang.mir", FUNCTION("f", "    S_BRANCH %bb.1\n  bb.1:\n    S_BRANCH %bb.0\n"));
  assert_cli(
      "review --base si-mode-register@llvm-22 --head si-mode-register --mcpu gfx900 hang.mir", 1,
      "hang.mir\tf\tchanged\t0\t2\t2\tsi-mode-register\twrong\tok\n");
}

#define SWITCH(second, third)                                                                    \
  "define float @f(i32 %n) {\n"                                                                  \
  "  switch i32 %n, label %e [ i32 0, label %a  i32 1, label %b  i32 2, label %c  i32 3, label " \
  "%d\n"                                                                                         \
  "    i32 4, label %" second "  i32 5, label %" third " ]\n"                                    \
  "a:\n  call void @a()\n  br label %e\nb:\n  call void @b()\n  br label %e\n"                   \
  "c:\n  call void @c()\n  br label %e\nd:\n  call void @d()\n  br label %e\n"                   \
  "e:\n  ret float 0.0\n}\n"                                                                     \
  "declare void @a()\ndeclare void @b()\ndeclare void @c()\ndeclare void @d()\n"
#define SCALE(factor) \
  "define double @f(double %x) {\n  %y = fmul double %x, " factor "\n  ret double %y\n}\n"

static void assert_assembly_differs(const char *old, const char *new, const char *words) {
  put_file("old.ll", old);
  put_file("new.ll", new);
  g_auto(MsTestRun) run =
      ms_test_cli("diff old.ll new.ll --llc llc-22 --mtriple x86_64-linux -s asm", NULL);
  assert_has(run.out, words);
  g_assert_cmpint(run.status, ==, 1);
  assert_cli("diff old.ll old.ll --llc llc-22 --mtriple x86_64-linux -s asm", 0, "");
}

static void test_data_of_the_last_stage(void) {
  if (!ms_test_need_program("llc-22"))
    return;
  assert_assembly_differs(SWITCH("a", "c"), SWITCH("c", "a"), "%jump-table.0: [4]");
  assert_assembly_differs(SCALE("3.0"), SCALE("5.0"), ".quad 0x4008000000000000 → .quad 0x4014");
}

static void assert_data_differs(const char *old, const char *new, bool differs) {
  static const char code[] =
      "\t.text\nf:\n\tleaq .LC0(%rip), %rax\n\tleaq .LC9(%rip), "
      "%rdx\n\tleaq a(%rip), %rcx\n\tleaq b(%rip), %rsi\n\tretq\n\t.section .rodata.debug_levels\n";
  g_autofree char *before = g_strconcat(code, old, NULL), *after = g_strconcat(code, new, NULL);
  put_file("old.s", before);
  put_file("new.s", after);
  g_auto(MsTestRun) run = ms_test_cli("review old.s new.s", NULL);
  assert_has(run.err, differs ? "By kind: 1 changed." : "Differences in 0 of 1");
}

static void test_data_of_assembly(void) {
  g_autofree char *filler = g_strnfill(500, 'x');
  g_autofree char *one = g_strconcat(".LC0: .string \"", filler, "1\"\n", NULL);
  g_autofree char *two = g_strconcat(".LC0: .string \"", filler, "2\"\n", NULL);
  assert_data_differs(one, two, true);
  g_autofree char *own_one = g_strconcat(".LC9: .quad .LC9\n", one + strlen(".LC0:"), NULL);
  g_autofree char *own_two = g_strconcat(".LC9: .quad .LC9\n", two + strlen(".LC0:"), NULL);
  assert_data_differs(own_one, own_two, true);
  assert_data_differs("a: .long 1\nb: .long 2\n", "b: .long 1\na: .long 2\n", true);
  assert_data_differs("a: .long 1\nb: .long 2\n", "b: .long 2\na: .long 1\n", false);
  assert_data_differs(".LC0: .long 1\n.LC9: .long 2\n", ".LC0: .long 2\n.LC9: .long 1\n", true);
  assert_data_differs(".LC0: .long 1\n", ".LC0: .long 1\n.comm n,4,4\n", false);
  assert_data_differs(".LC0: .quad .LC1\n.LC1: .byte 1\n", ".LC0: .quad .LC2\n.LC2: .byte 1\n",
                      false);
  assert_data_differs(".LC0: .long 1\n.long 2\n", ".LC0: .long 1\n.long 3\n", true);
  assert_data_differs(".LC0: .quad .LC1\n.LC1: .byte 1\n", ".LC0: .quad .LC1\n.LC1: .byte 2\n",
                      true);
  assert_data_differs(".LC1: .long 1\n.set .LC0,.LC1\n", ".LC1: .long 2\n.set .LC0,.LC1\n", true);
  assert_data_differs(".LC0: .long 1\n.LC1: .byte 1\n", ".LC0: .long 1 # one\n.LC1: .byte 2\n",
                      false);
}

#define GREET(text) \
  "@s = private constant [2 x i8] c\"" text "\"\ndefine ptr @f() {\n  ret ptr @s\n}\n"

static void test_data_of_each_target(void) {
  static const char *const triples[] = {"mips-linux", "armv7-linux", "aarch64", "riscv64",
                                        "arm64-apple-macos"};
  if (!ms_test_need_program("llc-22"))
    return;
  put_file("old.ll", GREET("v1"));
  put_file("new.ll", GREET("v2"));
  for (size_t i = 0; i < G_N_ELEMENTS(triples); i++) {
    g_autofree char *arguments =
        g_strconcat("diff old.ll new.ll --llc llc-22 -s asm --mtriple ", triples[i], NULL);
    g_auto(MsTestRun) run = ms_test_cli(arguments, NULL);
    assert_has(run.out, "+ %const.0: .ascii \"v2\"");
  }
}

#define LDS(words)                                                                        \
  "@t = addrspace(3) global [" words " x i32] poison\ndefine amdgpu_kernel void @k() {\n" \
  "  store volatile i32 1, ptr addrspace(3) @t\n  ret void\n}\n"
#define FRAME(bytes)                                                           \
  "declare void @g(ptr)\ndefine void @f() {\n  %a = alloca [" bytes " x i8]\n" \
  "  call void @g(ptr %a)\n  ret void\n}\n"

static void test_costs_that_rows_do_not_show(void) {
  if (!ms_test_need_program("llc-22"))
    return;
  put_file("old.ll", LDS("256"));
  put_file("new.ll", LDS("16000"));
  g_auto(MsTestRun) kernel = ms_test_cli("review old.ll new.ll --llc llc-22 --mtriple "
                                         "amdgcn-amd-amdhsa --mcpu gfx900 --kind regressed",
                                         NULL);
  assert_has(kernel.err, "LDS 1024 → 64000");
  g_assert_cmpint(kernel.status, ==, 1);
  put_file("old.ll", FRAME("64"));
  put_file("new.ll", FRAME("96"));
  g_auto(MsTestRun) host =
      ms_test_cli("review old.ll new.ll --llc llc-22 --mtriple x86_64-linux", NULL);
  assert_has(host.err, "72 → 104");
}

static void test_standard_input(void) {
  if (!ms_test_need_program("llc-22"))
    return;
  g_auto(MsTestRun) run = ms_test_cli("review --base llc-22 --head llc-22 - -- -mtriple=riscv64",
                                      "define void @g() {\n  ret void\n}\n");
  g_assert_cmpstr(run.err, ==, "Differences in 0 of 1 function.\n");
  g_assert_cmpint(run.status, ==, 0);
}

static void test_two_llcs(void) {
  if (!ms_test_need_program("llc-22") || !ms_test_need_program("llc-19"))
    return;
  /* Only the newer release knows the flag. */
  put_file("new.ll",
           "define i1 @f(i32 %a) {\n  %c = icmp samesign ult i32 %a, 7\n  ret i1 %c\n}\n");
  put_file("same.ll", "define void @g() {\n  ret void\n}\n");
  g_auto(MsTestRun) run =
      ms_test_cli("review --base llc-19 --head llc-22 new.ll same.ll -- -mtriple=riscv64", NULL);
  g_assert_cmpstr(run.out, ==, "");
  assert_has(run.err, "Only llc-19 fails");
  assert_has(run.err, "Differences in 0 of 1 function.");
}

static void test_cancelled(void) {
  g_autoptr(GCancellable) cancellable = g_cancellable_new();
  g_autoptr(MsReview) review =
      ms_review_new(&(MsReviewRequest){.base = "a.mir", .head = "b.mir"}, NULL);
  g_cancellable_cancel(cancellable);
  ms_review_run(review, cancellable);
  g_assert_cmpuint(ms_review_progress(review).n_files_done, ==, 0);
  g_assert_cmpuint(ms_review_progress(review).n_rows, ==, 0);
}

static void test_report(void) {
  static const char *const files[] = {"out/index.html", "out/function-1.html",
                                      "out/function-1-merged.svg",
                                      "out/function-1-side-by-side.svg"};
  g_auto(MsTestRun) run = ms_test_cli("review a.mir b.mir -o out --pictures 1", NULL);
  g_assert_cmpint(run.status, ==, 1);
  for (size_t i = 0; i < G_N_ELEMENTS(files); i++) {
    g_autofree char *text = NULL;
    g_assert_true(g_file_get_contents(files[i], &text, NULL, NULL));
    assert_has(text, "&lt;b&gt;&amp;");
    g_assert_null(strstr(text, "<b>&"));
  }
  g_assert_true(g_file_test("out/function-4.html", G_FILE_TEST_EXISTS));
  g_assert_false(g_file_test("out/function-4-merged.svg", G_FILE_TEST_EXISTS));

  g_auto(MsTestRun) blocked = ms_test_cli("review a.mir b.mir -o a.mir/out", NULL);
  g_assert_cmpint(blocked.status, ==, 2);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/review/diff", test_diff);
  g_test_add_func("/review/diff-json", test_diff_json);
  g_test_add_func("/review/two-files", test_two_files);
  g_test_add_func("/review/first-diverging-pass", test_first_diverging_pass);
  g_test_add_func("/review/other-conventions-are-not-blamed",
                  test_other_conventions_are_not_blamed);
  g_test_add_func("/review/other-targets-get-no-verdict", test_other_targets_get_no_verdict);
  g_test_add_func("/review/revisions-and-a-failing-file", test_revisions_and_a_failing_file);
  g_test_add_func("/review/a-hang-is-a-difference", test_a_hang_is_a_difference);
  g_test_add_func("/review/data-of-the-last-stage", test_data_of_the_last_stage);
  g_test_add_func("/review/data-of-each-target", test_data_of_each_target);
  g_test_add_func("/review/data-of-assembly", test_data_of_assembly);
  g_test_add_func("/review/costs-that-rows-do-not-show", test_costs_that_rows_do_not_show);
  g_test_add_func("/review/standard-input", test_standard_input);
  g_test_add_func("/review/two-llcs", test_two_llcs);
  g_test_add_func("/review/cancelled", test_cancelled);
  g_test_add_func("/review/report", test_report);

  g_autofree char *folder = g_dir_make_tmp("mirscope-review-XXXXXX", NULL);
  g_assert_cmpint(g_chdir(folder), ==, 0);
  put_file("a.mir", before_mir);
  put_file("b.mir", after_mir);
  int status = g_test_run();
  g_auto(MsTestRun) removal = ms_test_run((const char *[]){"rm", "-r", folder, NULL}, NULL, 60);
  g_assert_cmpint(removal.status, ==, 0);
  return status;
}
