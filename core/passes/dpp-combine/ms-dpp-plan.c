/* Decides, by LLVM 22's rules, whether a move folds into all of its uses. */
#include "passes/dpp-combine/ms-dpp.h"

enum {
  ROW_BROADCAST_FIRST = 0x150,
  ROW_BROADCAST_LAST = 0x15F,
  ALL_ROWS = 0xF,
  ALL_BANKS = 0xF
};

static const MsOperand *named_immediate(const MsInstr *instr, MsOpName name) {
  const MsOperand *operand = ms_named_operand(instr, name);
  return operand && operand->kind == MS_OPERAND_IMM ? operand : NULL;
}

/* Leaves all but `instr` empty if that does not have the operands of a DPP move. */
static void read_move(const MsInstr *instr, MsDppMove *move) {
  *move = (MsDppMove){
      .instr = instr,
      .result = ms_named_register(instr, MS_OPNAME_VDST),
      .old = ms_named_register(instr, MS_OPNAME_OLD),
      .source = ms_named_register(instr, MS_OPNAME_SRC0),
      .control = named_immediate(instr, MS_OPNAME_DPP_CTRL),
      .row_mask = named_immediate(instr, MS_OPNAME_ROW_MASK),
      .bank_mask = named_immediate(instr, MS_OPNAME_BANK_MASK),
      .bound_ctrl = named_immediate(instr, MS_OPNAME_BOUND_CTRL),
      .wide = !ms_instr_has_opcode(instr, "V_MOV_B32_dpp"),
  };
  if (!move->result || !ms_operand_is_def(move->result) || !move->old || !move->source ||
      !move->control || !move->row_mask || !move->bank_mask || !move->bound_ctrl) {
    *move = (MsDppMove){.instr = instr};
    return;
  }
  move->all_lanes = move->row_mask->imm == ALL_ROWS && move->bank_mask->imm == ALL_BANKS;
}

bool ms_dpp_wide_alu_takes(const MsTarget *target, int64_t control) {
  return control >= ROW_BROADCAST_FIRST && control <= ROW_BROADCAST_LAST &&
         (ms_amdgpu_generation(target) == MS_GFX12 ||
          ms_amdgpu_has_feature(target, "gfx90a-insts"));
}

static MsObjection check_move(const MsDppCombiner *combiner, MsDppPlan *plan, uint32_t switches) {
  const MsDppMove *move = &plan->move;
  const MsInstr *instr = move->instr;
  if (!move->result)
    return ms_dpp_object(MS_DPP_OPAQUE, instr, NULL, NULL);
  if (!ms_amdgpu_has_feature(combiner->target, "dpp"))
    return ms_dpp_object(MS_DPP_NO_DPP, instr, NULL, NULL);
  if (ms_instr_in_bundle(combiner->editor, instr))
    return ms_dpp_object(MS_DPP_IN_BUNDLE, instr, NULL, NULL);
  if (move->wide && !ms_amdgpu_has_feature(combiner->target, "dpp-64bit"))
    return ms_dpp_object(MS_DPP_NO_WIDE_DPP, instr, NULL, NULL);
  if (!ms_operand_is_virtual(move->result))
    return ms_dpp_object(MS_DPP_PHYSICAL_RESULT, instr, move->result, NULL);

  plan->scan = ms_dpp_scan(combiner, plan, instr, switches);
  if (plan->scan.objection.rule)
    return plan->scan.objection;
  if (plan->scan.n_uses == 0)
    return ms_dpp_object(MS_DPP_NO_USES, instr, move->result, NULL);
  if (move->wide && !ms_dpp_wide_alu_takes(combiner->target, move->control->imm))
    return ms_dpp_object(MS_DPP_WIDE_CONTROL, instr, move->control, NULL);
  if (!ms_operand_is_virtual(move->old))
    return ms_dpp_object(MS_DPP_PHYSICAL_SOURCE, instr, move->old, NULL);
  if (!ms_operand_is_virtual(move->source))
    return ms_dpp_object(MS_DPP_PHYSICAL_SOURCE, instr, move->source, NULL);
  return MS_NO_OBJECTION;
}

/* Where the move has no lane to read it gives 0 or old, and the use computes with that. A folded
 * instruction can compute with 0 there, or else skip the lane, and no more. */
static MsObjection choose_fill(const MsDppCombiner *combiner, MsDppPlan *plan) {
  const MsDppMove *move = &plan->move;
  plan->old = ms_dpp_trace(combiner, move->old);
  bool constant = plan->old.kind == MS_DPP_ORIGIN_CONSTANT;
  bool zero = constant && plan->old.value == 0;
  if (move->all_lanes && (move->bound_ctrl->imm || zero)) {
    plan->fill = MS_DPP_FILL_ZERO;
    return MS_NO_OBJECTION;
  }
  if (!constant) {
    bool undefined =
        plan->old.kind == MS_DPP_ORIGIN_NONE || plan->old.kind == MS_DPP_ORIGIN_UNDEFINED;
    return ms_dpp_object(undefined ? MS_DPP_OLD_UNDEFINED : MS_DPP_OLD_NOT_CONSTANT, move->instr,
                         move->old, NULL);
  }
  if (move->bound_ctrl->imm && !zero)
    return ms_dpp_object(MS_DPP_OLD_AND_ZERO, move->instr, move->bound_ctrl, NULL);
  plan->fill = MS_DPP_FILL_IDENTITY;
  return MS_NO_OBJECTION;
}

/* LLVM takes the first part that the move fills, whichever use led it to the sequence. */
static const MsOperand *find_part(const MsInstr *sequence, MsReg value) {
  for (uint32_t i = 1; i + 1 < sequence->n_operands; i += 2) {
    const MsOperand *operand = &sequence->operands[i];
    if (operand->kind == MS_OPERAND_REG && operand->reg == value)
      return ms_operand_subreg_index(operand + 1) ? operand : NULL;
  }
  return NULL;
}

static const MsDppSequence *find_sequence(const MsDppPlan *plan, const MsInstr *instr) {
  for (uint32_t i = 0; i < plan->sequences->len; i++) {
    if (ms_dpp_nth_sequence(plan, i)->instr == instr)
      return ms_dpp_nth_sequence(plan, i);
  }
  return NULL;
}

/* A fold that is already planned may have kept the same value as another of its operands. */
static MsObjection check_earlier_folds(const MsDppPlan *plan, const MsDppSequence *sequence) {
  for (uint32_t i = 0; i < sequence->scan.n_uses; i++) {
    MsOperandRef reader = sequence->scan.uses[i];
    const MsOperand *operand = &reader.instr->operands[reader.operand];
    for (uint32_t f = 0; ms_operand_subreg(operand) == sequence->part && f < plan->folds->len;
         f++) {
      if (ms_dpp_nth_fold(plan, f)->use == reader.instr)
        return ms_dpp_object(MS_DPP_USED_TWICE, reader.instr, operand, NULL);
    }
  }
  return MS_NO_OBJECTION;
}

/* Adds to `pending` the uses that read just the move's part of a REG_SEQUENCE. */
static MsObjection enter_sequence(const MsDppCombiner *combiner, MsDppPlan *plan, MsOperandRef use,
                                  uint32_t switches, GArray *pending) {
  const MsOperand *operand = &use.instr->operands[use.operand];
  const MsOperand *result = &use.instr->operands[0];
  if (!ms_operand_is_def(result) || !ms_operand_is_virtual(result))
    return ms_dpp_object(MS_DPP_SEQUENCE_UNREAD, use.instr, operand, NULL);
  MsDppSequence sequence = {.instr = use.instr,
                            .operand = find_part(use.instr, plan->move.result->reg),
                            .scan = ms_dpp_scan(combiner, plan, use.instr, switches)};
  if (!sequence.operand)
    return ms_dpp_object(MS_DPP_NESTED_SEQUENCE, use.instr, operand, NULL);

  sequence.part = ms_operand_subreg_index(sequence.operand + 1);
  for (uint32_t i = 0; i < sequence.scan.n_uses; i++) {
    MsOperandRef reader = sequence.scan.uses[i];
    if (ms_operand_subreg(&reader.instr->operands[reader.operand]) == sequence.part) {
      g_array_append_val(pending, reader);
      sequence.n_readers++;
    }
  }
  g_array_append_val(plan->sequences, sequence);
  return sequence.scan.objection.rule ? sequence.scan.objection
                                      : check_earlier_folds(plan, &sequence);
}

static MsObjection follow_sequence(const MsDppCombiner *combiner, MsDppPlan *plan, MsOperandRef use,
                                   uint32_t switches, GArray *pending) {
  const MsDppSequence *known = find_sequence(plan, use.instr);
  if (!known) {
    MsObjection objection = enter_sequence(combiner, plan, use, switches, pending);
    if (objection.rule)
      return objection;
  }
  const MsDppSequence *sequence = find_sequence(plan, use.instr);
  for (uint32_t i = 0; known && i < sequence->scan.n_uses; i++) {
    MsOperandRef reader = sequence->scan.uses[i];
    if (ms_operand_subreg(&reader.instr->operands[reader.operand]) == sequence->part)
      plan->reached_twice = reader.instr;
  }
  /* LLVM commits only if the last thing that it did was a fold. */
  if (sequence->n_readers == 0 && pending->len == 0)
    return ms_dpp_object(MS_DPP_SEQUENCE_UNREAD, use.instr, sequence->operand, NULL);
  return MS_NO_OBJECTION;
}

static MsObjection add_fold(const MsDppCombiner *combiner, MsDppPlan *plan, MsOperandRef use) {
  MsDppFold fold = {.use = use.instr, .operand = &use.instr->operands[use.operand]};
  MsObjection objection = ms_dpp_try_fold(combiner, plan, &fold);
  if (objection.rule)
    return objection;
  for (uint32_t i = 0; i < plan->folds->len; i++) {
    if (ms_dpp_nth_fold(plan, i)->use == fold.use)
      plan->reached_twice = fold.use;
  }
  g_array_append_val(plan->folds, fold);
  return MS_NO_OBJECTION;
}

/* The last use comes first, and one failure is the end: the move must stay anyway. */
static MsObjection fold_uses(const MsDppCombiner *combiner, MsDppPlan *plan, uint32_t switches) {
  g_autoptr(GArray) pending = g_array_new(false, false, sizeof(MsOperandRef));
  g_array_append_vals(pending, plan->scan.uses, plan->scan.n_uses);
  MsObjection objection = MS_NO_OBJECTION;
  while (pending->len > 0 && !objection.rule) {
    MsOperandRef use = g_array_index(pending, MsOperandRef, pending->len - 1);
    g_array_set_size(pending, pending->len - 1);
    objection = ms_instr_has_opcode(use.instr, "REG_SEQUENCE")
                    ? follow_sequence(combiner, plan, use, switches, pending)
                    : add_fold(combiner, plan, use);
  }
  return objection;
}

void ms_dpp_plan_init(MsDppPlan *plan, const MsDppCombiner *combiner, const MsInstr *instr,
                      uint32_t switches) {
  *plan = (MsDppPlan){.folds = g_array_new(false, false, sizeof(MsDppFold)),
                      .sequences = g_array_new(false, false, sizeof(MsDppSequence))};
  read_move(instr, &plan->move);
  plan->objection = check_move(combiner, plan, switches);
  if (!plan->objection.rule)
    plan->objection = choose_fill(combiner, plan);
  if (!plan->objection.rule)
    plan->objection = fold_uses(combiner, plan, switches);
  if (!plan->objection.rule)
    plan->defect = ms_dpp_find_defect(combiner, plan);
}

void ms_dpp_plan_clear(MsDppPlan *plan) {
  g_clear_pointer(&plan->folds, g_array_unref);
  g_clear_pointer(&plan->sequences, g_array_unref);
}
