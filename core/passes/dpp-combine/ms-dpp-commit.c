/* Carries out a plan: the uses become DPP instructions, and the move goes. */
#include "passes/dpp-combine/ms-dpp.h"

#include "mir/ms-printer.h"

#include <glib/gi18n-lib.h>

static MsOperand define_fresh_old(MsDppCombiner *combiner, const MsDppMove *move) {
  MsEditor *editor = combiner->editor;
  MsReg reg = ms_editor_new_reg(editor, ms_editor_reg(editor, move->result->reg)->klass);
  MsOperand result = ms_editor_operand(editor, reg, MS_OPERAND_DEF);
  MsInstr *instr = ms_amdgpu_build(ms_recorder_arena(combiner->recorder),
                                   ms_amdgpu_opcode("IMPLICIT_DEF"), &result, 1);
  ms_instr_take_location(instr, move->instr);
  ms_dpp_note_birth(combiner, ms_recorder_insert(combiner->recorder,
                                                 ms_position_before(editor, move->instr), instr));
  return ms_editor_operand(editor, reg, 0);
}

static void replace_uses(MsDppCombiner *combiner, const MsDppPlan *plan) {
  bool fresh = ms_dpp_needs_fresh_old(plan);
  MsOperand old = fresh ? define_fresh_old(combiner, &plan->move) : *plan->move.old;
  for (uint32_t i = 0; i < plan->folds->len; i++) {
    MsInstr *folded = ms_dpp_nth_fold(plan, i)->folded;
    int slot = ms_amdgpu_operand_index(folded->desc, MS_OPNAME_OLD);
    if (fresh && slot >= 0)
      folded->operands[slot] = old;
    MsInstrId id = ms_dpp_nth_fold(plan, i)->use->id;
    ms_dpp_note_birth(combiner, ms_recorder_replace(combiner->recorder, id, folded));
  }
}

static void release_sequence(MsDppCombiner *combiner, const MsDppSequence *sequence) {
  const MsInstr *instr = sequence->instr;
  if (!ms_last_reader(combiner->editor, instr->operands[0].reg))
    ms_recorder_remove(combiner->recorder, instr->id);
  else
    ms_recorder_set_operand_flags(combiner->recorder, instr->id,
                                  ms_operand_index(instr, sequence->operand),
                                  sequence->operand->flags | MS_OPERAND_UNDEF);
}

static bool is_read_by_later_fold(const MsDppPlan *plan, const bool *passed, MsReg reg) {
  for (uint32_t i = 0; i < plan->folds->len; i++) {
    if (!passed[i] && ms_instr_reads(ms_dpp_nth_fold(plan, i)->folded, reg))
      return true;
  }
  return false;
}

static void handle_stale_kill(MsDppCombiner *combiner, const MsInstr *instr, uint32_t index) {
  MsRecorder *recorder = combiner->recorder;
  const MsOperand *operand = &instr->operands[index];
  g_autofree char *name = ms_operand_to_string(operand);
  bool keep = combiner->switches & MS_DPP_KEEP_DEFECTS;
  if (keep) {
    ms_recorder_say(recorder, _("%s is now read after %s kills it, which the verifier rejects."),
                    name, instr->opcode);
  } else {
    ms_recorder_say(recorder, _("%s now lives past %s, so its kill flag goes; LLVM 22 leaves it."),
                    name, instr->opcode);
    ms_recorder_set_operand_flags(recorder, instr->id, index, operand->flags & ~MS_OPERAND_KILLED);
  }
  ms_mark_operand(recorder, instr, operand, keep ? MS_TONE_BAD : MS_TONE_FOCUS);
  ms_dpp_note_difference(combiner);
}

/* The move's operands are now read further down, perhaps past what was their last use. */
static void revise_kills(MsDppCombiner *combiner, const MsDppPlan *plan) {
  bool *passed = g_new0(bool, plan->folds->len);
  uint32_t n_ahead = plan->folds->len;
  const MsInstr *instr = plan->move.instr;
  while (n_ahead > 0 && (instr = ms_editor_next(combiner->editor, instr))) {
    for (uint32_t i = 0; i < plan->folds->len; i++) {
      if (ms_dpp_nth_fold(plan, i)->use->id == instr->id) {
        passed[i] = true;
        n_ahead--;
      }
    }
    for (uint32_t i = 0; i < instr->n_operands; i++) {
      const MsOperand *operand = &instr->operands[i];
      if (ms_operand_is_use(operand) && (operand->flags & MS_OPERAND_KILLED) &&
          (operand->reg == plan->move.source->reg || operand->reg == plan->move.old->reg) &&
          is_read_by_later_fold(plan, passed, operand->reg))
        handle_stale_kill(combiner, instr, i);
    }
  }
  g_free(passed);
}

void ms_dpp_commit(MsDppCombiner *combiner, const MsDppPlan *plan) {
  replace_uses(combiner, plan);
  for (uint32_t i = 0; i < plan->sequences->len; i++)
    release_sequence(combiner, ms_dpp_nth_sequence(plan, i));
  revise_kills(combiner, plan);
  ms_recorder_remove(combiner->recorder, plan->move.instr->id);
}
