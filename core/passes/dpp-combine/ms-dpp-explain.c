/* Tells a plan as steps: the move, the EXEC scan, the rule for old, each use, and the verdict. */
#include "passes/dpp-combine/ms-dpp.h"

#include "mir/ms-printer.h"

#include <glib/gi18n-lib.h>

/* The colours of the permuted value and of old, as in the lane diagram. */
#define VALUE_TONE MS_TONE_BLUE
#define OLD_TONE MS_TONE_ORANGE

static bool keeps_defects(const MsDppCombiner *combiner) {
  return combiner->switches & MS_DPP_KEEP_DEFECTS;
}

void ms_dpp_note_difference(const MsDppCombiner *combiner) {
  ms_recorder_differs_from(combiner->recorder,
                           keeps_defects(combiner) ? MS_DEFAULT_REVISION : "llvm-22");
}

/* The scan that made the plan's objection, or NULL. */
static const MsDppScan *failed_scan(const MsDppPlan *plan) {
  uint32_t n_sequences = plan->sequences->len;
  const MsDppScan *last =
      n_sequences ? &ms_dpp_nth_sequence(plan, n_sequences - 1)->scan : &plan->scan;
  return last->objection.rule ? last : NULL;
}

typedef struct {
  MsTerm list[4];
} Terms;

static Terms terms_of(const MsDppPlan *plan) {
  const MsDppScan *scan = failed_scan(plan);
  return (Terms){{{"value", scan ? &scan->def->operands[0] : plan->move.result},
                  {"old", plan->move.old},
                  {"source", plan->move.source}}};
}

static void mark_uses(MsRecorder *recorder, const MsDppScan *scan) {
  ms_mark_operand(recorder, scan->def, &scan->def->operands[0], VALUE_TONE);
  for (uint32_t i = 0; i < scan->n_uses; i++) {
    const MsInstr *user = scan->uses[i].instr;
    ms_mark_operand(recorder, user, &user->operands[scan->uses[i].operand], VALUE_TONE);
  }
}

static void list_controls(MsRecorder *recorder, const MsDppMove *move) {
  ms_recorder_fact(recorder, "row_mask", MS_TONE_NEUTRAL, "0x%x", (unsigned)move->row_mask->imm);
  ms_recorder_fact(recorder, "bank_mask", MS_TONE_NEUTRAL, "0x%x", (unsigned)move->bank_mask->imm);
  ms_recorder_fact(recorder, "bound_ctrl", MS_TONE_NEUTRAL, "%s",
                   move->bound_ctrl->imm ? _("1: out of bounds reads 0")
                                         : _("0: out of bounds keeps old"));
}

static void explain_move(const MsDppCombiner *combiner, const MsDppPlan *plan, const char *value) {
  MsRecorder *recorder = combiner->recorder;
  const MsDppMove *move = &plan->move;
  ms_step_at(recorder, MS_STEP_ANALYSIS, "candidate", move->instr);
  ms_recorder_title(recorder, _("%s is a DPP move"), value);
  ms_dpp_explain_lanes(combiner, move);
  list_controls(recorder, move);
  ms_mark_row(recorder, move->instr, MS_TONE_FOCUS, NULL);
  ms_recorder_mark(
      recorder, &(MsMark){.kind = MS_MARK_REGISTER, .tone = VALUE_TONE, .reg = move->result->reg});
  uint32_t n_uses = plan->scan.n_uses;
  if (n_uses == 0 || plan->scan.n_scanned == 0)
    return;
  ms_recorder_say(recorder,
                  g_dngettext(GETTEXT_PACKAGE, "It has %u use, which may do the permuting instead.",
                              "It has %u uses, and can go only if each does the permuting instead.",
                              n_uses),
                  n_uses);
  for (uint32_t i = 0; i < n_uses; i++)
    ms_mark_row(recorder, plan->scan.uses[i].instr, VALUE_TONE, _("use"));
}

static void show_scan(const MsDppCombiner *combiner, const MsDppScan *scan) {
  MsRecorder *recorder = combiner->recorder;
  MsDppRule rule = ms_dpp_rule_of(&scan->objection);
  bool too_many = rule == MS_DPP_TOO_MANY_USES;
  mark_uses(recorder, scan);
  ms_recorder_fact(recorder,
                   combiner->switches & MS_DPP_COUNT_INSTRUCTIONS ? _("Using instructions counted")
                                                                  : _("Uses"),
                   too_many ? MS_TONE_BAD : MS_TONE_NEUTRAL, _("%u of at most %u"),
                   scan->n_uses + too_many, MS_DPP_MAX_USES);
  if (!scan->last)
    return;
  ms_recorder_fact(recorder, _("Instructions scanned"),
                   rule == MS_DPP_SCAN_TOO_LONG ? MS_TONE_BAD : MS_TONE_NEUTRAL,
                   _("%u of at most %u"), scan->n_scanned, MS_DPP_MAX_SCANNED);
  g_autofree char *budgets = g_strdup_printf(_("uses %u/%u, scanned %u/%u"), scan->n_uses,
                                             MS_DPP_MAX_USES, scan->n_scanned, MS_DPP_MAX_SCANNED);
  ms_mark_span(recorder, scan->def, scan->last, scan->objection.rule ? MS_TONE_BAD : MS_TONE_GOOD,
               budgets);
}

static void explain_scan(const MsDppCombiner *combiner, const MsDppScan *scan) {
  MsRecorder *recorder = combiner->recorder;
  g_autofree char *value = ms_operand_to_string(&scan->def->operands[0]);
  ms_step_at(recorder, MS_STEP_ANALYSIS, "exec-unchanged", scan->def);
  ms_recorder_title(recorder, _("EXEC holds for %s"), value);
  ms_recorder_say(recorder,
                  combiner->switches & MS_DPP_SCAN_TO_END
                      ? _("Nothing writes EXEC from %s to the end of the block, so every use sees "
                          "the same active lanes.")
                      : _("Nothing writes EXEC from %s to its last use, where the scan stops, so "
                          "every use sees the same active lanes."),
                  value);
  show_scan(combiner, scan);
}

static void show_old(const MsDppCombiner *combiner, const MsDppPlan *plan) {
  MsRecorder *recorder = combiner->recorder;
  const MsDppOrigin *old = &plan->old;
  g_autofree char *number = g_strdup_printf("%" G_GINT64_FORMAT, old->value);
  const char *text = old->kind == MS_DPP_ORIGIN_CONSTANT ? number
                     : old->kind == MS_DPP_ORIGIN_NONE || old->kind == MS_DPP_ORIGIN_UNDEFINED
                         ? _("undefined")
                         : _("not constant");
  ms_recorder_fact(recorder, "old", OLD_TONE, "%s", text);
  list_controls(recorder, &plan->move);
  const MsInstr *def = old->def == MS_NO_ID ? NULL : ms_editor_instr(combiner->editor, old->def);
  if (def)
    ms_mark_row(recorder, def, OLD_TONE, _("defines old"));
}

static void explain_fill(const MsDppCombiner *combiner, const MsDppPlan *plan) {
  MsRecorder *recorder = combiner->recorder;
  const MsDppMove *move = &plan->move;
  g_autofree char *old = ms_operand_to_string(move->old);
  g_autofree char *number = g_strdup_printf("%" G_GINT64_FORMAT, plan->old.value);
  if (plan->fill == MS_DPP_FILL_IDENTITY) {
    ms_step_at(recorder, MS_STEP_ANALYSIS, "old-as-identity", move->instr);
    ms_recorder_title(recorder, _("old must be an identity"));
    ms_recorder_say(recorder,
                    _("Lanes without a source get %s, the value of %s. If that is an identity of "
                      "a use, its result there is just src1, so the fold can skip those lanes, "
                      "with src1 as its old and bound_ctrl clear."),
                    number, old);
  } else if (move->bound_ctrl->imm) {
    ms_step_at(recorder, MS_STEP_ANALYSIS, "old-unseen", move->instr);
    ms_recorder_title(recorder, _("old is never seen"));
    ms_recorder_say(
        recorder,
        _("The masks enable every lane and bound_ctrl fills the gaps with 0, so no lane "
          "keeps %s. Any operation can take that, with an undefined old."),
        old);
  } else {
    ms_step_at(recorder, MS_STEP_ANALYSIS, "old-is-zero", move->instr);
    ms_recorder_title(recorder, _("bound_ctrl can supply old"));
    ms_recorder_say(
        recorder,
        _("The masks enable every lane, and those without a source keep %s, which is 0. "
          "Setting bound_ctrl gives the same 0, for any operation."),
        old);
  }
  show_old(combiner, plan);
  ms_mark_operand(recorder, move->instr, move->old, OLD_TONE);
  ms_mark_operand(recorder, move->instr, move->row_mask, MS_TONE_FOCUS);
  ms_mark_operand(recorder, move->instr, move->bank_mask, MS_TONE_FOCUS);
  ms_mark_operand(recorder, move->instr, move->bound_ctrl, MS_TONE_FOCUS);
}

static void explain_sequence(const MsDppCombiner *combiner, const MsDppSequence *sequence) {
  MsRecorder *recorder = combiner->recorder;
  g_autofree char *value = ms_operand_to_string(sequence->operand);
  g_autofree char *whole = ms_operand_to_string(&sequence->instr->operands[0]);
  const char *part = ms_subreg_name(sequence->part);
  ms_step_at(recorder, MS_STEP_ANALYSIS, "through-sequence", sequence->instr);
  ms_recorder_title(recorder, _("%s goes on as %s.%s"), value, whole, part);
  ms_recorder_say(
      recorder, _("A REG_SEQUENCE only renames %s, so whatever reads just %s.%s counts as a use."),
      value, whole, part);
  ms_mark_operand(recorder, sequence->instr, sequence->operand, VALUE_TONE);
  if (sequence->scan.objection.rule)
    return;
  ms_recorder_say(recorder, _("A scan of its own finds EXEC unchanged up to the last use of %s."),
                  whole);
  show_scan(combiner, &sequence->scan);
}

static void explain_identity(MsRecorder *recorder, const MsDppPlan *plan, const MsDppFold *fold) {
  const MsOperand *src1 = ms_dpp_fold_operand(fold, MS_OPNAME_SRC1);
  g_autofree char *name = ms_operand_to_string(src1);
  g_autofree char *number = g_strdup_printf("%" G_GINT64_FORMAT, plan->old.value);
  ms_recorder_say(recorder, _("LLVM knows %s as its identity, so %s becomes old."), number, name);
  ms_mark_operand(recorder, fold->use, src1, OLD_TONE);
}

static void explain_fold(MsRecorder *recorder, const MsDppPlan *plan, const MsDppFold *fold) {
  const MsInstr *use = fold->use;
  g_autofree char *value = ms_operand_to_string(fold->operand);
  ms_step_at(recorder, MS_STEP_ANALYSIS, "use-can-fold", use);
  ms_recorder_title(recorder, _("%s can take %s"), use->opcode, value);
  if (!fold->commuted)
    ms_recorder_say(recorder, _("%s reads %s as src0, the operand that DPP permutes."), use->opcode,
                    value);
  else if (fold->opcode == use->desc)
    ms_recorder_say(recorder, _("%s reads %s as src1, and commutes to bring it to src0."),
                    use->opcode, value);
  else
    ms_recorder_say(recorder, _("%s reads %s as src1, and commutes to %s to bring it to src0."),
                    use->opcode, value, ms_opcode_name(fold->opcode));
  if (fold->shrinkable && !ms_amdgpu_is(fold->folded->desc, MS_AMDGPU_VOP3))
    ms_recorder_say(recorder, _("It needs nothing of VOP3, so it shrinks to the 32-bit encoding."));
  if (plan->fill == MS_DPP_FILL_IDENTITY)
    explain_identity(recorder, plan, fold);
  ms_recorder_fact(recorder, _("DPP form"), MS_TONE_NEUTRAL, "%s", fold->folded->opcode);
  ms_mark_row(recorder, use, MS_TONE_GOOD, fold->folded->opcode);
  ms_mark_operand(recorder, use, fold->operand, VALUE_TONE);
  ms_mark_operand(recorder, plan->move.instr, plan->move.result, VALUE_TONE);
}

void ms_dpp_explain_plan(const MsDppCombiner *combiner, const MsDppPlan *plan) {
  const MsInstr *instr = plan->move.instr;
  MsBlockId block = ms_editor_position(combiner->editor, instr->id).block;
  g_autofree char *value =
      plan->move.result ? ms_operand_to_string(plan->move.result) : g_strdup(instr->opcode);
  g_autofree char *phase =
      g_strdup_printf(_("%s in %s"), value, ms_editor_block(combiner->editor, block)->label);
  ms_recorder_phase(combiner->recorder, phase);
  if (!plan->move.result)
    return;

  explain_move(combiner, plan, value);
  if (plan->scan.n_uses > 0 && !plan->scan.objection.rule)
    explain_scan(combiner, &plan->scan);
  if (plan->fill != MS_DPP_FILL_UNDECIDED)
    explain_fill(combiner, plan);
  for (uint32_t i = 0; i < plan->sequences->len; i++)
    explain_sequence(combiner, ms_dpp_nth_sequence(plan, i));
  for (uint32_t i = 0; i < plan->folds->len; i++)
    explain_fold(combiner->recorder, plan, ms_dpp_nth_fold(plan, i));
}

static void explain_older_scan(const MsDppCombiner *combiner, const MsDppScan *scan) {
  MsRecorder *recorder = combiner->recorder;
  if ((combiner->switches & MS_DPP_COUNT_INSTRUCTIONS) && scan->repeating) {
    ms_recorder_say(recorder,
                    _("This revision assumes that the uses in %s lie apart in the use list, so the "
                      "instruction is counted for each of them but crossed off once."),
                    scan->repeating->opcode);
    ms_mark_row(recorder, scan->repeating, MS_TONE_ORANGE, _("counted again, crossed off once"));
  }
  if ((combiner->switches & MS_DPP_SCAN_TO_END) && scan->last_use) {
    ms_recorder_say(recorder, _("This revision scans to the end of the block, whatever the uses."));
    ms_mark_row(recorder, scan->last_use, VALUE_TONE, _("last use seen"));
  }
}

static void explain_rollback(MsRecorder *recorder, const MsDppPlan *plan, const MsInstr *blamed) {
  uint32_t n_undone = 0;
  for (uint32_t i = 0; i < plan->folds->len; i++) {
    const MsInstr *use = ms_dpp_nth_fold(plan, i)->use;
    if (use != blamed) {
      ms_mark_row(recorder, use, MS_TONE_MUTED, _("rolled back"));
      n_undone++;
    }
  }
  if (n_undone)
    ms_recorder_say(
        recorder,
        g_dngettext(GETTEXT_PACKAGE, "The move has to stay, so %u other fold is rolled back.",
                    "The move has to stay, so %u other folds are rolled back.", n_undone),
        n_undone);
}

void ms_dpp_explain_refusal(const MsDppCombiner *combiner, const MsDppPlan *plan,
                            const MsObjection *objection) {
  MsRecorder *recorder = combiner->recorder;
  ms_objection_decline(recorder, objection, terms_of(plan).list);
  const MsDppScan *scan = failed_scan(plan);
  MsDppRule rule = ms_dpp_rule_of(objection);
  if (scan) {
    show_scan(combiner, scan);
    explain_older_scan(combiner, scan);
  } else if (rule >= MS_DPP_OLD_UNDEFINED && rule <= MS_DPP_SRC1_CLASS) {
    show_old(combiner, plan);
  }
  if (objection->instr != plan->move.instr)
    ms_mark_row(recorder, plan->move.instr, MS_TONE_FOCUS, _("stays"));
  explain_rollback(recorder, plan, objection->instr);
  if (objection != &plan->defect)
    return;
  ms_recorder_say(recorder, plan->reached_twice ? _("LLVM 22 does so, and crashes.")
                                                : _("LLVM 22 folds all the same."));
  ms_dpp_note_difference(combiner);
}

static void explain_untraced_old(const MsDppCombiner *combiner, const MsDppPlan *plan) {
  for (uint32_t i = 0; plan->fill == MS_DPP_FILL_IDENTITY && i < plan->folds->len; i++) {
    const MsOperand *src1 = ms_dpp_fold_operand(ms_dpp_nth_fold(plan, i), MS_OPNAME_SRC1);
    if (ms_dpp_trace(combiner, src1).kind != MS_DPP_ORIGIN_LOST)
      continue;
    g_autofree char *name = ms_operand_to_string(src1);
    ms_recorder_say(combiner->recorder,
                    _("LLVM 22 cannot trace %s through its REG_SEQUENCE, and marks it undef as "
                      "old, which loses its value. The default revision does not."),
                    name);
    ms_dpp_note_difference(combiner);
  }
}

void ms_dpp_explain_commit(const MsDppCombiner *combiner, const MsDppPlan *plan) {
  MsRecorder *recorder = combiner->recorder;
  const MsDppFold *first = ms_dpp_nth_fold(plan, 0);
  uint32_t n_folds = plan->folds->len;
  g_autofree char *value = ms_operand_to_string(plan->move.result);
  g_autofree char *source = ms_operand_to_string(plan->move.source);
  ms_step_at(recorder, MS_STEP_REWRITE, "fold", first->use);
  ms_recorder_title(recorder, _("%s is folded"), value);
  if (n_folds == 1)
    ms_recorder_say(recorder, _("%s permutes %s itself, and the move goes."), first->folded->opcode,
                    source);
  else
    ms_recorder_say(recorder,
                    g_dngettext(GETTEXT_PACKAGE, "%u use permutes %s itself, and the move goes.",
                                "The %u uses permute %s themselves, and the move goes.", n_folds),
                    n_folds, source);
  if (ms_dpp_needs_fresh_old(plan))
    ms_recorder_say(recorder, _("A new IMPLICIT_DEF stands in for old, which is tied to the result "
                                "and would otherwise cost a copy."));
  if (plan->sequences->len > 0)
    ms_recorder_say(recorder, _("A REG_SEQUENCE goes too if nothing reads it now; otherwise its "
                                "operand becomes undef."));
  explain_untraced_old(combiner, plan);
  if (!plan->defect.rule)
    return;
  ms_objection_say(recorder, &plan->defect, terms_of(plan).list);
  ms_recorder_say(recorder, _("LLVM 22 does not check for that; the default revision declines."));
  ms_dpp_note_difference(combiner);
}

void ms_dpp_report(const MsDppCombiner *combiner, const MsDppPlan *plan) {
  static const MsRule endless = {"copy-cycle", N_("Copies of each other"),
                                 N_("{old} is defined by a cycle of copies, which llc follows for "
                                    "ever in search of a constant.")};
  MsRecorder *recorder = combiner->recorder;
  Terms terms = terms_of(plan);
  MsDppRule defect = ms_dpp_rule_of(&plan->defect);
  if (ms_dpp_rule_of(&plan->objection) == MS_DPP_SCAN_LEFT_BLOCK &&
      (combiner->switches & (MS_DPP_COUNT_INSTRUCTIONS | MS_DPP_KEEP_DEFECTS)))
    ms_objection_report(recorder, &plan->objection, terms.list, "scan-overrun",
                        _("llc reads past the end of the block"));
  if (!keeps_defects(combiner))
    return;
  if (plan->old.kind == MS_DPP_ORIGIN_CYCLE)
    ms_objection_report(recorder, &(MsObjection){&endless, plan->move.instr, plan->move.old, NULL},
                        terms.list, "hang", _("llc 22 never finishes"));
  else if (defect == MS_DPP_FOLDED_TWICE)
    ms_objection_report(recorder, &plan->defect, terms.list, "crash", _("llc 22 crashes"));
  else if (defect < MS_DPP_REVERSED_OPCODE)
    ms_objection_report(recorder, &plan->defect, terms.list, "illegal-code", _("Illegal code"));
}
