/* Turns one use of a move into a DPP instruction, or says why LLVM 22 would not. */
#include "passes/dpp-combine/ms-dpp.h"

enum {
  MAX_OPERANDS = 24
};

static const MsOpName source_names[] = {MS_OPNAME_SRC0, MS_OPNAME_SRC1, MS_OPNAME_SRC2};
static const MsOpName modifier_names[] = {MS_OPNAME_SRC0_MODIFIERS, MS_OPNAME_SRC1_MODIFIERS,
                                          MS_OPNAME_SRC2_MODIFIERS};

static bool has_vop3_dpp(const MsDppCombiner *combiner) {
  return ms_amdgpu_generation(combiner->target) >= MS_GFX11;
}

static bool has_operand(const MsOpcode *opcode, MsOpName name) {
  return ms_amdgpu_operand_index(opcode, name) >= 0;
}

static const MsOpcode *encodable(const MsDppCombiner *combiner, const MsOpcode *opcode) {
  return opcode && ms_amdgpu_has_encoding(opcode, combiner->target) ? opcode : NULL;
}

static MsObjection blame(MsDppRule rule, const MsDppFold *fold, const MsOperand *operand,
                         const MsOpcode *detail) {
  return ms_dpp_object(rule, fold->use, operand, detail ? ms_opcode_name(detail) : NULL);
}

const MsOperand *ms_dpp_fold_operand(const MsDppFold *fold, MsOpName name) {
  for (size_t i = 0; fold->commuted && i < 2; i++) {
    if (name == source_names[i])
      return ms_named_operand(fold->use, source_names[1 - i]);
    if (name == modifier_names[i] && has_operand(fold->opcode, modifier_names[0]) &&
        has_operand(fold->opcode, modifier_names[1]))
      return ms_named_operand(fold->use, modifier_names[1 - i]);
  }
  return ms_named_operand(fold->use, name);
}

/* Is the use of a kind that can take DPP? */

static bool has_short_encoding(const MsDppCombiner *combiner, const MsInstr *use) {
  if (ms_instr_has_opcode(use, "V_MUL_LEGACY_F32_e64") &&
      ms_amdgpu_has_feature(combiner->target, "gfx90a-insts"))
    return false;
  /* The short forms of true 16-bit instructions reach only 128 VGPRs, so LLVM holds them back. */
  return ms_amdgpu_is(use->desc, MS_AMDGPU_VOP3) && !ms_amdgpu_is(use->desc, MS_AMDGPU_TRUE16) &&
         encodable(combiner, ms_amdgpu_map(use->desc, MS_AMDGPU_MAP_E32));
}

static MsObjection check_shrinking(const MsDppCombiner *combiner, const MsDppFold *fold) {
  static const struct {
    MsOpName name;
    int64_t allowed;
  } modifiers[] = {{MS_OPNAME_SRC0_MODIFIERS, MS_SRC_MOD_ABS | MS_SRC_MOD_NEG},
                   {MS_OPNAME_SRC1_MODIFIERS, MS_SRC_MOD_ABS | MS_SRC_MOD_NEG},
                   {MS_OPNAME_CLAMP, 0},
                   {MS_OPNAME_OMOD, 0},
                   {MS_OPNAME_BYTE_SEL, 0}};
  const MsInstr *use = fold->use;
  if (!has_short_encoding(combiner, use))
    return blame(MS_DPP_NO_VOP3_DPP, fold, fold->operand, NULL);
  const MsOperand *carry = ms_named_register(use, MS_OPNAME_SDST);
  if (carry &&
      (ms_reg_is_virtual(carry->reg) ? ms_last_reader(combiner->editor, carry->reg) != NULL
                                     : ms_physical_reads_name(combiner->physical, carry->reg)))
    return blame(MS_DPP_CARRY_IS_READ, fold, carry, NULL);
  for (size_t i = 0; i < G_N_ELEMENTS(modifiers); i++) {
    MsOpName name = modifiers[i].name;
    if (ms_named_imm_or(use, name, 0) & ~modifiers[i].allowed)
      return ms_dpp_object(MS_DPP_NEEDS_VOP3, use, ms_named_operand(use, name),
                           ms_opname_text(name));
  }
  return MS_NO_OBJECTION;
}

static MsObjection check_encoding(const MsDppCombiner *combiner, MsDppFold *fold) {
  const MsOpcode *opcode = fold->use->desc;
  bool is_short = ms_amdgpu_is(opcode, MS_AMDGPU_VOP1) || ms_amdgpu_is(opcode, MS_AMDGPU_VOP2);
  bool is_newer = ms_amdgpu_is(opcode, MS_AMDGPU_VOP3) || ms_amdgpu_is(opcode, MS_AMDGPU_VOP3P) ||
                  ms_amdgpu_is(opcode, MS_AMDGPU_VOPC);
  if (opcode && !is_short && !is_newer)
    return ms_amdgpu_is(opcode, MS_AMDGPU_DPP) || ms_amdgpu_is(opcode, MS_AMDGPU_SDWA)
               ? blame(MS_DPP_NO_DPP_FORM, fold, fold->operand, opcode)
               : blame(MS_DPP_NOT_VALU, fold, fold->operand, NULL);
  if (ms_instr_is_opaque(fold->use))
    return blame(MS_DPP_OPAQUE, fold, fold->operand, NULL);
  if (ms_instr_in_bundle(combiner->editor, fold->use))
    return blame(MS_DPP_IN_BUNDLE, fold, NULL, NULL);

  MsObjection shrinking = check_shrinking(combiner, fold);
  fold->shrinkable = !shrinking.rule;
  if (!is_short && !fold->shrinkable && !has_vop3_dpp(combiner))
    return shrinking;
  const MsOperand exec = {.kind = MS_OPERAND_REG, .reg = combiner->exec};
  const MsOperand *write = ms_instr_find_def(fold->use, &exec);
  return write ? blame(MS_DPP_WRITES_EXEC, fold, write, NULL) : MS_NO_OBJECTION;
}

static MsObjection check_position(const MsDppFold *fold) {
  const MsOperand *src0 = ms_named_operand(fold->use, MS_OPNAME_SRC0);
  const MsOperand *src1 = ms_named_operand(fold->use, MS_OPNAME_SRC1);
  if (!src0 || (fold->operand != src0 && fold->operand != src1))
    return blame(MS_DPP_WRONG_OPERAND, fold, fold->operand, NULL);
  for (size_t i = 0; i < G_N_ELEMENTS(source_names); i++) {
    const MsOperand *other = ms_named_operand(fold->use, source_names[i]);
    if (other && other != fold->operand && ms_operands_same_place(other, fold->operand))
      return blame(MS_DPP_USED_TWICE, fold, fold->operand, NULL);
  }
  if (fold->operand == src1 && !ms_instr_is(fold->use, MS_OPCODE_COMMUTABLE))
    return blame(MS_DPP_NOT_COMMUTABLE, fold, src1, NULL);
  return MS_NO_OBJECTION;
}

static bool has_wide_vgpr_operand(const MsDppCombiner *combiner, const MsOpcode *opcode) {
  static const MsOpName names[] = {MS_OPNAME_VDST, MS_OPNAME_SRC0, MS_OPNAME_SRC1, MS_OPNAME_SRC2};
  for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
    int slot = ms_amdgpu_operand_index(opcode, names[i]);
    const MsRegClass *wanted =
        slot < 0 ? NULL : ms_amdgpu_slot_class(opcode, (uint32_t)slot, combiner->target);
    if (wanted && ms_reg_class_bits(wanted) == 64 && ms_reg_class_is_bank(wanted, MS_BANK_VGPR))
      return true;
  }
  return false;
}

/* The double-precision ALU also runs the 32-bit integer multiplications. */
static MsObjection check_wide_alu(const MsDppCombiner *combiner, const MsDppPlan *plan,
                                  const MsDppFold *fold) {
  static const char *const multiplications[] = {"V_MUL_LO_U32_e64", "V_MUL_HI_U32_e64",
                                                "V_MUL_HI_I32_e64", "V_MAD_U32_e64", NULL};
  bool multiplies = g_strv_contains(multiplications, fold->use->opcode);
  if (!ms_amdgpu_has_feature(combiner->target, "dpp-64bit"))
    return multiplies ? blame(MS_DPP_NO_WIDE_DPP, fold, NULL, NULL) : MS_NO_OBJECTION;
  bool wide = multiplies ? ms_amdgpu_has_feature(combiner->target, "gfx1250-insts")
                         : has_wide_vgpr_operand(combiner, fold->use->desc);
  if (wide && !ms_dpp_wide_alu_takes(combiner->target, plan->move.control->imm))
    return blame(MS_DPP_WIDE_CONTROL, fold, NULL, NULL);
  return MS_NO_OBJECTION;
}

/* Brings the value to src0. The use itself stays as it is: the fold only reads it crosswise. */
static MsObjection commute(const MsDppCombiner *combiner, MsDppFold *fold) {
  const MsInstr *use = fold->use;
  const MsOperand *src0 = ms_named_operand(use, MS_OPNAME_SRC0);
  fold->opcode = use->desc;
  if (fold->operand == src0)
    return MS_NO_OBJECTION;

  const MsOpcode *mirror = ms_amdgpu_map(use->desc, MS_AMDGPU_MAP_COMMUTE_REV);
  mirror = mirror ? mirror : ms_amdgpu_map(use->desc, MS_AMDGPU_MAP_COMMUTE_ORIG);
  if (mirror && !encodable(combiner, mirror))
    return blame(MS_DPP_NO_COMMUTED_OPCODE, fold, fold->operand, mirror);

  const MsLegality *legality = &combiner->legality;
  uint32_t slot1 = ms_operand_index(use, fold->operand);
  bool literal =
      src0->kind != MS_OPERAND_REG && !ms_is_inline_constant(legality, use->desc, slot1, src0);
  if (literal || !ms_operand_may_fit(legality, use->desc, slot1, src0) ||
      (src0->kind == MS_OPERAND_REG &&
       !ms_operand_may_fit(legality, use->desc, ms_operand_index(use, src0), fold->operand)))
    return blame(MS_DPP_COMMUTE_ILLEGAL, fold, src0, NULL);
  fold->opcode = mirror ? mirror : use->desc;
  fold->commuted = true;
  return MS_NO_OBJECTION;
}

/* What does it keep in lanes that it skips? */

static bool has_class_of_result(const MsDppCombiner *combiner, const MsDppMove *move,
                                const MsOperand *operand) {
  const MsRegClass *wanted = ms_virtual_class(combiner->editor, move->result->reg);
  const MsRegClass *given = ms_operand_class(combiner->editor, operand);
  if (!wanted || !given)
    return false;
  return operand->subreg ? ms_reg_class_is_subclass(given, wanted) : given == wanted;
}

static MsObjection check_identity(const MsDppCombiner *combiner, const MsDppPlan *plan,
                                  const MsDppFold *fold) {
  if (plan->fill != MS_DPP_FILL_IDENTITY)
    return MS_NO_OBJECTION;
  const MsOperand *src1 = ms_dpp_fold_operand(fold, MS_OPNAME_SRC1);
  if (!src1 || src1->kind != MS_OPERAND_REG)
    return blame(MS_DPP_NO_SRC1_FOR_OLD, fold, src1, NULL);
  if (!ms_dpp_is_identity(fold->opcode, plan->old.value))
    return blame(MS_DPP_NOT_IDENTITY, fold, fold->operand, fold->opcode);
  if (!has_class_of_result(combiner, &plan->move, src1))
    return blame(MS_DPP_SRC1_CLASS, fold, src1, NULL);
  return MS_NO_OBJECTION;
}

/* Until the commit makes a fresh register, the move's result stands in: it has the same class. */
static MsOperand choose_old(const MsDppCombiner *combiner, const MsDppPlan *plan,
                            const MsDppFold *fold) {
  if (ms_dpp_needs_fresh_old(plan))
    return ms_editor_operand(combiner->editor, plan->move.result->reg, 0);
  MsOperand old = plan->fill == MS_DPP_FILL_IDENTITY ? *ms_dpp_fold_operand(fold, MS_OPNAME_SRC1)
                                                     : *plan->move.old;
  MsDppOriginKind origin = ms_dpp_trace(combiner, &old).kind;
  bool trusts_trace = plan->fill == MS_DPP_FILL_ZERO || (combiner->switches & MS_DPP_KEEP_DEFECTS);
  bool undefined = origin == MS_DPP_ORIGIN_NONE || (origin == MS_DPP_ORIGIN_LOST && trusts_trace);
  old.flags = undefined ? MS_OPERAND_UNDEF : 0;
  return old;
}

/* Can the DPP form hold its operands? */

static const MsOpcode *find_dpp_form(const MsDppCombiner *combiner, const MsDppFold *fold) {
  const MsOpcode *short_form =
      fold->shrinkable ? ms_amdgpu_map(fold->opcode, MS_AMDGPU_MAP_E32) : fold->opcode;
  const MsOpcode *form = encodable(combiner, ms_amdgpu_map(short_form, MS_AMDGPU_MAP_DPP32));
  if (form || !has_vop3_dpp(combiner))
    return form;
  return encodable(combiner, ms_amdgpu_map(fold->opcode, MS_AMDGPU_MAP_DPP64));
}

static bool is_comparison(const MsDppFold *fold, const MsOpcode *form) {
  return ms_amdgpu_is(form, MS_AMDGPU_VOPC) ||
         (ms_amdgpu_is(form, MS_AMDGPU_VOP3) &&
          ms_amdgpu_is(ms_amdgpu_map(fold->opcode, MS_AMDGPU_MAP_E32), MS_AMDGPU_VOPC));
}

/* The bits of op_sel and op_sel_hi live in the sources' modifiers. */
static MsObjection check_halves(const MsDppFold *fold) {
  bool has_op_sel = has_operand(fold->opcode, MS_OPNAME_OP_SEL);
  bool selects_result =
      ms_amdgpu_is(fold->opcode, MS_AMDGPU_VOP3) && !ms_amdgpu_is(fold->opcode, MS_AMDGPU_VOP3P);
  for (size_t i = 0; has_op_sel && i < G_N_ELEMENTS(modifier_names); i++) {
    const MsOperand *modifiers = ms_dpp_fold_operand(fold, modifier_names[i]);
    int64_t high = MS_SRC_MOD_OP_SEL_0 | (i == 0 && selects_result ? MS_SRC_MOD_OP_SEL_1 : 0);
    if (modifiers && (modifiers->imm & high))
      return blame(MS_DPP_OP_SEL, fold, modifiers, NULL);
  }
  bool has_op_sel_hi = has_operand(fold->opcode, MS_OPNAME_OP_SEL_HI);
  for (size_t i = 0; has_op_sel_hi && i < G_N_ELEMENTS(modifier_names); i++) {
    const MsOperand *modifiers = ms_dpp_fold_operand(fold, modifier_names[i]);
    if (!modifiers || !(modifiers->imm & MS_SRC_MOD_OP_SEL_1))
      return blame(MS_DPP_OP_SEL_HI, fold, modifiers, NULL);
  }
  return MS_NO_OBJECTION;
}

static MsObjection check_form(const MsDppCombiner *combiner, const MsDppFold *fold,
                              const MsOpcode *form) {
  if (ms_amdgpu_is(fold->opcode, MS_AMDGPU_TRUE16) &&
      ms_amdgpu_has_feature(combiner->target, "true16") &&
      ms_amdgpu_has_feature(combiner->target, "real-true16"))
    return blame(MS_DPP_TRUE16, fold, fold->operand, NULL);
  if (!form)
    return blame(MS_DPP_NO_DPP_FORM, fold, fold->operand, fold->opcode);
  if (!has_operand(form, MS_OPNAME_OLD) && !is_comparison(fold, form))
    return blame(MS_DPP_NO_OLD_OPERAND, fold, ms_dpp_fold_operand(fold, MS_OPNAME_SRC2), form);
  const MsOperand *src2 = ms_dpp_fold_operand(fold, MS_OPNAME_SRC2);
  if (src2 && !has_operand(form, MS_OPNAME_SRC2))
    return blame(MS_DPP_NO_SRC2, fold, src2, form);
  return has_vop3_dpp(combiner) ? check_halves(fold) : MS_NO_OBJECTION;
}

/* LLVM appends operands in a fixed order, and trusts that to be the order of the DPP form. */
typedef struct {
  const MsDppFold *fold;
  const MsOpcode *form;
  bool aligned;
  uint32_t count;
  MsOperand operands[MAX_OPERANDS];
} Builder;

static void append(Builder *builder, MsOpName name, MsOperand operand) {
  builder->aligned &= ms_amdgpu_operand_index(builder->form, name) == (int)builder->count;
  operand.flags &= ~MS_OPERAND_TIED;
  builder->operands[builder->count++] = operand;
}

static bool copy(Builder *builder, MsOpName name) {
  const MsOperand *operand = ms_dpp_fold_operand(builder->fold, name);
  if (operand)
    append(builder, name, *operand);
  return operand;
}

static void copy_modifiers(Builder *builder, MsOpName name) {
  if (!copy(builder, name) && has_operand(builder->form, name))
    append(builder, name, ms_operand_imm(0));
}

static void copy_vop3_fields(Builder *builder) {
  static const MsOpName fields[] = {MS_OPNAME_CLAMP,  MS_OPNAME_VDST_IN,   MS_OPNAME_OMOD,
                                    MS_OPNAME_OP_SEL, MS_OPNAME_OP_SEL_HI, MS_OPNAME_NEG_LO,
                                    MS_OPNAME_NEG_HI, MS_OPNAME_BYTE_SEL,  MS_OPNAME_BITOP3};
  for (size_t i = 0; i < G_N_ELEMENTS(fields); i++) {
    MsOpName name = fields[i];
    if (!has_operand(builder->form, name) || !has_operand(builder->fold->opcode, name))
      continue;
    if (name == MS_OPNAME_OP_SEL || name == MS_OPNAME_OP_SEL_HI)
      append(builder, name, ms_operand_imm(name == MS_OPNAME_OP_SEL ? 0 : 0x7));
    else
      copy(builder, name);
  }
}

static void build(const MsDppCombiner *combiner, const MsDppPlan *plan, MsDppFold *fold,
                  const MsOpcode *form) {
  const MsDppMove *move = &plan->move;
  Builder builder = {.fold = fold, .form = form, .aligned = true};
  MsOperand source = *move->source;
  source.flags &= ~(MS_OPERAND_KILLED);

  copy(&builder, MS_OPNAME_VDST);
  if (has_operand(form, MS_OPNAME_SDST))
    copy(&builder, MS_OPNAME_SDST);
  if (has_operand(form, MS_OPNAME_OLD))
    append(&builder, MS_OPNAME_OLD, choose_old(combiner, plan, fold));
  copy_modifiers(&builder, MS_OPNAME_SRC0_MODIFIERS);
  append(&builder, MS_OPNAME_SRC0, source);
  copy_modifiers(&builder, MS_OPNAME_SRC1_MODIFIERS);
  copy(&builder, MS_OPNAME_SRC1);
  copy(&builder, MS_OPNAME_SRC2_MODIFIERS);
  copy(&builder, MS_OPNAME_SRC2);
  if (has_vop3_dpp(combiner))
    copy_vop3_fields(&builder);
  append(&builder, MS_OPNAME_DPP_CTRL, *move->control);
  append(&builder, MS_OPNAME_ROW_MASK, *move->row_mask);
  append(&builder, MS_OPNAME_BANK_MASK, *move->bank_mask);
  append(&builder, MS_OPNAME_BOUND_CTRL, ms_operand_imm(plan->fill == MS_DPP_FILL_ZERO));

  fold->aligned = builder.aligned && builder.count == ms_opcode_n_operands(form);
  fold->folded =
      ms_amdgpu_build(ms_recorder_arena(combiner->recorder), form, builder.operands, builder.count);
  fold->folded->flags = fold->use->flags;
  ms_instr_take_location(fold->folded, fold->use);
}

/* The constant bus needs no check: a fold brings in no scalar value that the use did not read. */
static MsObjection check_sources(const MsDppCombiner *combiner, const MsDppFold *fold) {
  const MsLegality *legality = &combiner->legality;
  const MsInstr *folded = fold->folded;
  for (size_t i = 0; i < G_N_ELEMENTS(source_names); i++) {
    int index = ms_amdgpu_operand_index(folded->desc, source_names[i]);
    if (index < 0 || (uint32_t)index >= folded->n_operands)
      break;
    uint32_t slot = (uint32_t)index;
    const MsOperand *original = ms_dpp_fold_operand(fold, source_names[i]);
    if (!ms_operand_may_fit(legality, folded->desc, slot, &folded->operands[slot]))
      return blame(fold->aligned ? MS_DPP_ILLEGAL_OPERAND : MS_DPP_OPERAND_MISMATCH, fold, original,
                   folded->desc);
  }
  return MS_NO_OBJECTION;
}

MsObjection ms_dpp_try_fold(const MsDppCombiner *combiner, const MsDppPlan *plan, MsDppFold *fold) {
  MsObjection objection = check_encoding(combiner, fold);
  if (!objection.rule)
    objection = check_position(fold);
  if (!objection.rule)
    objection = check_wide_alu(combiner, plan, fold);
  if (!objection.rule)
    objection = commute(combiner, fold);
  if (!objection.rule)
    objection = check_identity(combiner, plan, fold);
  if (objection.rule)
    return objection;

  const MsOpcode *form = find_dpp_form(combiner, fold);
  objection = check_form(combiner, fold, form);
  if (objection.rule)
    return objection;
  build(combiner, plan, fold, form);
  return check_sources(combiner, fold);
}
