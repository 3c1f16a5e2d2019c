/* An llc that crashes, hangs, floods or objects: real ones on inputs that they fail on, and
 * scripts.
 */
#include "ms-test-source.h"

#include "base/ms-error.h"
#include "source/compile/ms-source-verify.h"
#include "timeline/ms-explanation.h"

#define GFX900 "-mtriple=amdgcn -mcpu=gfx900 "
#define FRACT \
  "    $vgpr0_vgpr1 = V_FRACT_F64_e32 undef $vgpr0_vgpr1, implicit $mode, implicit $exec\n"
#define INTERP                                                                                    \
  "    $vgpr1 = V_INTERP_P1LL_F16 0, undef $vgpr0, 2, 1, 0, 0, 0, implicit $mode, implicit $m0, " \
  "implicit $exec\n"
#define FUNCTION "---\nname: f\nbody: |\n  bb.0:\n"
#define END "    S_ENDPGM 0\n"

static void assert_last_entry(MsSource *source, const char *function, const char *pass,
                              const char *words) {
  size_t index = 0;
  size_t entry = ms_test_source_entry(source, function, pass, &index);
  g_assert_cmpuint(entry + 1, ==, ms_source_n_entries(source, index));
  ms_assert_contains(ms_source_entry(source, index, entry).failure, words);
  g_autoptr(MsStage) stage = ms_source_stage(source, index, entry, NULL);
  g_assert_cmpuint(stage->n_edits, ==, 0);
}

static void test_crash(void) {
  if (!ms_test_need_program("llc-22"))
    return;
  g_autoptr(GError) error = NULL;
  g_autoptr(MsSource) source =
      ms_test_source_load("define void @fine() { ret void }\ndefine i32 @bad() {\n %id = call i32 "
                          "@llvm.amdgcn.workitem.id.x()\n ret i32 %id\n}\n",
                          "llc-22", "-mtriple=x86_64", &error);
  g_assert_error(error, MS_ERROR, MS_ERROR_CHILD);
  g_assert_cmpint(ms_source_progress(source).state, ==, MS_SOURCE_FAILED);
  g_assert_cmpuint(ms_source_n_entries(source, 0), >, 50);
  assert_last_entry(source, "bad", "x86-isel", "Cannot select");
}

static void test_hang(void) {
  if (!ms_test_need_program("llc-22"))
    return;
  const char *const arguments[] = {"-mtriple=amdgcn", "-mcpu=gfx900",
                                   "-run-pass=machine-cp,si-mode-register", NULL};
  MsSourceOptions options = {
      .llc = "llc-22", .llc_args = arguments, .run_llc = true, .silence_seconds = 5};
  g_autoptr(MsSource) source = ms_test_source_new(
      "a",
      FUNCTION
      "    S_BRANCH %bb.1\n  bb.1:\n    S_CBRANCH_VCCZ %bb.0, implicit undef $vcc\n  bb.2:\n" FRACT
          END,
      &options, NULL);
  g_assert_false(ms_source_load(source, NULL, NULL));
  assert_last_entry(source, "f", "si-mode-register", "hung");
}

static void test_bad_input(void) {
  if (!ms_test_need_program("llc-22"))
    return;
  const char *const inputs[] = {"define void @f() {\n\n  ret nothing\n}\n",
                                "name: f\nbody: |\n  nothing\n"};
  for (size_t i = 0; i < G_N_ELEMENTS(inputs); i++) {
    g_autoptr(GError) error = NULL;
    ms_source_unref(ms_test_source_load(inputs[i], "llc-22", "-mtriple=x86_64", &error));
    g_assert_error(error, MS_ERROR, MS_ERROR_CHILD);
    g_assert_cmpuint(ms_error_get_place(error)->line, ==, 3);
    ms_assert_contains(error->message, "llc-22 cannot read this: ");
  }
  g_autoptr(GError) error = NULL;
  ms_source_unref(
      ms_test_source_load("define void @f() { ret void }\n", "llc-22", "-no-such-option", &error));
  ms_assert_contains(error->message, "-no-such-option");
}

static void test_late_mir(void) {
  if (!ms_test_need_program("llc-22"))
    return;
  g_autoptr(GError) error = NULL;
  ms_source_unref(ms_test_source_load("name: f\ntracksRegLiveness: true\nbody: |\n  bb.0:\n"
                                      "    %0:gr32 = MOV32ri 1\n    %0:gr32 = MOV32ri 2\n"
                                      "    $eax = COPY %0\n    RET64 $eax\n",
                                      "llc-22", "-mtriple=x86_64", &error));
  g_assert_error(error, MS_ERROR, MS_ERROR_CHILD);
  ms_assert_contains(error->message, "-start-after");
}

/* A script that prints one dump and then does `rest`. */
static char *write_llc(const char *rest) {
  char *path = g_build_filename(ms_test_folder(), "llc", NULL);
  g_autofree char *script =
      g_strconcat("#!/bin/sh\n[ \"$1\" = --version ] && exit\nexec >&2\n"
                  "printf '*** IR Dump After A (a) on f ***\\n# Machine code for function "
                  "f:\\nbb.0:\\n# End machine code for function f.\\n'\n",
                  rest, "\n", NULL);
  g_assert_true(
      g_file_set_contents_full(path, script, -1, G_FILE_SET_CONTENTS_CONSISTENT, 0700, NULL));
  return path;
}

static void test_scripts(void) {
  const char *const cases[][2] = {{"kill -KILL $$", "killed from outside"},
                                  {"cat /dev/zero", "flooded"}};
  for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autofree char *llc = write_llc(cases[i][0]);
    g_autoptr(GError) error = NULL;
    g_autoptr(MsSource) source =
        ms_test_source_load("define void @f() { ret void }\n", llc, "", &error);
    assert_last_entry(source, "f", MS_PASS_UNKNOWN, cases[i][1]);
  }
  g_autofree char *llc =
      write_llc("yes '*** IR Dump After B (b) on f omitted because no change ***'");
  g_autoptr(GError) error = NULL;
  ms_source_unref(ms_test_source_load("define void @f() { ret void }\n", llc, "", &error));
  ms_assert_contains(error->message, "number of passes");
}

static void test_temporary_folder(void) {
  g_autofree char *llc = write_llc("yes | head -c 9000000");
  g_autofree char *cli = g_test_build_filename(G_TEST_BUILT, "..", "app", "mirscope-cli", NULL);
  const char *argv[] = {"env", "TMPDIR=/dev/full", cli, "pipeline", "-", "--llc", llc, NULL};
  g_auto(MsTestRun) run = ms_test_run(argv, "define void @f() { ret void }\n", 60);
  g_assert_cmpint(run.status, ==, 2);
  ms_assert_contains(run.err, "temporary folder /dev/full");
  g_assert_null(strstr(run.err, "flooded"));
}

typedef struct {
  MsSource *source;
  GCancellable *cancellable;
} Watcher;

static void *cancel_after_first_function(void *data) {
  const Watcher *watcher = data;
  while (ms_source_n_functions(watcher->source) == 0)
    g_usleep(1000);
  g_cancellable_cancel(watcher->cancellable);
  return NULL;
}

static void test_cancel(void) {
  g_autofree char *llc = write_llc("sleep 100");
  g_autoptr(MsSource) source = ms_test_source_new("a", "define void @f() { ret void }\n",
                                                  &(MsSourceOptions){.llc = llc}, NULL);
  g_autoptr(GCancellable) cancellable = g_cancellable_new();
  Watcher watcher = {source, cancellable};
  GThread *thread = g_thread_new("watcher", cancel_after_first_function, &watcher);
  g_autoptr(GError) error = NULL;
  ms_source_load(source, cancellable, &error);
  g_thread_join(thread);
  g_assert_error(error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
  g_assert_cmpint(ms_source_progress(source).state, ==, MS_SOURCE_CANCELLED);
  assert_last_entry(source, "f", MS_PASS_UNKNOWN, "cancelled");
}

static void test_verifier(void) {
  if (!ms_test_need_program("llc-22"))
    return;
  const char *mir =
      "---\nname: f\ntracksRegLiveness: true\nbody: |\n  bb.0:\n    liveins: $vgpr0, $vgpr2_vgpr3\n"
      "    %0:vgpr_32 = COPY $vgpr0\n    %1:vreg_64 = COPY $vgpr2_vgpr3\n    %2:vgpr_32 = "
      "IMPLICIT_DEF\n"
      "    %3:vgpr_32 = V_MOV_B32_dpp %2, %0, 1, 15, 15, 1, implicit $exec\n"
      "    %4:vreg_64 = V_LSHLREV_B64_e64 %3, %1, implicit $exec\n    S_ENDPGM 0, implicit %4\n";
  MsVerification result;
  g_autoptr(MsSource) fine =
      ms_test_source_load(mir, "llc-22", "-mcpu=gfx1100 -run-pass=machine-cse", NULL);
  g_assert_true(ms_source_verify(fine, &result, NULL, NULL));
  g_assert_false(result.failed);

  g_autoptr(MsSource) source = ms_test_source_load(
      mir, "llc-22", "-mcpu=gfx1100 -run-pass=machine-cse,gcn-dpp-combine,machine-cse", NULL);
  g_assert_true(ms_source_verify(source, &result, NULL, NULL));
  g_assert_true(result.failed);
  g_assert_cmpstr(ms_source_entry(source, 0, result.entry).pass, ==, "gcn-dpp-combine");
  g_autoptr(MsStage) stage = ms_source_stage(source, 0, result.entry, NULL);
  const MsBlock *block = stage->after->blocks[0];
  g_assert_cmpuint(stage->n_findings, >, 0);
  g_assert_cmpuint(stage->findings[0].instr, ==, block->instrs[block->n_instrs - 2]->id);
}

static void assert_explains(const char *llc_pass, const char *mir, bool agrees, const char *words) {
  g_autofree char *arguments = g_strconcat(GFX900 "-run-pass=", llc_pass, NULL);
  g_autoptr(MsSource) source = ms_test_source_load(mir, "llc-22", arguments, NULL);
  MsSourceEntry entry = ms_source_entry(source, 0, 1);
  g_assert_nonnull(ms_source_entry_built_in(&entry));
  g_autoptr(MsTimeline) timeline = ms_timeline_new(source, 0, NULL, NULL);
  g_auto(MsExplanation) explanation = {0};
  g_assert_true(ms_timeline_explain(timeline, 1, &explanation, NULL));
  g_assert_cmpuint(explanation.stage->n_steps, >, 0);
  g_assert_cmpint(explanation.agrees, ==, agrees);
  ms_assert_contains(explanation.verdict, words);
}

static void test_explain(void) {
  if (!ms_test_need_program("llc-22"))
    return;
  assert_explains("gcn-dpp-combine",
                  FUNCTION "    %0:vgpr_32 = COPY $vgpr0\n    %1:vgpr_32 = IMPLICIT_DEF\n"
                           "    %2:vgpr_32 = V_MOV_B32_dpp %1, %0, 1, 15, 15, 1, implicit $exec\n"
                           "    %3:vgpr_32 = V_ADD_U32_e32 %2, %0, implicit $exec\n" END,
                  true, "same result");
  assert_explains("si-mode-register", FUNCTION INTERP FRACT END, true, "same result");
  assert_explains("si-mode-register",
                  FUNCTION "    successors: %bb.1, %bb.2\n" INTERP
                           "    S_CBRANCH_VCCZ %bb.2, implicit undef $vcc\n  bb.1:\n" FRACT
                           "  bb.2:\n" FRACT END,
                  false, "llvm-22");
}

#define PHI_DUMP(pass, incoming)                                                       \
  "# *** IR Dump After P (" pass ") ***:\n# Machine code for function f: IsSSA\n\n"    \
  "bb.0:\n  successors: %bb.1, %bb.2\n  %0:sreg_32 = S_MOV_B32 0\n"                    \
  "  S_CBRANCH_VCCZ %bb.2, implicit undef $vcc\n\n"                                    \
  "bb.1:\n  successors: %bb.2\n  %1:sreg_32 = S_MOV_B32 1\n\n"                         \
  "bb.2:\n  %2:sreg_32 = PHI " incoming "\n  S_ENDPGM 0, implicit %0, implicit %2\n\n" \
  "# End machine code for function f.\n\n"

static bool agrees_with_log(const char *result) {
  g_autofree char *log = g_strconcat(PHI_DUMP("amdgpu-isel", "%0, %bb.0, %1, %bb.1"), result, NULL);
  g_autoptr(MsSource) source = ms_test_source_load(log, NULL, "", NULL);
  MsSourceEntry entry = ms_source_entry(source, 0, 1);
  g_assert_nonnull(ms_source_entry_built_in(&entry));
  g_autoptr(MsTimeline) timeline = ms_timeline_new(source, 0, NULL, NULL);
  g_auto(MsExplanation) explanation = {0};
  g_assert_true(ms_timeline_explain(timeline, 1, &explanation, NULL));
  return explanation.agrees;
}

static void test_explain_ignores_phi_order(void) {
  g_assert_true(agrees_with_log(PHI_DUMP("si-i1-copies", "%1, %bb.1, %0, %bb.0")));
  g_assert_false(agrees_with_log(PHI_DUMP("si-i1-copies", "%0, %bb.1, %1, %bb.0")));
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/failures/crash", test_crash);
  g_test_add_func("/failures/hang", test_hang);
  g_test_add_func("/failures/bad-input", test_bad_input);
  g_test_add_func("/failures/late-mir", test_late_mir);
  g_test_add_func("/failures/scripts", test_scripts);
  g_test_add_func("/failures/temporary-folder", test_temporary_folder);
  g_test_add_func("/failures/cancel", test_cancel);
  g_test_add_func("/failures/verifier", test_verifier);

  g_test_add_func("/failures/explain", test_explain);
  g_test_add_func("/failures/explain-ignores-phi-order", test_explain_ignores_phi_order);
  return g_test_run();
}
