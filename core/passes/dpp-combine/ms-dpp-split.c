/* Lowers a 64-bit move that did not fold: to the real instruction, or to two 32-bit moves. */
#include "passes/dpp-combine/ms-dpp.h"

#include "mir/ms-printer.h"

#include <glib/gi18n-lib.h>

static bool has_real_move(const MsTarget *target, const MsDppMove *move) {
  return (ms_amdgpu_has_feature(target, "gfx940-insts") ||
          ms_amdgpu_has_feature(target, "gfx1250-insts")) &&
         ms_amdgpu_has_feature(target, "dpp-64bit") &&
         ms_dpp_wide_alu_takes(target, move->control->imm);
}

static void use_real_move(MsDppCombiner *combiner, const MsDppMove *move) {
  MsRecorder *recorder = combiner->recorder;
  const MsOpcode *real = ms_amdgpu_opcode("V_MOV_B64_dpp");
  if (move->instr->desc == real)
    return;
  ms_step_at(recorder, MS_STEP_REWRITE, "real-wide-move", move->instr);
  ms_recorder_title(recorder, _("The pseudo becomes V_MOV_B64_dpp"));
  ms_recorder_say(recorder, _("This processor moves 64 bits under that control in one "
                              "instruction, so the move is not split."));
  MsInstr *instr = ms_instr_copy(ms_recorder_arena(recorder), move->instr);
  instr->desc = real;
  instr->opcode = ms_opcode_name(real);
  ms_recorder_replace(recorder, move->instr->id, instr);
}

/* LLVM 22 takes the half of the whole register, even where the operand names a part of it. */
static MsOperand half_of(const MsDppCombiner *combiner, const MsOperand *whole,
                         const MsSubreg *half) {
  if (!ms_operand_is_virtual(whole))
    return ms_operand_physical(ms_amdgpu_arch(), ms_amdgpu_register_subreg(whole->reg, half),
                               whole->flags & MS_OPERAND_DEF);
  if (ms_operand_is_def(whole))
    return ms_editor_operand(combiner->editor, ms_editor_new_reg(combiner->editor, "vgpr_32"),
                             MS_OPERAND_DEF);
  MsOperand operand =
      ms_editor_operand(combiner->editor, whole->reg, whole->flags & MS_OPERAND_UNDEF);
  const MsSubreg *outer =
      combiner->switches & MS_DPP_KEEP_DEFECTS ? NULL : ms_operand_subreg(whole);
  operand.subreg = ms_subreg_name(ms_subreg_compose(outer, half));
  return operand;
}

static MsInstr *build(const MsDppCombiner *combiner, const MsDppMove *move, const char *opcode,
                      const MsOperand *operands, uint32_t count) {
  MsInstr *instr = ms_amdgpu_build(ms_recorder_arena(combiner->recorder), ms_amdgpu_opcode(opcode),
                                   operands, count);
  ms_instr_take_location(instr, move->instr);
  return instr;
}

static const MsInstr *insert_half(MsDppCombiner *combiner, const MsDppMove *move, uint32_t offset) {
  const MsSubreg *half = ms_amdgpu_subreg_at(offset, 32);
  const MsOperand operands[] = {half_of(combiner, move->result, half),
                                half_of(combiner, move->old, half),
                                half_of(combiner, move->source, half),
                                *move->control,
                                *move->row_mask,
                                *move->bank_mask,
                                *move->bound_ctrl};
  const MsInstr *instr =
      ms_recorder_insert(combiner->recorder, ms_position_before(combiner->editor, move->instr),
                         build(combiner, move, "V_MOV_B32_dpp", operands, G_N_ELEMENTS(operands)));
  ms_dpp_note_birth(combiner, instr);
  return instr;
}

static void join_halves(MsDppCombiner *combiner, const MsDppMove *move, const MsInstr *low,
                        const MsInstr *high) {
  const MsEditor *editor = combiner->editor;
  const MsOperand operands[] = {ms_editor_operand(editor, move->result->reg, MS_OPERAND_DEF),
                                ms_editor_operand(editor, low->operands[0].reg, 0),
                                {.kind = MS_OPERAND_SUBREG_INDEX, .text = "%subreg.sub0"},
                                ms_editor_operand(editor, high->operands[0].reg, 0),
                                {.kind = MS_OPERAND_SUBREG_INDEX, .text = "%subreg.sub1"}};
  MsInstr *instr = build(combiner, move, "REG_SEQUENCE", operands, G_N_ELEMENTS(operands));
  ms_dpp_note_birth(combiner, ms_recorder_replace(combiner->recorder, move->instr->id, instr));
}

static void explain_split(const MsDppCombiner *combiner, const MsDppMove *move) {
  MsRecorder *recorder = combiner->recorder;
  g_autofree char *value = ms_operand_to_string(move->result);
  ms_step_at(recorder, MS_STEP_REWRITE, "split-wide-move", move->instr);
  ms_recorder_title(recorder, _("%s is split in two"), value);
  ms_recorder_say(recorder,
                  _("DPP permutes lanes, not bits, so each half of %s can have a 32-bit "
                    "move of its own. Each of those is then a candidate."),
                  value);
  if (!ms_subreg_offset(ms_operand_subreg(move->source)) &&
      !ms_subreg_offset(ms_operand_subreg(move->old)))
    return;
  ms_recorder_say(recorder, _("The move reads part of a wider register. LLVM 22 forgets which "
                              "part, and reads sub0 and sub1 of the whole."));
  ms_dpp_note_difference(combiner);
}

static bool has_halves(const MsOperand *operand) {
  const MsSubreg *high = ms_amdgpu_subreg_at(32, 32);
  if (ms_operand_is_virtual(operand))
    return ms_subreg_compose(ms_operand_subreg(operand), high);
  return ms_reg_is_physical(operand->reg) && ms_amdgpu_register_subreg(operand->reg, high);
}

bool ms_dpp_lower_wide(MsDppCombiner *combiner, const MsDppMove *move, MsInstrId halves[2]) {
  if (has_real_move(combiner->target, move)) {
    use_real_move(combiner, move);
    return false;
  }
  if (!has_halves(move->result) || !has_halves(move->old) || !has_halves(move->source))
    return false;

  if (ms_recorder_explains(combiner->recorder))
    explain_split(combiner, move);
  const MsInstr *low = insert_half(combiner, move, 0);
  const MsInstr *high = insert_half(combiner, move, 32);
  if (ms_operand_is_virtual(move->result))
    join_halves(combiner, move, low, high);
  else
    ms_recorder_remove(combiner->recorder, move->instr->id);
  halves[0] = low->id;
  halves[1] = high->id;
  return true;
}
