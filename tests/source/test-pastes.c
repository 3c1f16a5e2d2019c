/* Machine code as it stands in bug reports, mail and reviews. */
#include "ms-test-source.h"

#include "base/ms-error.h"
#include "timeline/ms-entries.h"

#define ADD "%1:vgpr_32 = V_ADD_U32_e32 1, %0, implicit $exec"
#define SUB "%1:vgpr_32 = V_SUB_U32_e32 1, %0, implicit $exec"
#define END "S_ENDPGM 0, implicit %1"
#define DOCUMENT(margin, instr) \
  margin "---\n" margin "name: f\n" margin "body: |\n" margin "  bb.0:\n" margin "    " instr "\n"

static MsSource *open_paste(const char *text) {
  g_test_message("%s", text);
  g_autoptr(GError) error = NULL;
  MsSource *source = ms_test_source_new("p", text, NULL, &error);
  g_assert_no_error(error);
  if (ms_source_kind(source) != MS_SOURCE_IR)
    g_assert_true(ms_source_load(source, NULL, NULL));
  return source;
}

/* "f: A B > A C; g: D | 1 4-5": each function's opcodes at each moment, and the lines skipped. */
static void assert_opens(const char *text, const char *expected) {
  g_autoptr(MsSource) source = open_paste(text);
  g_autoptr(GString) out = g_string_new(NULL);
  for (size_t f = 0; f < ms_source_n_functions(source); f++) {
    g_string_append_printf(out, "%s%s:", f ? "; " : "", ms_source_function_name(source, f));
    for (size_t e = 0; e < ms_source_n_entries(source, f); e++) {
      g_autoptr(MsFunction) function = ms_source_read_function(source, f, e, NULL);
      g_string_append(out, e ? " >" : "");
      for (uint32_t b = 0; b < function->n_blocks; b++)
        for (uint32_t i = 0; i < function->blocks[b]->n_instrs; i++)
          g_string_append_printf(out, " %s", function->blocks[b]->instrs[i]->opcode);
    }
  }
  g_autofree char *notices = ms_notices_format(ms_source_notices(source));
  g_autoptr(GRegex) notice = g_regex_new("p:([-\\d]*).*\n", 0, 0, NULL);
  g_autofree char *places = g_regex_replace(notice, notices, -1, 0, " \\1", 0, NULL);
  g_string_append_printf(out, "%s%s", *places ? " |" : "", places);
  g_assert_cmpstr(out->str, ==, expected);
}

static void test_one_function(void) {
  static const char *const texts[] = {
      ADD "\n" END,
      "; Here:\r" ADD "\r" END "\r",
      "\xef\xbb\xbf\t" ADD "\r\n\r\n\t" END "\r\n",
      "\xc2\xa0\xc2\xa0\033[1m" ADD "\033[0m\n" END,
      "bb.3 (%ir-block.4):\n; predecessors: %bb.2\n16B\t  " ADD " ; <== here\n32B\t  " END "\n",
      "body: |\n  bb.0:\n    " ADD "   <-- wrong\n    ...\n    " END " // fine\n",
      "> > " ADD "\n> >\n> > " END "\n",
      "```mir\n" ADD "\n" END "\n```\n",
      "%1:vgpr_32 = V_ADD_U32_e32 1, %0,\nimplicit $exec\n" END,
      "+    " ADD "\n+    " END "\n",
      "; GCN: bb.0:\n; GCN-NEXT: {{  $}}\n; GCN-NEXT: [[ADD:%[0-9]+]]:vgpr_32 = V_ADD_U32_e32 1, "
      "$vgpr0, implicit $exec\n; GCN-NOT: S_NOP 0\n; GCN-NEXT: S_ENDPGM 0, implicit [[ADD]]\n",
  };
  for (size_t i = 0; i < G_N_ELEMENTS(texts); i++) {
    assert_opens(texts[i], "pasted: V_ADD_U32_e32 S_ENDPGM");
    g_autoptr(MsSource) source = open_paste(texts[i]);
    g_assert_cmpint(ms_source_kind(source), ==, MS_SOURCE_MIR);
    g_autoptr(MsFunction) function = ms_source_read_function(source, 0, 0, NULL);
    g_assert_cmpstr(ms_target_label(function->target), ==, "amdgcn · wave64");
    const MsInstr *const *instrs = function->blocks[0]->instrs;
    g_assert_cmpuint(instrs[0]->n_operands, ==, 4);
    g_assert_cmpuint(instrs[0]->operands[0].reg, ==, instrs[1]->operands[1].reg);
  }
}

static void test_before_and_after(void) {
  static const char *const cases[][2] = {
      {"It goes from:\n```\n" ADD "\n```\nto:\n```\n" SUB "\n```\n", "pasted: %s | 1 5"},
      {"  " ADD "\n=>\n  " SUB "\n", "pasted: %s | 2"},
      {"; before\n" ADD "\n; after\n" SUB "\n", "pasted: %s"},
      {"bb.1:\n" ADD "\n\nbb.1:\n" SUB "\n", "pasted: %s"},
      {"> " ADD "\n" SUB "\n", "pasted: %s"},
      {"-  " ADD "\n+  " SUB "\n", "pasted: %s"},
      {"diff --git a/a.mir b/a.mir\n--- a/a.mir\n+++ b/a.mir\n@@ -1,4 +1,4 @@\n"
       "     ; CHECK-LABEL: name: f\n-    ; CHECK: " ADD "\n+    ; CHECK: " SUB "\n     " END "\n",
       "f: %s | 8"},
      {"```\n" DOCUMENT("", ADD) "```\n```\n" DOCUMENT("", SUB) "```\n", "f: %s"},
  };
  for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autofree char *expected = g_strdup_printf(cases[i][1], "V_ADD_U32_e32 > V_SUB_U32_e32");
    assert_opens(cases[i][0], expected);
    g_autoptr(MsSource) source = open_paste(cases[i][0]);
    g_autoptr(MsTimeline) timeline = ms_timeline_new(source, 0, NULL, NULL);
    g_assert_cmpuint(ms_timeline_find_interesting(timeline), ==, 1);
  }
}

static void test_unrelated_parts_are_no_change(void) {
  assert_opens("bb.1:\n" ADD "\nand later\nbb.5:\n" END,
               "pasted: V_ADD_U32_e32; pasted#2: S_ENDPGM | 3");
  assert_opens("bb.1:\n" ADD "\nand later\nbb.5:\n" SUB,
               "pasted: V_ADD_U32_e32; pasted#2: V_SUB_U32_e32 | 3");
  assert_opens("DBG_VALUE _, _\nS_BRANCH %bb.0\nbb.0:\nbb.1:\n" END,
               "pasted: DBG_VALUE S_BRANCH S_ENDPGM");
  assert_opens("; CHECK-LABEL: name: f\n; CHECK: " ADD "\n; CHECK-LABEL: name: g\n; CHECK: " SUB,
               "f: V_ADD_U32_e32; g: V_SUB_U32_e32");
}

static void test_no_edge_is_invented(void) {
  g_autoptr(MsSource) source =
      open_paste("bb.1:\n S_NOP 0\nbb.2:\n S_CBRANCH_SCC1 %bb.9, implicit $scc\nbb.7:\n S_NOP 0\n");
  g_autoptr(MsFunction) function = ms_source_read_function(source, 0, 0, NULL);
  g_assert_cmpuint(function->n_blocks, ==, 4);
  g_assert_cmpuint(ms_function_count_edges(function), ==, 2);
}

static void test_target_in_prose(void) {
  g_autoptr(MsSource) source = open_paste("With `llc -mtriple=amdgpu11.00 a.ll` I get\n" ADD "\n");
  g_autoptr(MsFunction) function = ms_source_read_function(source, 0, 0, NULL);
  g_assert_cmpstr(ms_target_label(function->target), ==, "gfx1100 · wave32");
}

static void test_whole_files(void) {
  assert_opens("See:\n```yaml\n" DOCUMENT("", ADD) "```\nThanks,\nA.\n",
               "f: V_ADD_U32_e32 | 1 9-10");
  assert_opens("A wrote:\n" DOCUMENT("> ", ADD) "\nNo idea.\n", "f: V_ADD_U32_e32 | 1 8");
  assert_opens("My test:\n" DOCUMENT("", ADD) "What is wrong?\n", "f: V_ADD_U32_e32 | 1 7");
  assert_opens(DOCUMENT("", "\302\240\033[32m" ADD "\033[0m"), "f: V_ADD_U32_e32");
  assert_opens(DOCUMENT("    ", ADD), "f: V_ADD_U32_e32");
  g_autoptr(MsSource) ir = open_paste("Take\n```llvm\ndefine void @f() {\n  ret void\n}\n```\n");
  g_assert_cmpint(ms_source_kind(ir), ==, MS_SOURCE_IR);

  g_autoptr(MsSource) broken = open_paste("See:\n\n```\n" DOCUMENT("", "%0 = ") "```\n");
  g_autoptr(GError) error = NULL;
  g_assert_null(ms_source_read_function(broken, 0, 0, &error));
  g_assert_cmpuint(ms_error_get_place(error)->line, ==, 8);
}

static void test_skipped_parts_are_named(void) {
  assert_opens(ADD "\n%2:vgpr_32 = COPY %1 %1\n" END "\nS_NOP 0 :: (lo",
               "pasted: V_ADD_U32_e32 S_ENDPGM | 2 4");
  assert_opens("--- |\n  define void @f() {\nentry:\n    ret void\n  }\nname: f\nbody: |\n  "
               "bb.0:\n    RET64\n",
               "f: RET64");
  assert_opens("--- |\n  define void @g() { ret void }\n  name: g\n  body: |\n" DOCUMENT("", ADD),
               "f: V_ADD_U32_e32 | 4");
  assert_opens("; X: COPY %0\n; X-SAME: implicit $exec\n; X: .1:\n; X: RET 0\n",
               "pasted: COPY RET | 2-3");
  assert_opens(DOCUMENT("", ADD) "... S_NOP 0\n", "f: V_ADD_U32_e32 | 6");
  assert_opens("--- |\n  define void @f() { ret void }\n", " | ");
}

static void test_other_text_is_refused(void) {
  static const char *const texts[] = {
      "COPY is wrong here.\nLLVM 22 does it.\nReturn\n",
      "FROM debian\nCOPY a b\nADD . /app\n",
      "$a = Foo::bar();\n$b = 3;\n",
      "%1 = add i32 %0, 1\n",
      "```\nls -l\n```\n",
      "--- a/a.ll\n+++ b/a.ll\n@@ -1 +1 @@\n define void @f() {\n-  ret void\n"};
  for (size_t i = 0; i < G_N_ELEMENTS(texts); i++) {
    g_autoptr(GError) error = NULL;
    g_assert_null(ms_test_source_new("p", texts[i], NULL, &error));
    g_assert_error(error, MS_ERROR, MS_ERROR_WRONG_KIND);
  }
}

static void test_standard_input(void) {
  g_auto(MsTestRun) run = ms_test_cli("run - -p gcn-dpp-combine --mcpu gfx900", "Here:\n" ADD "\n");
  g_assert_cmpint(run.status, ==, 0);
  ms_assert_contains(run.out, "  bb.0:\n    " ADD "\n");
  ms_assert_contains(run.err, "<stdin>:1: warning: ");
  g_auto(MsTestRun) pair = ms_test_cli("diff -", ADD "\nbecomes\n" SUB "\n");
  g_assert_cmpint(pair.status, ==, 1);
  ms_assert_contains(pair.out, "1 changed");
  g_auto(MsTestRun) alone = ms_test_cli("diff -", ADD "\n");
  g_assert_cmpint(alone.status, ==, 2);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/pastes/one-function", test_one_function);
  g_test_add_func("/pastes/before-and-after", test_before_and_after);
  g_test_add_func("/pastes/unrelated-parts-are-no-change", test_unrelated_parts_are_no_change);
  g_test_add_func("/pastes/no-edge-is-invented", test_no_edge_is_invented);
  g_test_add_func("/pastes/target-in-prose", test_target_in_prose);
  g_test_add_func("/pastes/whole-files", test_whole_files);
  g_test_add_func("/pastes/skipped-parts-are-named", test_skipped_parts_are_named);
  g_test_add_func("/pastes/other-text-is-refused", test_other_text_is_refused);
  g_test_add_func("/pastes/standard-input", test_standard_input);
  return g_test_run();
}
