/* The check raises no false alarm on what llc 22 makes of the inputs of the parity tests.
 *
 * An alarm counts as true if the default pass, which differs from llc's only where it mends a known
 * defect, gives another result and that one raises none. */
#include "diff/ms-diff.h"
#include "ms-parity.h"
#include "ms-subjects.h"
#include "ms-tally.h"

typedef struct {
  MsSubject subject;
  MsInputSource source; /* NULL for random functions. */
  MsTally tally;
  unsigned false_alarms;
} Case;

static bool is_known_defect(MsSubject subject, MsFunction *function) {
  g_autoptr(MsStage) theirs =
      ms_pass_run(ms_subject_pass(subject, "llvm-22"), function, MS_RECORD_EDITS_ONLY);
  g_autoptr(MsStage) mended =
      ms_pass_run(ms_subject_pass(subject, MS_DEFAULT_REVISION), function, MS_RECORD_EDITS_ONLY);
  g_autoptr(MsVerdict) their_verdict = ms_check(theirs, NULL);
  g_autoptr(MsVerdict) mended_verdict = ms_check(mended, NULL);
  return their_verdict->kind == MS_VERDICT_WRONG && mended_verdict->kind != MS_VERDICT_WRONG;
}

static void check_pair(Case *test, const char *label, MsFunction *before, const MsFunction *after) {
  const char *pass = ms_subject_pass(test->subject, MS_DEFAULT_REVISION).pass->llc_pass;
  g_autoptr(MsStage) stage = ms_diff(before, after, pass, MS_RECORD_EDITS_ONLY);
  g_autoptr(MsVerdict) verdict = ms_check(stage, NULL);
  ms_tally_add(&test->tally, verdict);
  if (verdict->kind == MS_VERDICT_WRONG && is_known_defect(test->subject, before)) {
    g_test_message("true alarm: %s, %s: %s", label, before->name, verdict->summary);
  } else if (verdict->kind != MS_VERDICT_OK) {
    test->false_alarms += verdict->kind == MS_VERDICT_WRONG;
    ms_tally_describe(&test->tally, label, verdict);
  }
}

/* NULL if llc fails. */
static MsModule *run_llc(const MsInput *input, const char *pass) {
  g_autofree char *arguments = g_strdup_printf("%s -run-pass=%s", input->flags, pass);
  g_auto(MsTestRun) run = ms_test_llc(arguments, input->mir, 300);
  return run.status == 0 ? ms_input_open(&(MsInput){input->label, input->flags, run.out}) : NULL;
}

static void check_module(const MsInput *input, void *data) {
  Case *test = data;
  g_autoptr(MsModule) before = ms_input_open(input);
  g_autoptr(MsModule) after =
      run_llc(input, ms_subject_pass(test->subject, MS_DEFAULT_REVISION).pass->llc_pass);
  if (!after)
    g_test_message("llc fails on %s, %s", input->label, input->flags);
  for (size_t i = 0, other; after && i < ms_module_n_functions(before); i++) {
    g_assert_true(ms_module_find_function(after, ms_module_function_name(before, i), &other));
    g_autoptr(MsFunction) old = ms_module_read_function(before, i, NULL);
    g_autoptr(MsFunction) new = ms_module_read_function(after, other, NULL);
    g_assert_true(old && new);
    check_pair(test, input->label, old, new);
  }
}

static void run_case(const void *data) {
  Case test = *(const Case *)data;
  if (!ms_test_need_program("llc-22"))
    return;
  const char *pass = ms_subject_pass(test.subject, MS_DEFAULT_REVISION).pass->llc_pass;
  /* llc shrinks twice, and meets swaps only the second time. */
  bool is_late = test.subject == MS_SUBJECT_SWAP && test.source != ms_inputs_corpus_tests;
  g_autofree char *instance = g_strconcat(pass, is_late ? ",1" : "", NULL);
  if (test.source)
    test.source(instance, check_module, &test);
  else
    ms_subject_modules(test.subject, g_test_thorough() ? 5000 : 50, check_module, &test);
  if (g_test_failed() && test.tally.total == 0)
    return; /* Skipped. */
  ms_tally_finish(&test.tally);
  if (test.false_alarms > 0)
    g_test_fail_printf("%u false alarms", test.false_alarms);
}

int main(int argc, char **argv) {
  static const struct {
    const char *name;
    MsInputSource source;
  } sources[] = {{"corpus-tests", ms_inputs_corpus_tests},
                 {"corpus-ir", ms_inputs_corpus_ir},
                 {"kernels", ms_inputs_kernels},
                 {"libclc", ms_inputs_libclc},
                 {"random", NULL}};
  g_test_init(&argc, &argv, NULL);
  for (MsSubject subject = 0; subject < MS_N_SUBJECTS; subject++) {
    for (size_t i = 0; i < G_N_ELEMENTS(sources); i++) {
      g_autofree char *path =
          g_strdup_printf("/alarms/%s/%s", ms_subject_pass(subject, MS_DEFAULT_REVISION).pass->name,
                          sources[i].name);
      Case test = {subject, sources[i].source};
      g_test_add_data_func_full(path, g_memdup2(&test, sizeof test), run_case, g_free);
    }
  }
  return g_test_run();
}
