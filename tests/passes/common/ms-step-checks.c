#include "ms-step-checks.h"

const MsStep *ms_find_step(const MsStage *stage, const char *rule) {
  for (uint32_t i = 0; i < stage->n_steps; i++)
    if (g_str_equal(stage->steps[i].rule, rule))
      return &stage->steps[i];
  return NULL;
}

const MsStep *ms_expect_step(const MsStage *stage, const char *rule) {
  const MsStep *step = ms_find_step(stage, rule);
  if (!step)
    g_error("%s@%s has no step with the rule %s", stage->pass, stage->revision, rule);
  return step;
}

static void assert_mark_sound(const MsStage *stage, const MsMark *mark) {
  if (mark->kind == MS_MARK_ROW || mark->kind == MS_MARK_OPERAND)
    g_assert_cmpuint(mark->instr, <, stage->after->n_instr_ids);
  if (mark->kind != MS_MARK_EDGE)
    return;
  const MsBlock *from = ms_function_block(stage->before, mark->block);
  bool found = false;
  for (uint32_t i = 0; i < from->n_successors; i++)
    found |= from->successors[i].block == mark->to;
  g_assert_true(found);
}

void ms_assert_steps_sound(const MsStage *stage) {
  for (uint32_t i = 0; i < stage->n_steps; i++) {
    const MsStep *step = &stage->steps[i];
    g_assert_true(step->title && *step->title);
    g_assert_true(step->sentence && g_str_has_suffix(step->sentence, "."));
    g_assert_nonnull(ms_function_block(stage->before, step->block));
    g_assert_true(step->kind != MS_STEP_REWRITE || step->n_edits > 0);
    for (uint32_t m = 0; m < step->n_marks; m++)
      assert_mark_sound(stage, &step->marks[m]);
  }
}

bool ms_stage_offers_comparison(const MsStage *stage) {
  for (uint32_t i = 0; i < stage->n_steps; i++)
    if (stage->steps[i].differs_from)
      return true;
  return false;
}

MsFunction *ms_read_example(const char *name) {
  g_autofree char *path = g_build_filename(MS_EXAMPLE_DIR, name, NULL);
  g_autofree char *text = NULL;
  g_assert_true(g_file_get_contents(path, &text, NULL, NULL));
  return ms_test_read(text, NULL);
}
