#include "ms-test-source.h"

#include "base/ms-error.h"
#include "target/ms-amdgpu.h"

#define START "# Machine code for function f: IsSSA\nbb.0:\n"
#define DUMP(body) START body "  S_ENDPGM 0\n# End machine code for function f.\n"
#define AFTER(pass) "# *** IR Dump After Title (" pass ") ***:\n"
#define BEFORE(pass) "# *** IR Dump Before Title (" pass ") ***:\n"
#define NOP "  S_NOP 0\n"

static void assert_summary(const char *log, const char *expected) {
  g_autoptr(MsSource) source = ms_test_source_load(log, "no-such-llc", "", NULL);
  g_autofree char *summary = ms_test_source_summary(source, 0);
  g_assert_cmpstr(summary, ==, expected);
}

static void test_who_did_it(void) {
  assert_summary(AFTER("amdgpu-isel") DUMP("") AFTER("a") DUMP("") AFTER("b") DUMP(NOP),
                 "amdgpu-isel +1 -0 ~0\nb +1 -0 ~0\n");
  assert_summary(BEFORE("a") DUMP("") BEFORE("b") DUMP(NOP) BEFORE("c") DUMP(NOP), "a +1 -0 ~0\n");
  assert_summary(BEFORE("a") DUMP("") AFTER("a") DUMP(NOP) BEFORE("z") DUMP("") AFTER("z") DUMP(""),
                 "a +1 -0 ~0\nunknown +0 -1 ~0\n");
  assert_summary(DUMP("") DUMP(NOP), "dump +1 -0 ~0\n");
  assert_summary(AFTER("a") DUMP("") DUMP(NOP) AFTER("b") DUMP(NOP NOP), "b +2 -0 ~0\n");
}

static void test_bad_dumps_stop_nothing(void) {
  assert_summary(AFTER("a") DUMP(NOP) AFTER("b") START NOP, "b !\n");
  assert_summary(AFTER("a") DUMP(NOP) AFTER("b") DUMP("  %0 %1\n") AFTER("c") DUMP(""),
                 "b !\nc +0 -1 ~0\n");
  assert_summary(DUMP("  S_BRANCH %bb.4000000000\n"), "input !\n");
  assert_summary(AFTER("a")
                     DUMP("") "Stack dump:\n2.\tRunning pass 'SI Fold Operands' on function '@f'\n",
                 "si-fold-operands !\n");
}

static void assert_notices(const char *log, const char *summary, const char *start) {
  assert_summary(log, summary);
  g_autoptr(MsSource) source = ms_test_source_load(log, NULL, "", NULL);
  g_autofree char *notices = ms_notices_format(ms_source_notices(source));
  g_assert_cmpuint(ms_notices_count(ms_source_notices(source)), ==, start != NULL);
  if (start)
    ms_assert_contains(notices, start);
}

#define A AFTER("a") DUMP("") /* Five lines. */
#define B_ADDS "b +1 -0 ~0\n"

static void test_says_what_it_skips(void) {
  assert_notices(NOP "# End machine code for function f.\n" A, "",
                 ":1-2: warning: this dump is skipped");
  assert_notices(A AFTER("x") AFTER("b") DUMP(NOP), B_ADDS, ":6: warning: the dump that this line");
  assert_notices(A AFTER("b") START NOP, "b !\n", ":7-9: warning: this dump is skipped");
  assert_notices(A DUMP(NOP), "", ":6-10: warning: this dump is skipped, since no line");
  assert_notices(A "# *** IR Dump After Ti", "", ":6: warning: the line that names");
  assert_notices(AFTER("a") START NOP, "", ":2-4: warning: this dump is not whole");
  assert_notices(A AFTER("b") DUMP("  S_NOP 0,\nimplicit $exec\n"), "b !\n", "lines are wrapped");
  assert_notices("*** IR Dump After X (x) ***\ndefine void @f() {\n}\n" A, "", NULL);
}

static void test_as_logs_reach_people(void) {
  assert_notices(
      A AFTER(
          "b") "#\u00a0Machine\u00a0code for function f: IsSSA\nbb.0:\n\u00a0\u00a0S_NOP\u00a00\n"
               "  S_ENDPGM 0\n# End machine code for function f.\n",
      B_ADDS, NULL);
  assert_notices(A "llc : " AFTER(
                     "b") "At line:1 char:1\n+ llc a.ll\n+ ~~~\n    + CategoryInfo\n \n" DUMP(NOP),
                 B_ADDS, NULL);
  assert_notices(
      A "#7 9.8 *** IR Dump After B (b) on f ***\n#7 10.0 # Machine code for function f: IsSSA\n"
        "#7 99.9 bb.0:\n#7 100.1   S_NOP 0\n#7 100.2   S_ENDPGM 0\n#7 100.2 # End machine code for "
        "function f.\n",
      B_ADDS, NULL);
}

static void assert_timelines(const char *log, size_t count) {
  g_autoptr(MsSource) source = ms_test_source_load(log, NULL, "", NULL);
  g_assert_cmpuint(ms_source_n_functions(source), ==, count);
  g_assert_cmpstr(ms_source_function_name(source, count - 1), ==, count > 1 ? "f#2" : "f");
}

static void test_two_runs(void) {
  assert_timelines(AFTER("amdgpu-isel") DUMP("") AFTER("amdgpu-isel") DUMP(NOP), 2);
  assert_timelines(AFTER("irtranslator") DUMP("") AFTER("amdgpu-isel") DUMP(NOP), 1);
  assert_timelines(A AFTER("b") DUMP(NOP) A, 2);
  assert_timelines(A AFTER("a") DUMP(NOP), 1);
#define FROM_NOTHING    \
  BEFORE("amdgpu-isel") \
  "# Machine code for function f: IsSSA\n# End machine code for function f.\n" BEFORE("b") DUMP("")
  assert_timelines(FROM_NOTHING FROM_NOTHING, 2);
  assert_summary(FROM_NOTHING FROM_NOTHING, "amdgpu-isel +1 -0 ~0\n");
  assert_timelines(A "$ llc -print-after=a b.ll\n" AFTER("a") DUMP(NOP), 2);
  assert_timelines(BEFORE("a") DUMP("") "$ llc -print-after=a b.ll\n" AFTER("a") DUMP(NOP), 1);

  g_autoptr(MsSource) source = ms_test_source_load(
      "llc -mcpu=gfx900 -print-after=a\n" A "Stack dump:\n2.\tRunning pass 'P' on function '@f'\n"
      "llc -mcpu=gfx1100 -print-after=a\n" A,
      NULL, "", NULL);
  g_assert_cmpint(ms_source_entry(source, 0, 1).failure_kind, ==, MS_FAILURE_ENDED);
  g_assert_cmpuint(ms_source_n_entries(source, 1), ==, 1);
  g_autoptr(MsFunction) second = ms_source_read_function(source, 1, 0, NULL);
  g_assert_cmpstr(ms_target_spec(second->target)->cpu, ==, "gfx1100");
}

static void test_slot_names(void) {
  const char *const names[] = {"new::Tuple{Int64, Int64}",
                               "a b",
                               "f(1, 2)",
                               "a\"b",
                               "a;b",
                               "x{",
                               "a)",
                               "(a",
                               "ä",
                               "a\nb",
                               "a, b",
                               "/*"};
  for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
    g_autofree char *log = g_strdup_printf(
        DUMP(
            NOP
            "  MOV32mi %%stack.0.%s, 1, $noreg, 0, $noreg, 7 :: (store (s32) into %%stack.0.%s)\n"),
        names[i], names[i]);
    g_autoptr(MsSource) source = ms_test_source_load(log, NULL, "", NULL);
    g_assert_cmpstr(ms_source_entry(source, 0, 0).failure, ==, NULL);
    g_autoptr(MsFunction) function = ms_source_read_function(source, 0, 0, NULL);
    g_assert_cmpuint(function->blocks[0]->n_instrs, ==, 3);
    g_assert_cmpuint(function->blocks[0]->instrs[1]->n_operands, ==, 6);
  }
}

static void test_log_without_code(void) {
  g_autoptr(GError) error = NULL;
  ms_source_unref(
      ms_test_source_load("*** IR Dump After X (x) ***\ndeclare void @f()\n", NULL, "", &error));
  g_assert_error(error, MS_ERROR, MS_ERROR_WRONG_KIND);
}

static MsFunction *read_first(const char *log) {
  g_autoptr(MsSource) source = ms_test_source_load(log, NULL, "", NULL);
  return ms_source_read_function(source, 0, 0, NULL);
}

static void test_target(void) {
  g_autoptr(MsFunction) wave32 = read_first(DUMP("  $exec_lo = S_MOV_B32 -1\n"));
  g_assert_true(ms_arch_is_amdgpu(ms_target_arch(wave32->target)));
  g_assert_cmpuint(ms_amdgpu_wave_size(wave32->target), ==, 32);

  g_autoptr(MsFunction) commanded =
      read_first("$ build/bin/llc -mtriple=amdgcn -mcpu=gfx90a a.ll\n" DUMP(""));
  g_assert_cmpstr(ms_target_spec(commanded->target)->cpu, ==, "gfx90a");

  g_autoptr(MsFunction) described =
      read_first("*** IR Dump After X (x) ***\ndefine amdgpu_ps void @f() #0 {\n}\n"
                 "attributes #0 = { strictfp \"target-cpu\"=\"gfx1100\" }\n" DUMP(""));
  g_assert_cmpstr(ms_target_spec(described->target)->cpu, ==, "gfx1100");
  g_assert_cmpstr(described->header->calling_convention, ==, "amdgpu_ps");
  g_assert_true(described->header->strictfp);
}

static void test_rejection_is_placed(void) {
  g_autoptr(MsSource) source = ms_test_source_load(
      AFTER("a") DUMP("") AFTER("a") DUMP(NOP "  S_NOP 1\n") "# After Title\n" DUMP(
          NOP "  S_NOP 1\n") "*** Bad machine code: Too idle ***\n- function:    f\n- basic block: "
                             "%bb.0 (0x1)\n- instruction: 32B\tS_NOP 1\n",
      NULL, "", NULL);
  g_assert_cmpuint(ms_source_n_entries(source, 0), ==, 2);
  g_assert_cmpint(ms_source_entry(source, 0, 1).failure_kind, ==, MS_FAILURE_REJECTED);
  g_autoptr(MsStage) stage = ms_source_stage(source, 0, 1, NULL);
  g_assert_cmpuint(stage->n_findings, ==, 1);
  g_assert_cmpstr(stage->findings[0].message, ==, "Too idle");
  g_assert_cmpuint(stage->findings[0].instr, ==, stage->after->blocks[0]->instrs[1]->id);
}

static void *load(void *source) {
  g_assert_true(ms_source_load(source, NULL, NULL));
  return NULL;
}

/* The log is longer than what is read when it is opened. */
static void test_read_while_it_streams(void) {
  g_autoptr(GString) log = g_string_new(NULL);
  for (int i = 0; i < 10000; i++)
    g_string_append_printf(log,
                           AFTER("a") "# Machine code for function f%d: IsSSA\nbb.0:\n  S_NOP "
                                      "%d\n# End machine code for function f.\n",
                           i % 100, i);
  g_autofree char *path = g_build_filename(ms_test_folder(), "log", NULL);
  g_assert_true(g_file_set_contents_full(path, log->str, (gssize)log->len,
                                         G_FILE_SET_CONTENTS_CONSISTENT, 0600, NULL));

  g_autoptr(MsSource) source = ms_source_open(path, NULL, NULL);
  GThread *thread = g_thread_new("load", load, source);
  for (bool is_last = false; !is_last;) {
    is_last = ms_source_progress(source).state != MS_SOURCE_LOADING;
    if (ms_source_n_functions(source) == 0)
      continue;
    size_t function = (size_t)g_test_rand_int_range(0, (int)ms_source_n_functions(source));
    size_t entry = ms_source_n_entries(source, function) - 1;
    g_autoptr(MsStage) stage = ms_source_stage(source, function, entry, NULL);
    g_assert_cmpint(stage->after->blocks[0]->instrs[0]->operands[0].imm, ==,
                    entry * 100 + function);
    g_assert_cmpuint(ms_source_entry(source, function, entry).instance, ==, entry);
  }
  g_thread_join(thread);
  g_assert_cmpuint(ms_source_n_entries(source, 99), ==, 100);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/logs/who-did-it", test_who_did_it);
  g_test_add_func("/logs/bad-dumps-stop-nothing", test_bad_dumps_stop_nothing);
  g_test_add_func("/logs/log-of-without-code", test_log_without_code);
  g_test_add_func("/logs/says-what-it-skips", test_says_what_it_skips);
  g_test_add_func("/logs/as-logs-reach-people", test_as_logs_reach_people);
  g_test_add_func("/logs/two-runs", test_two_runs);
  g_test_add_func("/logs/slot-names", test_slot_names);
  g_test_add_func("/logs/target", test_target);
  g_test_add_func("/logs/rejection-is-placed", test_rejection_is_placed);
  g_test_add_func("/logs/read-while-it-streams", test_read_while_it_streams);
  return g_test_run();
}
