/* LLVM IR in the logs of opt and llc. A log of whole modules is the oracle for every other form. */
#include "ms-test-ir.h"

#include "diff/ms-diff.h"
#include "mir/debug/ms-debug-loc.h"

#define AFTER(pass) "; *** IR Dump After " pass " on f ***\n"
#define FUNCTION(body) "define void @f() {\n" body "  ret void\n}\n"
#define CALL "  call void @g()\n"

static MsSource *load(const char *log, bool whole_compile) {
  g_autoptr(GError) error = NULL;
  MsSource *source =
      ms_test_source_new("input", log, &(MsSourceOptions){.whole_compile = whole_compile}, &error);
  g_assert_no_error(error);
  ms_source_load(source, NULL, &error);
  g_assert_no_error(error);
  return source;
}

static void assert_summary(const char *log, bool whole_compile, const char *expected) {
  g_autoptr(MsSource) source = load(log, whole_compile);
  g_autofree char *summary = ms_test_source_summary(source, 0);
  g_assert_cmpstr(summary, ==, expected);
  ms_test_ir_walk(source);
}

static void test_only_if_asked(void) {
  const char *of_ir = AFTER("SROAPass") FUNCTION("") AFTER("GVNPass") FUNCTION(CALL);
  assert_summary(of_ir, false, "gvn +1 -0 ~0\n");
  g_autofree char *of_both = g_strconcat(
      of_ir, "# *** IR Dump After X (amdgpu-isel) ***:\n# Machine code for function f: IsSSA\n",
      "bb.0 (%ir-block.0):\n  S_ENDPGM 0\n# End machine code for function f.\n",
      "*** IR Dump After Machine Outliner (machine-outliner) ***\n" FUNCTION(CALL), NULL);
  assert_summary(of_both, false, "amdgpu-isel +1 -0 ~0\n");
  assert_summary(of_both, true, "gvn +1 -0 ~0\namdgpu-isel +1 -0 ~0\n");
}

static void test_damage(void) {
  assert_summary(AFTER("A") FUNCTION(CALL) AFTER("B") "define void @f() {\n" CALL, true, "B !\n");
  assert_summary(AFTER("A") FUNCTION(CALL) AFTER("B") FUNCTION("  store i8 0,\nptr null\n")
                     AFTER("C") FUNCTION(""),
                 true, "B !\nC +0 -1 ~0\n");
  assert_summary(AFTER("A") FUNCTION(CALL) AFTER("B")
                     FUNCTION("") "; ModuleID = 'output'\n" FUNCTION(CALL CALL),
                 true, "B +0 -1 ~0\n");
}

static void test_runs(void) {
  g_autoptr(MsSource) source = load(
      "*** IR Dump At Start ***\n" FUNCTION("") "*** IR Dump At Start ***\n" FUNCTION(CALL), true);
  g_assert_cmpstr(ms_source_function_name(source, 1), ==, "f#2");
}

#define LOOP(hoisted, inside, next)        \
  "entry:\n" hoisted "  br label %loop\n", \
      "loop:\n" inside "  br i1 %c, label %loop, label %exit\n", "exit:\n  br label %" next "\n"

static char *log_of_loop(const char *entry, const char *loop, const char *exit, const char *rest) {
  return g_strconcat(
      AFTER("LCSSAPass") "define i8 @f(i1 %c) {\n"
                         "entry:\n  br label %loop\nloop:\n  %0 = sub i8 1, 1\n"
                         "  br i1 %c, label %loop, label %exit\nexit:\n  br label %1\n1:\n"
                         "  %2 = add i8 1, 2\n  ret i8 %2\n}\n"
                         "; *** IR Dump After LICMPass on loop %loop in function f ***\n\n; "
                         "Preheader:\n",
      entry, "; Loop:\n", loop, "; Exit blocks\n", exit, exit, rest, NULL);
}

static void test_loops(void) {
  g_autofree char *fits =
      log_of_loop(LOOP("  %0 = freeze i8 0\n  %1 = sub i8 1, 1\n", "", "2"), "");
  assert_summary(fits, true, "licm +1 -0 ~0\n");
  /* The numbers show that something came to be outside the loop too. */
  g_autofree char *last = log_of_loop(LOOP("", "  %0 = sub i8 1, 1\n", "2"), "");
  assert_summary(last, true, "licm !\n");
  g_autofree char *shared =
      log_of_loop(LOOP("", "  %0 = sub i8 1, 1\n", "2"),
                  AFTER("GVNPass") "define i8 @f(i1 %c) {\nentry:\n  ret i8 3\n}\n");
  g_autoptr(MsSource) source = load(shared, true);
  size_t function;
  size_t entry = ms_test_source_entry(source, "f", "licm", &function);
  g_assert_cmpstr(ms_source_entry(source, function, entry).pass, ==, "licm+gvn");
}

/* Real logs. */

static char *log_of(const char *tool, const char *options) {
  g_autofree char *program = ms_test_source_read(ms_test_program());
  g_autofree char *command = g_strjoin(" ", tool, "-o /dev/null", options, NULL);
  return ms_test_ir_tool(command, program);
}

static bool same_code(MsSource *a, size_t of_a, size_t entry_a, MsSource *b, size_t of_b,
                      size_t entry_b) {
  g_autoptr(MsFunction) first = ms_source_read_function(a, of_a, entry_a, NULL);
  g_autoptr(MsFunction) second = ms_source_read_function(b, of_b, entry_b, NULL);
  g_autoptr(MsStage) gap = ms_diff(first, second, NULL, MS_RECORD_EDITS_ONLY);
  return !ms_stage_changes(gap);
}

/* Each result that the log gives is one that the oracle has, in order, after a pass of that name.
 * Returns how many they are. */
static uint32_t assert_results_are_true(MsSource *source, MsSource *oracle) {
  uint32_t count = 0;
  for (size_t f = 0, of_oracle; f < ms_source_n_functions(source); f++) {
    g_assert_true(ms_source_find_function(oracle, ms_source_function_name(source, f), &of_oracle));
    for (size_t e = 1, known = 0; e < ms_source_n_entries(source, f); e++) {
      MsSourceEntry entry = ms_source_entry(source, f, e);
      g_assert_cmpstr(entry.failure, ==, NULL);
      if (!entry.changed)
        continue;
      for (;; known++) {
        if (known == ms_source_n_entries(oracle, of_oracle))
          g_error("%s never left %s like this", entry.pass, ms_source_function_name(source, f));
        const char *pass = ms_source_entry(oracle, of_oracle, known).pass;
        if (pass && strstr(entry.pass, pass) && same_code(source, f, e, oracle, of_oracle, known))
          break;
      }
      count++;
    }
  }
  return count;
}

static void test_forms_of_opt(const void *tool) {
  static const char *const forms[] = {"-print-after-all",
                                      "-print-before-all",
                                      "-print-before-all -print-after-all",
                                      "-print-changed",
                                      "-print-changed=quiet",
                                      "-print-changed=diff",
                                      "-print-changed=cdiff",
                                      "-print-changed=quiet -print-module-scope"};
  if (!ms_test_need_program(tool))
    return;
  g_autofree char *whole =
      log_of(tool, "-passes=function(reg2mem),default<O2> -print-after-all -print-module-scope");
  g_autoptr(MsSource) oracle = load(whole, true);
  for (size_t i = 0; i < G_N_ELEMENTS(forms); i++) {
    g_autofree char *options =
        g_strconcat("-passes=function(reg2mem),default<O2> ", forms[i], NULL);
    g_autofree char *log = log_of(tool, options);
    g_autoptr(MsSource) source = load(log, true);
    g_test_message("%s", forms[i]);
    g_assert_cmpuint(ms_source_n_functions(source), ==, 2);
    g_assert_cmpuint(ms_notices_count(ms_source_notices(source)), ==, 0);
    g_assert_cmpuint(assert_results_are_true(source, oracle), >, 10);
    ms_test_ir_walk(source);
  }
}

static void test_as_people_save_it(void) {
  static const char *const line_ends[] = {"\r\n", "  \n\n", "\n> ", "\n    ",
                                          "\n2027-01-02T10:00:00Z "};
  if (!ms_test_need_program("opt-22"))
    return;
  g_autofree char *log =
      log_of("opt-22", "-passes=function(reg2mem),default<O1> -print-changed=quiet");
  g_autoptr(MsSource) clean = load(log, true);
  g_autofree char *expected = ms_test_source_summary(clean, 0);
  for (size_t i = 0; i < G_N_ELEMENTS(line_ends); i++) {
    g_autoptr(GString) saved = g_string_new("\xef\xbb\xbf"
                                            "It goes wrong here:\n");
    g_string_replace(g_string_append(saved, log), "\n", line_ends[i], 0);
    assert_summary(saved->str, true, expected);
  }
}

/* Only the first dump has metadata. */
static void test_places_are_inherited(void) {
  if (!ms_test_need_program("opt-22"))
    return;
  g_autofree char *log = log_of("opt-22", "-passes=reg2mem,sroa -print-changed");
  g_autofree char *whole =
      log_of("opt-22", "-passes=reg2mem,sroa -print-changed -print-module-scope");
  g_autoptr(MsSource) source = load(log, true);
  g_autoptr(MsSource) oracle = load(whole, true);
  size_t f;
  size_t entry = ms_test_source_entry(source, "weigh", "sroa", &f);
  g_autoptr(MsFunction) ours = ms_source_read_function(source, f, entry, NULL);
  g_autoptr(MsFunction) theirs = ms_source_read_function(oracle, f, entry, NULL);
  uint32_t n_known = 0;
  for (uint32_t b = 0; b < ours->n_blocks; b++)
    for (uint32_t i = 0; i < ours->blocks[b]->n_instrs; i++) {
      const MsDebugLoc *loc = ours->blocks[b]->instrs[i]->loc;
      g_assert_true(!loc || ms_debug_loc_equal(loc, theirs->blocks[b]->instrs[i]->loc));
      n_known += loc != NULL;
    }
  g_assert_cmpuint(n_known, >, 20);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/ir/logs/only-if-asked", test_only_if_asked);
  g_test_add_func("/ir/logs/damage", test_damage);
  g_test_add_func("/ir/logs/runs", test_runs);
  g_test_add_func("/ir/logs/loops", test_loops);
  g_test_add_data_func("/ir/logs/forms-of-opt-22", "opt-22", test_forms_of_opt);
  g_test_add_data_func("/ir/logs/forms-of-opt-16", "opt-16", test_forms_of_opt);
  g_test_add_func("/ir/logs/as-people-save-it", test_as_people_save_it);
  g_test_add_func("/ir/logs/places-are-inherited", test_places_are_inherited);
  return g_test_run();
}
