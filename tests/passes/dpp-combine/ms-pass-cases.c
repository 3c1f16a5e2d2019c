#include "ms-pass-cases.h"

#include "mir/ms-printer.h"

#include <string.h>

typedef struct {
  const MsCaseSuite *suite;
  const void *entry;
} Test;

static char *module_text(const MsCaseSuite *suite, const char *target, const char *body) {
  g_auto(GStrv) words = g_strsplit(target, " ", 2);
  g_autoptr(GString) lines = g_string_new("bb.0:\n");
  g_string_append_printf(lines, "%s%s", suite->prologue, body);
  g_string_replace(lines, "\n", "\n  ", 0);
  return g_strdup_printf("# RUN: llc -mtriple=amdgcn -mcpu=%s%s%s %%s\n---\nname: test\n"
                         "body: |\n  %s\n...\n",
                         words[0], words[1] ? " -mattr=" : "", words[1] ? words[1] : "",
                         lines->str);
}

MsFunction *ms_case_read(const MsCaseSuite *suite, const char *target, const char *body) {
  g_autofree char *text = module_text(suite, target, body);
  return ms_test_read(text, NULL);
}

const MsStep *ms_case_find_step(const MsStage *stage, const char *rule) {
  for (uint32_t i = 0; i < stage->n_steps; i++) {
    if (g_str_equal(stage->steps[i].rule, rule))
      return &stage->steps[i];
  }
  return NULL;
}

char *ms_case_body_text(const MsFunction *function) {
  GString *text = g_string_new(NULL);
  ms_print_body(text, function, 0);
  return g_string_free(text, false);
}

static MsStage *run_as_llc(const MsCaseSuite *suite, MsFunction *function) {
  g_autofree char *name = g_strconcat(suite->pass, "@llvm-22", NULL);
  return ms_test_run_pass(name, function);
}

/* What the step marks as bad, in the form of MsDeclineCase's `blamed`. */
static char *describe_blame(const MsStage *stage, const MsStep *step) {
  g_autoptr(MsFunction) moment = ms_stage_replay(stage, (uint32_t)(step - stage->steps));
  g_autoptr(MsArena) arena = ms_arena_new();
  g_autoptr(MsEditor) editor = ms_editor_new(moment, arena);
  const MsInstr *instr = ms_editor_instr(editor, step->instr);
  bool row_marked = false;
  for (uint32_t i = 0; i < step->n_marks; i++) {
    const MsMark *mark = &step->marks[i];
    row_marked |= mark->kind == MS_MARK_ROW && mark->instr == instr->id;
    if (mark->kind == MS_MARK_OPERAND && mark->tone == MS_TONE_BAD) {
      g_assert_cmpuint(mark->instr, ==, instr->id);
      g_autofree char *operand = ms_operand_to_string(&instr->operands[mark->operand]);
      return g_strconcat(instr->opcode, " ", operand, NULL);
    }
  }
  g_assert_true(row_marked);
  return g_strdup(instr->opcode);
}

static MsTestRun run_llc(const char *pass, const char *target, const char *mir) {
  g_auto(GStrv) words = g_strsplit(target, " ", 2);
  g_autofree char *arguments = g_strdup_printf("-mtriple=amdgcn -mcpu=%s -mattr=%s -run-pass=%s",
                                               words[0], words[1] ? words[1] : "", pass);
  return ms_test_llc(arguments, mir, 60);
}

static void assert_same_body(const MsFunction *actual, const MsFunction *expected) {
  g_autofree char *actual_text = ms_test_canonical_body(actual);
  g_autofree char *expected_text = ms_test_canonical_body(expected);
  g_assert_cmpstr(actual_text, ==, expected_text);
}

/* llc reads what it is given, and its own printing is the input, so that both are spelled alike. */
static void assert_matches_llc(const MsCaseSuite *suite, const char *target, const char *body,
                               bool crashes) {
  MsPassChoice choice;
  g_assert_true(ms_pass_choice_parse(suite->pass, &choice, NULL));
  g_autofree char *text = module_text(suite, target, body);
  g_auto(MsTestRun) before = run_llc("none", target, text);
  g_assert_cmpstr(before.err, ==, "");
  g_auto(MsTestRun) after = run_llc(choice.pass->llc_pass, target, text);
  g_assert_cmpint(after.status != 0, ==, crashes);
  if (crashes)
    return;
  g_autoptr(MsFunction) input = ms_test_read(before.out, NULL);
  g_autoptr(MsFunction) expected = ms_test_read(after.out, NULL);
  g_autoptr(MsStage) stage = run_as_llc(suite, input);
  assert_same_body(stage->after, expected);
}

static void test_decline(const void *data) {
  const MsCaseSuite *suite = ((const Test *)data)->suite;
  const MsDeclineCase *entry = ((const Test *)data)->entry;
  g_autoptr(MsFunction) function = ms_case_read(suite, entry->target, entry->body);
  g_autoptr(MsStage) stage = ms_test_run_pass(suite->pass, function);
  const MsStep *step = ms_case_find_step(stage, entry->rule);
  g_assert_nonnull(step);
  g_assert_cmpint(step->kind, ==, MS_STEP_DECLINE);
  g_assert_null(strchr(step->sentence, '{'));
  g_assert_null(ms_case_find_step(stage, "fold"));
  g_assert_null(ms_case_find_step(stage, "swap"));
  g_assert_cmpuint(stage->n_findings, ==, 0);
  g_autofree char *blamed = describe_blame(stage, step);
  g_assert_cmpstr(blamed, ==, entry->blamed);
  if (entry->kind == MS_CASE_MALFORMED)
    return;

  bool rewrites = entry->kind == MS_CASE_MENDED || entry->kind == MS_CASE_ILLEGAL;
  g_autoptr(MsStage) as_llc = run_as_llc(suite, function);
  g_assert_cmpstr(step->differs_from, ==, entry->kind == MS_CASE_AS_LLC ? NULL : "llvm-22");
  g_assert_cmpint(ms_function_equal(as_llc->after, stage->after), !=, rewrites);
  g_assert_cmpuint(as_llc->n_findings, ==, entry->kind >= MS_CASE_ILLEGAL);
  if (ms_test_need_program("llc-22"))
    assert_matches_llc(suite, entry->target, entry->body, entry->kind == MS_CASE_CRASH);
}

static void test_rewrite(const void *data) {
  const MsCaseSuite *suite = ((const Test *)data)->suite;
  const MsRewriteCase *entry = ((const Test *)data)->entry;
  g_autoptr(MsFunction) function = ms_case_read(suite, entry->target, entry->body);
  g_autoptr(MsFunction) expected = ms_case_read(suite, entry->target, entry->expected);
  g_autoptr(MsStage) stage = ms_test_run_pass(suite->pass, function);
  assert_same_body(stage->after, expected);

  bool says_so = false;
  for (uint32_t i = 0; i < stage->n_steps; i++)
    says_so |= stage->steps[i].differs_from != NULL;
  g_autoptr(MsStage) as_llc = run_as_llc(suite, function);
  g_assert_cmpint(ms_function_equal(as_llc->after, stage->after), !=, says_so);
  if (ms_test_need_program("llc-22"))
    assert_matches_llc(suite, entry->target, entry->body, false);
}

static void add(const MsCaseSuite *suite, const char *path, const void *entry, GTestDataFunc func) {
  g_test_add_data_func_full(path, g_memdup2(&(Test){suite, entry}, sizeof(Test)), func, g_free);
}

void ms_case_add_declines(const MsCaseSuite *suite, const MsDeclineCase *cases, size_t count) {
  for (size_t i = 0; i < count; i++) {
    g_autofree char *path = g_strdup_printf("/%s/declines/%s/%zu", suite->pass, cases[i].rule, i);
    add(suite, path, &cases[i], test_decline);
  }
}

void ms_case_add_rewrites(const MsCaseSuite *suite, const MsRewriteCase *cases, size_t count) {
  for (size_t i = 0; i < count; i++) {
    g_autofree char *path = g_strdup_printf("/%s/rewrites/%s", suite->pass, cases[i].name);
    add(suite, path, &cases[i], test_rewrite);
  }
}

void ms_case_assert_covered(const MsCaseSuite *suite, const MsRule *rules, size_t n_rules,
                            const MsDeclineCase *cases, size_t n_cases) {
  g_autofree char *page = g_strconcat(suite->pass, ".md", NULL);
  g_autofree char *manual = NULL;
  g_assert_true(g_file_get_contents(ms_test_file("..", "docs", page), &manual, NULL, NULL));
  for (size_t r = 0; r < n_rules; r++) {
    bool has_case = false;
    for (size_t c = 0; c < n_cases; c++)
      has_case |= g_str_equal(cases[c].rule, rules[r].name);
    g_autofree char *row = g_strdup_printf("| `%s` |", rules[r].name);
    if (!has_case || !strstr(manual, row))
      g_test_fail_printf("%s lacks a case or a row in the manual", rules[r].name);
  }
}

MsStage *ms_case_run_example(const char *file, const char *pass) {
  g_autofree char *text = NULL;
  g_assert_true(
      g_file_get_contents(ms_test_file("..", "data", "examples", file), &text, NULL, NULL));
  g_autoptr(MsFunction) function = ms_test_read(text, NULL);
  return ms_test_run_pass(pass, function);
}
