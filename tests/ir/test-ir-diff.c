/* The diff of LLVM IR, and that from it to machine code. */
#include "ms-test-ir.h"

#include "check/ms-check.h"
#include "diff/ms-trace.h"
#include "diff/summary/ms-summary.h"
#include "ms-diff-check.h"

static MsStage *diff_of(const char *before, const char *after) {
  g_autoptr(MsFunction) old = ms_test_ir_read(before, NULL);
  g_autoptr(MsFunction) new = ms_test_ir_read(after, NULL);
  return ms_check_diff(old, new);
}

static void assert_summary(MsStage *stage, const char *expected) {
  g_autoptr(MsSummary) summary = ms_summary_new(stage);
  g_autoptr(GString) text = g_string_new(NULL);
  for (uint32_t i = 0; i < summary->n_lines; i++)
    g_string_append_printf(text, "%s%s", i ? "; " : "", summary->lines[i].title);
  g_assert_cmpstr(text->str, ==, expected);
}

static void assert_diff(const char *before, const char *after, const char *counts,
                        const char *summary) {
  g_autoptr(MsStage) stage = diff_of(before, after);
  g_autofree char *text = ms_counts_text(&stage->counts);
  g_assert_cmpstr(text, ==, counts);
  assert_summary(stage, summary);
}

static void test_numbers_are_no_change(void) {
  assert_diff("define i8 @f(i8 %0, i8 %1, i8 %2) {\n%4 = sub i8 %1, %2\nret i8 %4\n}",
              "define i8 @f(i8 %0, i8 %1) {\n%3 = sub i8 %0, %1\nret i8 %3\n}", "",
              "Only numbers change");
  assert_diff("%1 = call i8 @g(metadata !4) #1, !dbg !7\nbr label %2\n2:\nret i8 %1, !dbg !8\n",
              "%5 = call i8 @g(metadata !9) #3, !dbg !17\nbr label %6\n6:\nret i8 %5, !dbg !2\n",
              "", "Only numbers change");
  assert_diff(
      "%1 = add i8 %a, 1\n%2 = add i8 %1, 1\n%3 = add i8 %2, 1\nret i8 %3\n",
      "%1 = freeze i8 %b\n%2 = add i8 %a, 1\n%3 = add i8 %2, 1\n%4 = add i8 %3, 1\nret i8 %4\n",
      "+1", "freeze is added");
}

static void test_changes(void) {
  assert_diff("define i8 @f(i8 %0, i8 %1) {\n%3 = sub i8 %0, %1\nret i8 %3\n}",
              "define i8 @f(i8 %0, i8 %1) {\n%3 = sub i8 %1, %0\nret i8 %3\n}", "~1",
              "sub is commuted");
  assert_diff("%1 = add i8 %a, 1\nret i8 %1\n", "%1 = add nsw i8 %a, 1\nret i8 %1\n", "~1 f1",
              "Flags change");
  assert_diff("store i8 0, ptr %p, align 1\n", "store i8 0, ptr %p, align 4\n", "~1",
              "1 store gets other types or keywords");
  assert_diff("%1 = ashr i8 %a, 1\nret i8 %1\n", "%1 = lshr i8 %a, 1\nret i8 %1\n", "~1",
              "ashr becomes lshr");
  assert_diff("%1 = load i8, ptr %p\n%2 = load i8, ptr %q\nret i8 %1\n",
              "%1 = load i8, ptr %p\n%2 = load i8, ptr %q\nret i8 %2\n", "~1",
              "ret uses other values");
  assert_diff("br i1 %c, label %a, label %b\na:\nret i8 1\nb:\nret i8 2\n",
              "br i1 %c, label %b, label %a\na:\nret i8 1\nb:\nret i8 2\n", "~1", "br is commuted");
}

static void test_unnamed_blocks(void) {
  assert_diff("br i1 %c, label %1, label %2\n1:\ncall void @g()\nbr label %2\n2:\nret void\n",
              "br i1 %c, label %2, label %1\n1:\nbr label %3\n2:\ncall void @g()\nbr label %3\n"
              "3:\nret void\n",
              "+1 ~1 b2", "The edge %0 → %3 is split; 1 branch leads elsewhere; 1 branch is added");
}

/* Rows without names that are all alike, but for the values that they read. */
static char *random_function(GRand *random, uint32_t n_rows, uint32_t inserted) {
  GString *text = g_string_new("define i8 @f(i8 %0) {\n");
  for (uint32_t row = 0; row < n_rows; row++) {
    uint32_t reads[2];
    for (size_t i = 0; i < G_N_ELEMENTS(reads); i++) {
      uint32_t value = (uint32_t)g_rand_int_range(random, 0, (int32_t)row + 1);
      reads[i] = value == 0 ? 0 : value + 1 + (value > inserted);
    }
    if (row == inserted)
      g_string_append_printf(text, "%%%u = freeze i8 %%0\n", row + 2);
    g_string_append_printf(text, "%%%u = %s i8 %%%u, %%%u\n", row + 2 + (row >= inserted),
                           g_rand_boolean(random) ? "add" : "mul", reads[0], reads[1]);
  }
  return g_string_free(g_string_append(text, "ret i8 0\n}\n"), false);
}

static void test_one_more_value(void) {
  for (uint32_t seed = 0; seed < (g_test_thorough() ? 5000 : 200); seed++) {
    uint32_t n_rows = 1 + seed % 60;
    g_autoptr(GRand) first = g_rand_new_with_seed(seed);
    g_autoptr(GRand) second = g_rand_new_with_seed(seed);
    g_autofree char *before = random_function(first, n_rows, n_rows);
    g_autofree char *after = random_function(second, n_rows, seed / 7 % n_rows);
    assert_diff(before, after, "+1", "freeze is added");
  }
}

static void assert_block(const MsStage *stage, uint32_t position, const char *was) {
  const MsBlock *old = ms_function_block(stage->before, stage->after->blocks[position]->id);
  g_assert_cmpstr(old ? old->label : NULL, ==, was);
}

static void test_selection(void) {
  g_autoptr(MsFunction) ir = ms_test_ir_read(
      "br i1 %c, label %1, label %if.end\n1:\n%2 = sdiv i8 %a, 3\nbr label %if.end\nif.end:\n"
      "ret void\ndead:\nunreachable\n",
      NULL);
  g_autoptr(MsFunction) mir = ms_test_read_body(
      "bb.0 (%ir-block.0):\n  S_CBRANCH_SCC1 %bb.2, implicit $scc\nbb.1 (%ir-block.1):\n  S_NOP 0\n"
      "bb.3 (%ir-block.1):\n  S_NOP 1\nbb.2.if.end:\n  S_ENDPGM 0\n",
      "gfx900");
  g_autoptr(MsStage) stage = ms_check_diff(ir, mir);
  g_assert_cmpint(stage->after->header->language, ==, MS_LANGUAGE_MIR);
  assert_block(stage, 0, "%0");
  assert_block(stage, 1, "%1");
  assert_block(stage, 2, NULL);
  assert_block(stage, 3, "if.end");
  assert_summary(stage, "5 instructions become 4; %1 becomes bb.1; 1 block is removed");

  g_autoptr(GArray) events = ms_trace_instr(&stage, 1, ir->blocks[1]->instrs[0]->id);
  g_autofree char *fate = ms_trace_describe(&g_array_index(events, MsTraceEvent, 1), stage);
  g_assert_cmpstr(fate, ==, "Gives way to the machine code of bb.1.");
}

static void test_no_verdict(void) {
  g_autoptr(MsStage) stage = diff_of("ret i8 1\n", "ret i8 1\n");
  g_autoptr(MsVerdict) verdict = ms_check(stage, NULL);
  g_assert_cmpint(verdict->kind, ==, MS_VERDICT_UNDECIDED);
  g_assert_false(ms_verdict_applies(verdict));
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/ir/diff/numbers-are-no-change", test_numbers_are_no_change);
  g_test_add_func("/ir/diff/changes", test_changes);
  g_test_add_func("/ir/diff/unnamed-blocks", test_unnamed_blocks);
  g_test_add_func("/ir/diff/one-more-value", test_one_more_value);
  g_test_add_func("/ir/diff/selection", test_selection);
  g_test_add_func("/ir/diff/no-verdict", test_no_verdict);
  return g_test_run();
}
