#include "ms-parity.h"

#include "mir/ms-printer.h"

#include <string.h>

enum {
  LLC_SECONDS = 300,
  MAX_DESCRIBED = 3
};

/* An input, read and run through the built-in pass. */
typedef struct {
  const MsInput *input;
  MsPassChoice choice;
  MsArena *arena; /* Owns every function and stage, and the arrays of them. */
  GString *prologue;
  GPtrArray *before;
  GPtrArray *after;
  GPtrArray *stages;
} Trial;

/* With an entry for each function, which is NULL where there is no result. */
static GPtrArray *owned_array(const Trial *trial, guint count) {
  GPtrArray *array = g_ptr_array_new();
  g_ptr_array_set_size(array, (int)count);
  ms_arena_own(trial->arena, array, (GDestroyNotify)g_ptr_array_unref);
  return array;
}

static MsFunction *read_function(const Trial *trial, const MsModule *module, size_t index) {
  g_autoptr(GError) error = NULL;
  MsFunction *function = ms_module_read_function(module, index, &error);
  g_assert_no_error(error);
  ms_arena_own(trial->arena, function, (GDestroyNotify)ms_function_unref);
  return function;
}

static MsStage *run_pass(const Trial *trial, MsFunction *function) {
  MsStage *stage = ms_pass_run(trial->choice, function, MS_RECORD_STEPS);
  ms_test_assert_replays(stage);
  ms_arena_own(trial->arena, stage, (GDestroyNotify)ms_stage_unref);
  return stage;
}

static Trial trial_new(const char *pass, const MsInput *input) {
  g_autoptr(MsModule) module = ms_input_open(input);
  guint count = ms_module_n_functions(module);
  Trial trial = {.input = input, .arena = ms_arena_new(), .prologue = g_string_new(NULL)};
  g_assert_true(ms_pass_choice_parse(pass, &trial.choice, NULL));
  ms_module_print_prologue(module, trial.prologue);
  trial.before = owned_array(&trial, count);
  trial.after = owned_array(&trial, count);
  trial.stages = owned_array(&trial, count);
  for (guint i = 0; i < count; i++) {
    trial.before->pdata[i] = read_function(&trial, module, i);
    MsStage *stage = run_pass(&trial, trial.before->pdata[i]);
    trial.stages->pdata[i] = stage;
    trial.after->pdata[i] = stage->after;
  }
  return trial;
}

static void trial_clear(Trial *trial) {
  g_string_free(trial->prologue, true);
  ms_arena_unref(trial->arena);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Trial, trial_clear)

/* For a function of the IR that has no MIR, llc makes one without blocks, on which passes crash or
 * take all memory. */
static void print_stand_in(GString *text, const MsFunction *function) {
  g_autoptr(GString) name = g_string_new(function->name);
  g_string_replace(name, "'", "''", 0);
  g_string_append_printf(text, "---\nname: '%s'\nbody: |\n  bb.0:\n...\n", name->str);
}

static char *print_range(const Trial *trial, const GPtrArray *functions, guint start, guint end) {
  GString *text = g_string_new(trial->prologue->str);
  bool has_ir = strstr(text->str, "--- |") != NULL;
  for (guint i = 0; i < functions->len; i++) {
    if (i >= start && i < end && functions->pdata[i])
      ms_print_function(text, functions->pdata[i]);
    else if (has_ir)
      print_stand_in(text, trial->before->pdata[i]);
  }
  return g_string_free(text, false);
}

char *ms_parity_run_pass(const char *pass, const MsInput *input) {
  g_auto(Trial) trial = trial_new(pass, input);
  return print_range(&trial, trial.after, 0, trial.after->len);
}

/* Running llc */

static MsTestRun run_llc(const Trial *trial, const char *option, const char *pass,
                         const char *mir) {
  g_autofree char *arguments = g_strdup_printf("%s -%s=%s", trial->input->flags, option, pass);
  return ms_test_llc(arguments, mir, LLC_SECONDS);
}

static bool has_any(const GPtrArray *functions, guint start, guint end) {
  for (guint i = start; i < end; i++)
    if (functions->pdata[i])
      return true;
  return false;
}

/* One function can make llc give up on all, so a range that fails is halved. */
static void fill_from_llc(const Trial *trial, const char *pass, const GPtrArray *functions,
                          GPtrArray *results, guint start, guint end) {
  if (!has_any(functions, start, end))
    return;
  g_autofree char *mir = print_range(trial, functions, start, end);
  g_auto(MsTestRun) run = run_llc(trial, "run-pass", pass, mir);
  if (run.status != 0) {
    guint middle = start + (end - start) / 2;
    if (middle > start) {
      fill_from_llc(trial, pass, functions, results, start, middle);
      fill_from_llc(trial, pass, functions, results, middle, end);
    }
    return;
  }
  g_autoptr(MsModule) module = ms_input_open(&(MsInput){"llc", trial->input->flags, run.out});
  for (guint i = start; i < end; i++) {
    const MsFunction *function = functions->pdata[i];
    size_t index = 0;
    if (function && ms_module_find_function(module, function->name, &index))
      results->pdata[i] = read_function(trial, module, index);
  }
}

/* llc verifies what it reads, so the pass "none" is also the verifier. */
static GPtrArray *through_llc(const Trial *trial, const char *pass, const GPtrArray *functions) {
  GPtrArray *results = owned_array(trial, functions->len);
  fill_from_llc(trial, pass, functions, results, 0, functions->len);
  return results;
}

/* The functions for which `filter` has an entry. */
static GPtrArray *only_where(const Trial *trial, const GPtrArray *functions,
                             const GPtrArray *filter) {
  GPtrArray *kept = owned_array(trial, functions->len);
  for (guint i = 0; i < functions->len; i++)
    kept->pdata[i] = filter->pdata[i] ? functions->pdata[i] : NULL;
  return kept;
}

/* Counting */

/* `problem` is NULL for a function that passes. */
static void count(MsParity *parity, const Trial *trial, guint index, const char *problem) {
  const MsStage *stage = trial->stages->pdata[index];
  parity->total++;
  parity->passed += problem == NULL;
  parity->changed += ms_stage_changes(stage);
  if (problem)
    g_test_message("%s, %s, %s: %s", trial->input->label, trial->input->flags, stage->before->name,
                   parity->total - parity->passed <= MAX_DESCRIBED ? problem : "fails too");
}

static char *describe_difference(const MsFunction *ours, const MsFunction *theirs) {
  g_autofree char *our_text = ms_test_canonical_body(ours);
  g_autofree char *their_text = ms_test_canonical_body(theirs);
  if (g_str_equal(our_text, their_text))
    return NULL;
  g_auto(GStrv) our_lines = g_strsplit(our_text, "\n", -1);
  g_auto(GStrv) their_lines = g_strsplit(their_text, "\n", -1);
  size_t line = 0;
  while (our_lines[line + 1] && their_lines[line + 1] &&
         g_str_equal(our_lines[line], their_lines[line]))
    line++;
  return g_strdup_printf("line %zu is “%s” and llc's is “%s”", line + 1, our_lines[line],
                         their_lines[line]);
}

/* The pass is run on llc's printing of the input, so that the two results are spelled alike. They
 * cannot always go through llc again, since its own result may be illegal. */
static char *compare_function(const Trial *trial, MsFunction *before, const MsFunction *expected) {
  const MsStage *stage = run_pass(trial, before);
  if (!expected)
    return stage->n_findings > 0 ? NULL : g_strdup("llc fails, and there is no finding");
  g_autofree char *difference = describe_difference(stage->after, expected);
  if (!difference)
    return NULL;

  GPtrArray *ours = owned_array(trial, 1);
  GPtrArray *theirs = owned_array(trial, 1);
  ours->pdata[0] = stage->after;
  theirs->pdata[0] = (MsFunction *)expected;
  const MsFunction *our_print = through_llc(trial, "none", ours)->pdata[0];
  const MsFunction *their_print = through_llc(trial, "none", theirs)->pdata[0];
  return our_print && their_print ? describe_difference(our_print, their_print)
                                  : g_steal_pointer(&difference);
}

void ms_parity_compare(const MsInput *input, void *data) {
  MsParity *parity = data;
  g_auto(Trial) trial = trial_new(parity->pass, input);
  GPtrArray *before = through_llc(&trial, "none", trial.before);
  GPtrArray *expected =
      through_llc(&trial, trial.choice.pass->llc_pass, only_where(&trial, trial.before, before));
  for (guint i = 0; i < before->len; i++) {
    if (!before->pdata[i] || (parity->applies && expected->pdata[i] &&
                              !parity->applies(before->pdata[i], expected->pdata[i]))) {
      parity->left_out++;
      continue;
    }
    g_autofree char *problem = compare_function(&trial, before->pdata[i], expected->pdata[i]);
    count(parity, &trial, i, problem);
  }
}

void ms_parity_verify(const MsInput *input, void *data) {
  MsParity *parity = data;
  g_auto(Trial) trial = trial_new(parity->pass, input);
  GPtrArray *verified = through_llc(&trial, "none", trial.after);
  for (guint i = 0; i < verified->len; i++) {
    if (verified->pdata[i]) {
      count(parity, &trial, i, NULL);
      continue;
    }
    g_autofree char *before = print_range(&trial, trial.before, i, i + 1);
    g_autofree char *after = print_range(&trial, trial.after, i, i + 1);
    g_auto(MsTestRun) baseline = run_llc(&trial, "run-pass", "none", before);
    g_auto(MsTestRun) run = run_llc(&trial, "run-pass", "none", after);
    if (baseline.status == 0)
      count(parity, &trial, i, run.err);
    else
      parity->left_out++;
  }
}

/* What went wrong, or NULL. */
static char *compile_and_assemble(const Trial *trial, const char *option,
                                  const GPtrArray *functions) {
  g_autofree char *mir = print_range(trial, functions, 0, functions->len);
  g_auto(MsTestRun) compiled = run_llc(trial, option, trial->choice.pass->llc_pass, mir);
  if (compiled.status != 0)
    return g_steal_pointer(&compiled.err);

  g_autoptr(GString) command = g_string_new("llvm-mc-22 -filetype=null ");
  g_string_append(command, trial->input->flags);
  g_string_replace(command, "-mtriple", "-triple", 1);
  g_auto(GStrv) argv = g_strsplit(command->str, " ", -1);
  g_auto(MsTestRun) assembled = ms_test_run((const char *const *)argv, compiled.out, LLC_SECONDS);
  return assembled.status == 0 ? NULL : g_steal_pointer(&assembled.err);
}

void ms_parity_assemble(const MsInput *input, void *data) {
  MsParity *parity = data;
  if (!ms_test_need_program("llvm-mc-22"))
    return;
  g_auto(Trial) trial = trial_new(parity->pass, input);
  g_autofree char *problem = compile_and_assemble(&trial, "start-after", trial.after);
  g_autofree char *baseline = problem && !input->must_assemble
                                  ? compile_and_assemble(&trial, "start-before", trial.before)
                                  : NULL;
  if (baseline)
    parity->left_out += trial.after->len;
  for (guint i = 0; !baseline && i < trial.after->len; i++)
    count(parity, &trial, i, problem);
}

void ms_parity_finish(const MsParity *parity) {
  /* GLib counts a skipped test as failed here. */
  if (g_test_failed() && parity->total == 0)
    return;
  g_test_message("%s: %u of %u functions pass; the pass changes %u; %u are left out", parity->pass,
                 parity->passed, parity->total, parity->changed, parity->left_out);
  if (parity->total == 0 || parity->passed != parity->total)
    g_test_fail();
}

/* Ready-made tests */

typedef struct {
  const char *llc_pass;
  MsInputSource source;
  MsInputFunc check;
} Case;

static void run_case(const void *data) {
  const Case *test = data;
  g_autofree char *pass =
      g_strconcat(test->llc_pass, test->check == ms_parity_compare ? "@llvm-22" : "", NULL);
  MsParity parity = {pass};
  if (ms_test_need_program("llc-22"))
    test->source(test->llc_pass, test->check, &parity);
  ms_parity_finish(&parity);
}

void ms_parity_add_tests(const char *path, const char *llc_pass, MsInputSource source) {
  static const struct {
    const char *name;
    MsInputFunc check;
  } checks[] = {{"equals-llc", ms_parity_compare},
                {"verifies", ms_parity_verify},
                {"assembles", ms_parity_assemble}};
  for (size_t i = 0; i < G_N_ELEMENTS(checks); i++) {
    g_autofree char *full_path = g_strconcat("/", checks[i].name, path, NULL);
    Case test = {llc_pass, source, checks[i].check};
    g_test_add_data_func_full(full_path, g_memdup2(&test, sizeof test), run_case, g_free);
  }
}

void ms_parity_add_real_inputs(const char *llc_pass) {
  ms_parity_add_tests("/corpus-tests", llc_pass, ms_inputs_corpus_tests);
  ms_parity_add_tests("/corpus-ir", llc_pass, ms_inputs_corpus_ir);
  ms_parity_add_tests("/kernels", llc_pass, ms_inputs_kernels);
  ms_parity_add_tests("/libclc", llc_pass, ms_inputs_libclc);
}
