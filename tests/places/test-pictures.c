/* Lines of source in pictures, in searches and in exports, which never hold the source's text. */
#include "scene/query/ms-line-rows.h"
#include "scene/query/ms-navigate.h"

#include "ms-scene-test.h"
#include "ms-test-source.h"

#define SECRET "correct-horse-battery-staple"
#define LOOP(FILE, STEP)                                                                 \
  "bb.0:\n  %0:sreg_32 = S_MOV_B32 0, debug-location !206 ; " FILE ":8:3\n"              \
  "bb.1:\n  %1:sreg_32 = PHI %0, %bb.0, %2, %bb.1, debug-location !206 ; " FILE ":8:3\n" \
  "  %2:sreg_32 = S_ADD_I32 %1, " STEP ", implicit-def $scc, debug-location !20" STEP    \
  " ; d.h:3:1 @[ " FILE ":23:9 ]\n"                                                      \
  "  S_CBRANCH_SCC1 %bb.1, implicit $scc, debug-location !208 ; " FILE ":21:3\n"         \
  "bb.2:\n  S_ENDPGM 0\n"

static MsStage *new_stage(void) {
  return ms_test_stage(LOOP("k/gemm.cl", "1"), LOOP("k/gemm.cl", "2"));
}

static void test_listing(void) {
  g_autoptr(MsStage) stage = new_stage();
  g_autofree char *text =
      ms_test_frame_text(stage, &(MsViewOptions){.form = MS_FORM_LISTING}, MS_MOMENT_FINISHED);
  ms_assert_holds(text, "\n:8\n");
  ms_assert_holds(text, "\n:23\n");
  ms_assert_holds(text, "loop, line 21");
  ms_assert_holds(text, "was 1\n");
  ms_assert_lacks(text, "debug-location");

  g_autofree char *whole =
      ms_test_frame_text(stage, &(MsViewOptions){.show_routine = true}, MS_MOMENT_FINISHED);
  ms_assert_holds(whole, "implicit-def $scc ; d.h:3:1 @[ gemm.cl:23:9 ]");
  ms_assert_lacks(whole, "debug-location");
}

static void test_outline(void) {
  g_autoptr(MsStage) stage = new_stage();
  g_autofree char *text =
      ms_test_frame_text(stage, &(MsViewOptions){.form = MS_FORM_OUTLINE}, MS_MOMENT_FINISHED);
  ms_assert_holds(text, "bb.0\nline 8\n");
  ms_assert_holds(text, "loop, line 21");
}

/* do { if (…) return; … } while (…); */
static void test_loop_that_begins_with_an_exit(void) {
  static const char body[] =
      "bb.0:\n  S_NOP 0\n"
      "bb.1:\n  S_CBRANCH_SCC1 %bb.3, implicit $scc, debug-location !1 ; a.c:4:7\n"
      "bb.2:\n  S_CBRANCH_SCC1 %bb.1, implicit $scc, debug-location !2 ; a.c:9:3\n"
      "bb.3:\n  S_ENDPGM 0\n";
  g_autoptr(MsStage) stage = ms_test_stage(body, body);
  g_autofree char *text =
      ms_test_frame_text(stage, &(MsViewOptions){.form = MS_FORM_LISTING}, MS_MOMENT_FINISHED);
  ms_assert_holds(text, "loop, line 9");
}

static void test_lost_place(void) {
  g_autoptr(MsStage) stage =
      ms_test_stage("bb.0:\n  S_NOP 0, debug-location !7 ; a.c:4:1\n", "bb.0:\n  S_NOP 0\n");
  g_autofree char *text = ms_test_frame_text(stage, NULL, MS_MOMENT_FINISHED);
  ms_assert_holds(text, "was a.c:4:1");
}

/* After an edit of the source, the same number can stand for another line. */
static void test_shifted_lines(void) {
  g_autoptr(MsStage) stage = ms_test_stage("bb.0:\n  S_NOP 0, debug-location !7 ; a.c:4:1\n",
                                           "bb.0:\n  S_NOP 0, debug-location !7 ; a.c:6:1\n");
  g_assert_cmpuint(stage->after->blocks[0]->instrs[0]->loc->line, ==, 6);
  g_assert_cmpuint(ms_counts_size(stage->counts, false), ==, 0);
}

static void test_rows_of_lines(void) {
  static const struct {
    const char *file;
    uint32_t line;
    uint32_t n_rows;
  } cases[] = {{"k/gemm.cl", 8, 2}, {"k/gemm.cl", 23, 1}, {"d.h", 3, 1}, {"k/gemm.cl", 3, 0}};
  g_autoptr(MsStage) stage = new_stage();
  g_autoptr(MsLineRows) index = ms_line_rows_new(stage, MS_VIEW_DIFF);
  g_autoptr(MsScenePlan) plan = ms_scene_plan_new(stage, NULL);
  g_assert_cmpstrv(ms_line_rows_files(index), ((const char *const[]){"k/gemm.cl", "d.h", NULL}));
  g_assert_cmpuint(ms_line_rows_next_line(index, "k/gemm.cl", 9), ==, 21);
  for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autofree char *query = g_strdup_printf("%s:%u", cases[i].file, cases[i].line);
    g_autoptr(GArray) rows = ms_line_rows_find(index, cases[i].file, cases[i].line);
    g_autoptr(GArray) matches = ms_search(plan, MS_VIEW_DIFF, query, NULL);
    g_assert_cmpuint(rows->len, ==, cases[i].n_rows);
    g_assert_cmpuint(matches->len, ==, cases[i].n_rows);
  }
}

static char *write_file(const char *name, const char *text) {
  char *path = g_build_filename(ms_test_folder(), name, NULL);
  g_assert_true(g_file_set_contents(path, text, -1, NULL));
  return path;
}

/* A module whose one line of source is in a file that is none of its business. */
static char *write_prying_module(void) {
  g_autofree char *secret = write_file("private.txt", SECRET "\n" SECRET "\n" SECRET "\n");
  g_autofree char *text = g_strdup_printf(
      "# RUN: llc -mtriple=amdgcn -mcpu=gfx900\n--- |\n  define void @f() { ret void }\n"
      "  !1 = !DIFile(filename: \"%s\", directory: \"\")\n"
      "  !3 = distinct !DISubprogram(name: \"f\", file: !1)\n"
      "  !5 = !DILocation(line: 2, column: 3, scope: !3)\n...\n---\nname: f\nbody: |\n  bb.0:\n"
      "    $vgpr2 = V_MOV_B32_e32 killed $vgpr0, implicit $exec, debug-location !5\n"
      "    $vgpr0 = V_MOV_B32_e32 killed $vgpr1, implicit $exec, debug-location !5\n"
      "    $vgpr1 = V_MOV_B32_e32 killed $vgpr2, implicit $exec, debug-location !5\n"
      "    S_SETPC_B64_return $sgpr30_sgpr31, implicit $vgpr0, implicit $vgpr1\n",
      secret);
  return write_file("prying.mir", text);
}

static void test_exports_hold_no_source(void) {
  static const char *const formats[] = {"svg", "html", "dot", "md"};
  g_autofree char *module = write_prying_module();
  for (size_t i = 0; i < G_N_ELEMENTS(formats); i++) {
    g_autofree char *command = g_strdup_printf(
        "export '%s' -p v-swap-match --all-operands --format %s -o -", module, formats[i]);
    g_auto(MsTestRun) run = ms_test_cli(command, NULL);
    ms_assert_holds(run.out, "private.txt:2");
    ms_assert_lacks(run.out, SECRET);
  }
}

static void test_reports_hold_no_source(void) {
  g_autofree char *module = write_prying_module();
  g_autofree char *report = g_build_filename(ms_test_folder(), "report", NULL);
  g_autofree char *command = g_strdup_printf(
      "review --base v-swap-match@before-liveness-fix --head v-swap-match '%s' -o '%s'", module,
      report);
  g_auto(MsTestRun) run = ms_test_cli(command, NULL);
  g_assert_cmpint(run.status, <=, 1);
  g_auto(MsTestRun) search =
      ms_test_run((const char *const[]){"grep", "-r", SECRET, report, NULL}, NULL, 60);
  g_assert_cmpint(search.status, ==, 1);
  ms_assert_lacks(run.out, SECRET);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/pictures/listing", test_listing);
  g_test_add_func("/pictures/outline", test_outline);
  g_test_add_func("/pictures/loop-that-begins-with-an-exit", test_loop_that_begins_with_an_exit);
  g_test_add_func("/pictures/lost-place", test_lost_place);
  g_test_add_func("/pictures/shifted-lines", test_shifted_lines);
  g_test_add_func("/pictures/rows-of-lines", test_rows_of_lines);
  g_test_add_func("/pictures/exports-hold-no-source", test_exports_hold_no_source);
  g_test_add_func("/pictures/reports-hold-no-source", test_reports_hold_no_source);
  return g_test_run();
}
