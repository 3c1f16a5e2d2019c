/* The recorder and the editor under it. */

#include "ms-test.h"

#include "mir/ms-printer.h"

static const char sample[] = "---\n"
                             "name: f\n"
                             "registers:\n"
                             "  - { id: 7, class: vreg_1, preferred-register: '' }\n"
                             "body: |\n"
                             "  bb.0:\n"
                             "    %7 = IMPLICIT_DEF\n"
                             "    %a:vgpr_32 = COPY %7\n"
                             "  bb.1:\n"
                             "    DBG_VALUE %a, $noreg\n"
                             "    S_ENDPGM 0, implicit %7, implicit %7\n";

static MsRecorder *begin(MsFunction *function) {
  MsRecorder *recorder = ms_recorder_new(function, "test", NULL, MS_RECORD_STEPS);
  ms_recorder_step(recorder, MS_STEP_REWRITE, "rule", MS_NO_ID, MS_NO_ID);
  ms_recorder_say(recorder, "One.");
  return recorder;
}

static char *print(const MsFunction *function) {
  GString *text = g_string_new(NULL);
  ms_print_function(text, function);
  return g_string_free(text, FALSE);
}

static void test_class_change_reaches_the_header(void) {
  g_autoptr(MsFunction) function = ms_test_read(sample, "gfx900");
  MsRecorder *recorder = begin(function);
  ms_recorder_set_class(recorder, function->blocks[0]->instrs[0]->operands[0].reg, "sreg_64");
  g_autoptr(MsStage) stage = ms_recorder_finish(recorder);
  ms_test_assert_replays(stage);
  g_autofree char *after = print(stage->after);
  g_assert_nonnull(strstr(after, "{ id: 7, class: sreg_64, preferred-register: '' }"));
  g_assert_null(strstr(after, "vreg_1"));
  g_assert_cmpuint(stage->counts.changed, ==, 1);
  g_assert_true(stage->after->blocks[1] == function->blocks[1]);
}

static void test_class_outlives_its_definition(void) {
  g_autoptr(MsFunction) function = ms_test_read(sample, "gfx900");
  MsRecorder *recorder = begin(function);
  ms_recorder_remove(recorder, function->blocks[0]->instrs[1]->id);
  g_autoptr(MsStage) stage = ms_recorder_finish(recorder);
  g_autofree char *after = print(stage->after);
  g_assert_nonnull(strstr(after, "DBG_VALUE %a:vgpr_32, $noreg"));
}

static void test_steps_keep_their_parts(void) {
  g_autoptr(MsFunction) function = ms_test_read(sample, "gfx900");
  MsRecorder *recorder = begin(function);
  ms_recorder_say(recorder, "Two.");
  ms_recorder_phase(recorder, "Later");
  ms_recorder_step(recorder, MS_STEP_DECLINE, "other", 0, 0);
  ms_recorder_title(recorder, "Title %d", 2);
  ms_recorder_fact(recorder, "Label", MS_TONE_BAD, "%s", "value");
  ms_recorder_finding(recorder, &(MsFinding){.rule = "r", .title = "t", .message = "m"});
  g_autoptr(MsStage) stage = ms_recorder_finish(recorder);
  g_assert_cmpstr(stage->steps[0].sentence, ==, "One. Two.");
  g_assert_cmpuint(stage->steps[0].n_facts, ==, 0);
  g_assert_cmpstr(stage->steps[1].phase, ==, "Later");
  g_assert_cmpstr(stage->steps[1].sentence, ==, "Title 2");
  g_assert_cmpstr(stage->steps[1].facts[0].value, ==, "value");
  g_assert_cmpuint(stage->findings[0].step, ==, 1);
  g_assert_false(ms_stage_changes(stage));
  g_assert_true(stage->after == function);
}

static const MsInstr *pick_instr(GRand *random, const MsEditor *editor) {
  return ms_editor_instr(
      editor, (MsInstrId)g_rand_int_range(random, 0, (int)ms_editor_n_instr_ids(editor)));
}

static void edit_at_random(GRand *random, MsRecorder *recorder, const MsInstr *pattern) {
  MsEditor *editor = ms_recorder_editor(recorder);
  const MsInstr *instr = pick_instr(random, editor);
  const MsInstr *next = pick_instr(random, editor);
  MsPosition position = {next ? ms_editor_position(editor, next->id).block : 0,
                         next ? next->id : MS_NO_ID};
  MsInstr *fresh = ms_instr_copy(ms_recorder_arena(recorder), pattern);
  fresh->operands[0] =
      ms_editor_operand(editor, ms_editor_new_reg(editor, "vgpr_32"), MS_OPERAND_DEF);
  int choice = instr ? g_rand_int_range(random, 0, 4) : 0;
  if (choice == 0)
    ms_recorder_insert(recorder, position, fresh);
  else if (choice == 1)
    ms_recorder_remove(recorder, instr->id);
  else if (choice == 2)
    ms_recorder_replace(recorder, instr->id, fresh);
  else
    ms_recorder_move(recorder, instr->id, position);
}

static uint32_t count_uses_by_walking(const MsEditor *editor, MsReg reg) {
  uint32_t count = 0;
  for (MsBlockId block = 0; block != MS_NO_ID; block = ms_editor_next_block(editor, block))
    for (const MsInstr *at = ms_editor_last(editor, block); at; at = ms_editor_prev(editor, at))
      for (uint32_t i = 0; i < at->n_operands; i++)
        count += ms_operand_is_use(&at->operands[i]) && at->operands[i].reg == reg;
  return count;
}

static void test_random_edits(void) {
  g_autoptr(MsFunction) function = ms_test_read(sample, "gfx900");
  const MsInstr *copy = function->blocks[0]->instrs[1];
  MsReg reg = copy->operands[1].reg;
  for (uint32_t seed = 0; seed < 200; seed++) {
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    MsRecorder *recorder = begin(function);
    for (int i = 0; i < 40; i++) {
      edit_at_random(random, recorder, copy);
      uint32_t n_uses = 0;
      ms_editor_uses(ms_recorder_editor(recorder), reg, &n_uses);
      g_assert_cmpuint(n_uses, ==, count_uses_by_walking(ms_recorder_editor(recorder), reg));
    }
    g_autoptr(MsStage) stage = ms_recorder_finish(recorder);
    ms_test_assert_replays(stage);
    g_assert_cmpuint(ms_function_count_instrs(function) + stage->counts.added -
                         stage->counts.removed,
                     ==, ms_function_count_instrs(stage->after));
    g_autofree char *text = print(stage->after);
    g_autoptr(MsFunction) again = ms_test_read(text, "gfx900");
    g_assert_cmpuint(ms_function_count_instrs(again), ==, ms_function_count_instrs(stage->after));
    g_assert_true(ms_function_is_ssa(again, NULL));
  }
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/recorder/class-change", test_class_change_reaches_the_header);
  g_test_add_func("/recorder/class-without-definition", test_class_outlives_its_definition);
  g_test_add_func("/recorder/step-parts", test_steps_keep_their_parts);
  g_test_add_func("/recorder/random-edits", test_random_edits);
  return g_test_run();
}
