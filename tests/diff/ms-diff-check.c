#include "ms-diff-check.h"

#include "diff/ms-diff.h"
#include "diff/ms-text-diff.h"

enum {
  MOST_STEPS_TO_DRAW = 64
};

static void assert_edges_lead_somewhere(const MsStage *stage) {
  for (uint32_t step = 1; step <= MIN(stage->n_steps, MOST_STEPS_TO_DRAW); step++) {
    g_autoptr(MsFunction) function = ms_stage_replay(stage, step);
    for (uint32_t b = 0; b < function->n_blocks; b++)
      for (uint32_t i = 0; i < function->blocks[b]->n_successors; i++)
        g_assert_nonnull(ms_function_block(function, function->blocks[b]->successors[i].block));
  }
}

static void assert_same_identities(const MsFunction *a, const MsFunction *b) {
  g_assert_cmpuint(a->n_instr_ids, ==, b->n_instr_ids);
  g_assert_cmpuint(a->n_regs, ==, b->n_regs);
  for (uint32_t n = 0; n < a->n_blocks; n++) {
    g_assert_cmpuint(a->blocks[n]->id, ==, b->blocks[n]->id);
    for (uint32_t i = 0; i < a->blocks[n]->n_instrs; i++)
      g_assert_cmpuint(a->blocks[n]->instrs[i]->id, ==, b->blocks[n]->instrs[i]->id);
  }
}

static const char *without_sign(const char *label) {
  return label + (*label == '%');
}

static void assert_operands_agree_with_tables(const MsFunction *function, const MsInstr *instr) {
  for (const MsOperand *at = instr->operands; at < instr->operands + instr->n_operands; at++)
    if (ms_operand_is_virtual(at))
      g_assert_cmpstr(function->regs[ms_reg_index(at->reg)].name, ==, at->text);
    else if (at->kind == MS_OPERAND_BLOCK && ms_function_block(function, at->block))
      g_assert_cmpstr(without_sign(ms_function_block(function, at->block)->label), ==,
                      without_sign(at->text));
}

static void assert_text_agrees(const MsStage *stage) {
  g_autoptr(GArray) lines = ms_text_diff_lines(stage, false);
  uint32_t n_lines[MS_LINE_MOVED_IN + 1] = {0};
  for (uint32_t i = 0; i < lines->len; i++) {
    const MsDiffLine *line = &g_array_index(lines, MsDiffLine, i);
    n_lines[line->kind] += line->old || line->new;
  }
  g_assert_cmpuint(n_lines[MS_LINE_ADDED], ==, stage->counts.added);
  g_assert_cmpuint(n_lines[MS_LINE_REMOVED], ==, stage->counts.removed);
  g_assert_cmpuint(n_lines[MS_LINE_MOVED_IN], ==, stage->counts.moved);
  g_assert_cmpuint(n_lines[MS_LINE_MOVED_OUT], ==, stage->counts.moved);
}

MsStage *ms_check_diff(MsFunction *before, const MsFunction *after) {
  g_autoptr(MsStage) quick = ms_diff(before, after, "pass", MS_RECORD_EDITS_ONLY);
  MsStage *stage = ms_diff(before, after, "pass", MS_RECORD_STEPS);

  g_assert_true(ms_function_equal(stage->after, after));
  g_assert_cmpuint(quick->n_steps, ==, 0);
  g_assert_cmpmem(&quick->counts, sizeof quick->counts, &stage->counts, sizeof stage->counts);
  assert_same_identities(quick->after, stage->after);
  for (uint32_t b = 0; b < stage->after->n_blocks; b++)
    for (uint32_t i = 0; i < stage->after->blocks[b]->n_instrs; i++)
      assert_operands_agree_with_tables(stage->after, stage->after->blocks[b]->instrs[i]);
  assert_edges_lead_somewhere(stage);
  assert_text_agrees(stage);
  if (stage->n_steps <= MOST_STEPS_TO_DRAW)
    ms_test_assert_replays(stage);
  return stage;
}

MsStage *ms_check_diff_of_bodies(const char *before, const char *after) {
  g_autoptr(MsFunction) old = ms_test_read_body(before, "gfx900");
  MsFunction *new = ms_test_read_body(after, "gfx900");
  MsStage *stage = ms_check_diff(old, new);
  ms_function_unref(new);

  g_autoptr(MsFunction) again = ms_test_read_body(after, "gfx900");
  g_assert_true(ms_function_equal(stage->after, again));
  return stage;
}

char *ms_counts_text(const MsChangeCounts *counts) {
  const uint32_t numbers[] = {counts->added, counts->removed, counts->changed, counts->flags_only,
                              counts->moved, counts->blocks,  counts->objects};
  GString *text = g_string_new(NULL);
  for (size_t i = 0; i < G_N_ELEMENTS(numbers); i++)
    if (numbers[i])
      g_string_append_printf(text, "%s%c%u", text->len ? " " : "", "+-~f>bo"[i], numbers[i]);
  return g_string_free(text, false);
}
