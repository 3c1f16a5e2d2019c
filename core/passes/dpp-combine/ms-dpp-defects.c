/* What is wrong with plans that LLVM 22 commits. The default revision declines these. */
#include "passes/dpp-combine/ms-dpp.h"

#include <string.h>

typedef MsObjection FoldCheck(const MsDppCombiner *combiner, const MsDppPlan *plan,
                              const MsDppFold *fold);

static MsObjection blame(MsDppRule rule, const MsDppFold *fold, const MsOperand *operand) {
  return ms_dpp_object(rule, fold->use, operand, fold->folded->opcode);
}

/* LLVM asks of the sources only that their classes intersect, and nothing of old or the results. */
static MsObjection check_classes(const MsDppCombiner *combiner, const MsDppPlan *plan,
                                 const MsDppFold *fold) {
  const MsInstr *folded = fold->folded;
  if (!fold->aligned)
    return blame(MS_DPP_OPERAND_MISMATCH, fold, NULL);
  for (uint32_t i = 0; i < ms_opcode_n_operands(folded->desc); i++) {
    const MsOperand *operand = &folded->operands[i];
    if (operand->kind != MS_OPERAND_REG ||
        ms_register_fits(&combiner->legality, folded->desc, i, operand))
      continue;
    MsOpName name = ms_amdgpu_slot(folded->desc, i).name;
    if (name == MS_OPNAME_OLD)
      return blame(MS_DPP_OLD_CLASS, fold, ms_dpp_fold_operand(fold, MS_OPNAME_VDST));
    const MsOperand *original = ms_dpp_fold_operand(fold, name);
    /* What the use already had wrong is not the fold's doing. */
    if (original && original != fold->operand &&
        !ms_register_fits(&combiner->legality, fold->use->desc,
                          ms_operand_index(fold->use, original), original))
      continue;
    return blame(MS_DPP_OPERAND_CLASS, fold, original ? original : fold->operand);
  }
  return MS_NO_OBJECTION;
}

/* LLVM's map to real opcodes gives back an opcode that it has no entry for, on every processor. So
 * one that seems to have an encoding where there is no DPP is suspect, and a DPP form has none. */
static bool is_unmapped(const MsDppCombiner *combiner, const MsInstr *instr) {
  return ms_amdgpu_has_encoding(instr->desc, combiner->without_dpp);
}

static MsObjection check_encoding(const MsDppCombiner *combiner, const MsDppPlan *plan,
                                  const MsDppFold *fold) {
  if (g_str_has_prefix(fold->folded->opcode, "V_DOT4_F32_"))
    return blame(MS_DPP_WRONG_ENCODING, fold, NULL);
  if (!is_unmapped(combiner, fold->folded))
    return MS_NO_OBJECTION;
  /* A use that could not be emitted either is none the worse for the fold. */
  const MsInstr *use = fold->use;
  bool was_emitted =
      strstr(use->opcode, "_PSEUDO") ||
      (ms_amdgpu_has_encoding(use->desc, combiner->target) && !is_unmapped(combiner, use));
  return was_emitted ? blame(MS_DPP_NO_ENCODING, fold, NULL) : MS_NO_OBJECTION;
}

/* The pseudo instructions are shared by all processors, so their src1 is as lax as the laxest. */
static MsObjection check_src1(const MsDppCombiner *combiner, const MsDppPlan *plan,
                              const MsDppFold *fold) {
  const MsOperand *src1 = ms_dpp_fold_operand(fold, MS_OPNAME_SRC1);
  if (!src1 || ms_operand_is_bank(combiner->editor, src1, MS_BANK_VGPR) ||
      ms_amdgpu_has_feature(combiner->target, "dpp-src1-sgpr"))
    return MS_NO_OBJECTION;
  return blame(MS_DPP_SCALAR_SRC1, fold, src1);
}

static MsObjection check_definitions(const MsDppCombiner *combiner, const MsDppPlan *plan,
                                     const MsDppFold *fold) {
  for (uint32_t i = 0; i < fold->use->n_operands; i++) {
    const MsOperand *def = &fold->use->operands[i];
    if (!ms_operand_is_def(def) || (def->flags & MS_OPERAND_DEAD) ||
        ms_instr_find_def(fold->folded, def))
      continue;
    if (ms_reg_is_virtual(def->reg) ? ms_last_reader(combiner->editor, def->reg) != NULL
                                    : ms_physical_reads_touch(combiner->physical, def->reg))
      return blame(MS_DPP_LOST_DEFINITION, fold, def);
  }
  return MS_NO_OBJECTION;
}

static MsObjection check_reversal(const MsDppCombiner *combiner, const MsDppPlan *plan,
                                  const MsDppFold *fold) {
  const char *name = fold->folded->opcode;
  bool subtracts = strstr(name, "SUBREV_") || strstr(name, "SUBBREV_");
  bool shifts = strstr(name, "SHLREV_") || strstr(name, "SHRREV_");
  if ((subtracts && !strstr(name, "REV_F")) ||
      (shifts && ms_amdgpu_generation(combiner->target) < MS_GFX11))
    return blame(MS_DPP_REVERSED_OPCODE, fold, fold->operand);
  return MS_NO_OBJECTION;
}

static MsObjection check_half(const MsDppCombiner *combiner, const MsDppPlan *plan,
                              const MsDppFold *fold) {
  const MsDppOrigin *old = &plan->old;
  if (plan->fill != MS_DPP_FILL_IDENTITY || old->offset != 32 ||
      ms_dpp_is_identity(fold->opcode, old->value >> 32))
    return MS_NO_OBJECTION;
  const MsInstr *def = ms_editor_instr(combiner->editor, old->def);
  return ms_dpp_object(MS_DPP_WRONG_HALF, def, &def->operands[1], NULL);
}

static MsObjection check_truncation(const MsDppCombiner *combiner, const MsDppPlan *plan,
                                    const MsDppFold *fold) {
  if (plan->fill != MS_DPP_FILL_IDENTITY || !strstr(fold->folded->opcode, "24_"))
    return MS_NO_OBJECTION;
  const MsOperand *result = &fold->use->operands[0];
  if (ms_operand_is_virtual(result) && !ms_last_reader(combiner->editor, result->reg))
    return MS_NO_OBJECTION;
  return blame(MS_DPP_INEXACT_IDENTITY, fold, ms_dpp_fold_operand(fold, MS_OPNAME_SRC1));
}

static MsObjection check_vcc(const MsDppCombiner *combiner, const MsDppPlan *plan,
                             const MsDppFold *fold) {
  if (!fold->shrinkable)
    return MS_NO_OBJECTION;
  MsReg vcc = ms_amdgpu_register("vcc");
  if (ms_instr_defines(fold->folded, vcc) && !ms_instr_defines(fold->use, vcc) &&
      ms_physical_reads_vcc_after(combiner->physical, fold->use->id))
    return blame(MS_DPP_CLOBBERS_VCC, fold, ms_named_operand(fold->use, MS_OPNAME_SDST));
  return MS_NO_OBJECTION;
}

/* The choice of the result's half is kept in src0's modifiers, and commuting carries it off. */
static MsObjection check_modifiers(const MsDppCombiner *combiner, const MsDppPlan *plan,
                                   const MsDppFold *fold) {
  const MsOpName name = MS_OPNAME_SRC0_MODIFIERS;
  if (fold->commuted && !ms_amdgpu_is(fold->opcode, MS_AMDGPU_VOP3P) &&
      (ms_named_imm_or(fold->use, name, 0) & MS_SRC_MOD_OP_SEL_1))
    return blame(MS_DPP_LOST_OP_SEL, fold, ms_named_operand(fold->use, name));
  return MS_NO_OBJECTION;
}

static MsObjection check_second_part(const MsDppSequence *sequence) {
  const MsInstr *instr = sequence->instr;
  for (uint32_t i = 1; i < instr->n_operands; i++) {
    const MsOperand *operand = &instr->operands[i];
    if (operand != sequence->operand && ms_operand_is_use(operand) &&
        operand->reg == sequence->operand->reg && sequence->scan.n_uses > 0)
      return ms_dpp_object(MS_DPP_TWO_LANES, instr, operand, NULL);
  }
  return MS_NO_OBJECTION;
}

static bool is_folded(const MsDppPlan *plan, const MsOperand *operand) {
  for (uint32_t i = 0; i < plan->folds->len; i++) {
    if (ms_dpp_nth_fold(plan, i)->operand == operand)
      return true;
  }
  return false;
}

static MsObjection check_readers(const MsDppPlan *plan, const MsDppSequence *sequence) {
  for (uint32_t i = 0; i < sequence->scan.n_uses; i++) {
    MsOperandRef reader = sequence->scan.uses[i];
    const MsOperand *operand = &reader.instr->operands[reader.operand];
    if (!is_folded(plan, operand) && !(operand->flags & MS_OPERAND_UNDEF) &&
        (ms_subreg_lane_mask(ms_operand_subreg(operand)) & ms_subreg_lane_mask(sequence->part)))
      return ms_dpp_object(MS_DPP_SEQUENCE_READ_WHOLE, reader.instr, operand, NULL);
  }
  return MS_NO_OBJECTION;
}

MsObjection ms_dpp_find_defect(const MsDppCombiner *combiner, const MsDppPlan *plan) {
  static FoldCheck *const checks[] = {check_classes,     check_encoding, check_src1,
                                      check_definitions, check_reversal, check_half,
                                      check_truncation,  check_vcc,      check_modifiers};
  if (plan->reached_twice)
    return ms_dpp_object(MS_DPP_FOLDED_TWICE, plan->reached_twice, NULL, NULL);

  /* Illegal code is looked for first, since that is a finding under llvm-22. */
  MsObjection defect = MS_NO_OBJECTION;
  for (uint32_t i = 0; !defect.rule && i < plan->sequences->len; i++)
    defect = check_second_part(ms_dpp_nth_sequence(plan, i));
  for (size_t c = 0; c < G_N_ELEMENTS(checks); c++) {
    for (uint32_t i = 0; !defect.rule && i < plan->folds->len; i++)
      defect = checks[c](combiner, plan, ms_dpp_nth_fold(plan, i));
  }
  for (uint32_t i = 0; !defect.rule && i < plan->sequences->len; i++)
    defect = check_readers(plan, ms_dpp_nth_sequence(plan, i));
  return defect;
}
