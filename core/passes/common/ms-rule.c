#include "passes/common/ms-rule.h"

#include "mir/ms-printer.h"
#include "passes/common/ms-amdgpu-instr.h"

#include <glib/gi18n-lib.h>
#include <string.h>

void ms_step_at(MsRecorder *recorder, MsStepKind kind, const char *rule, const MsInstr *instr) {
  MsBlockId block = ms_editor_position(ms_recorder_editor(recorder), instr->id).block;
  ms_recorder_step(recorder, kind, rule, block, instr->id);
}

void ms_mark_row(MsRecorder *recorder, const MsInstr *instr, MsTone tone, const char *text) {
  ms_recorder_mark(recorder,
                   &(MsMark){.kind = MS_MARK_ROW, .tone = tone, .instr = instr->id, .text = text});
}

void ms_mark_operand(MsRecorder *recorder, const MsInstr *instr, const MsOperand *operand,
                     MsTone tone) {
  ms_recorder_mark(recorder, &(MsMark){.kind = MS_MARK_OPERAND,
                                       .tone = tone,
                                       .instr = instr->id,
                                       .operand = ms_operand_index(instr, operand)});
}

void ms_mark_span(MsRecorder *recorder, const MsInstr *first, const MsInstr *last, MsTone tone,
                  const char *text) {
  MsMark mark = {
      .kind = MS_MARK_SPAN, .tone = tone, .instr = first->id, .last = last->id, .text = text};
  ms_recorder_mark(recorder, &mark);
}

static char *look_up(const char *key, const MsObjection *objection, const MsTerm *terms) {
  if (g_str_equal(key, "opcode"))
    return g_strdup(objection->instr->opcode);
  if (g_str_equal(key, "detail"))
    return g_strdup(objection->detail);
  const MsOperand *operand = g_str_equal(key, "operand") ? objection->operand : NULL;
  for (const MsTerm *term = terms; term->key; term++) {
    if (g_str_equal(key, term->key))
      operand = term->operand;
  }
  return operand ? ms_operand_to_string(operand) : NULL;
}

static char *compose_sentence(const MsObjection *objection, const MsTerm *terms) {
  GString *out = g_string_new(NULL);
  const char *rest = _(objection->rule->sentence);
  const char *open = NULL;
  const char *close = NULL;
  while ((open = strchr(rest, '{')) && (close = strchr(open, '}'))) {
    g_autofree char *key = g_strndup(open + 1, (size_t)(close - open - 1));
    g_autofree char *value = look_up(key, objection, terms);
    g_string_append_len(out, rest, (value ? open : close + 1) - rest);
    g_string_append(out, value ? value : "");
    rest = close + 1;
  }
  return g_string_free(g_string_append(out, rest), false);
}

void ms_objection_say(MsRecorder *recorder, const MsObjection *objection, const MsTerm *terms) {
  if (!ms_recorder_explains(recorder))
    return;
  g_autofree char *sentence = compose_sentence(objection, terms);
  ms_recorder_say(recorder, "%s", sentence);
  ms_mark_row(recorder, objection->instr, MS_TONE_BAD, _(objection->rule->title));
  if (objection->operand)
    ms_mark_operand(recorder, objection->instr, objection->operand, MS_TONE_BAD);
}

void ms_objection_decline(MsRecorder *recorder, const MsObjection *objection, const MsTerm *terms) {
  ms_step_at(recorder, MS_STEP_DECLINE, objection->rule->name, objection->instr);
  ms_recorder_title(recorder, "%s", _(objection->rule->title));
  ms_objection_say(recorder, objection, terms);
}

void ms_objection_report(MsRecorder *recorder, const MsObjection *objection, const MsTerm *terms,
                         const char *finding, const char *title) {
  g_autofree char *message = compose_sentence(objection, terms);
  MsInstrId instr = objection->instr->id;
  MsBlockId block = ms_editor_position(ms_recorder_editor(recorder), instr).block;
  ms_recorder_finding(
      recorder,
      &(MsFinding){
          .rule = finding, .title = title, .message = message, .block = block, .instr = instr});
}

char *ms_refuse_if_optnone(const MsFunction *function) {
  if (!function->header->optnone)
    return NULL;
  return g_strdup(_("This pass is an optimisation, and the function is marked “optnone”."));
}
