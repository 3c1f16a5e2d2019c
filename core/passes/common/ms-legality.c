#include "passes/common/ms-legality.h"

#include "passes/common/ms-amdgpu-instr.h"

/* The bits of 0.5, 1, 2 and 4, which are inline with either sign, and of 1/(2π). */
typedef struct {
  uint64_t sign;
  uint64_t magnitudes[4];
  uint64_t inverse_2pi;
} FloatFormat;

static const FloatFormat bfloat_format = {0x8000, {0x3F00, 0x3F80, 0x4000, 0x4080}, 0x3E22};
static const FloatFormat half_format = {0x8000, {0x3800, 0x3C00, 0x4000, 0x4400}, 0x3118};
static const FloatFormat single_format = {
    0x80000000, {0x3F000000, 0x3F800000, 0x40000000, 0x40800000}, 0x3E22F983};
static const FloatFormat double_format = {
    0x8000000000000000,
    {0x3FE0000000000000, 0x3FF0000000000000, 0x4000000000000000, 0x4010000000000000},
    0x3FC45F306DC9C882};

static bool is_inline_integer(int64_t value) {
  return value >= -16 && value <= 64;
}

static bool is_inline_float(const MsTarget *target, const FloatFormat *format, uint64_t bits) {
  for (size_t i = 0; i < G_N_ELEMENTS(format->magnitudes); i++) {
    if ((bits & ~format->sign) == format->magnitudes[i])
      return true;
  }
  return bits == format->inverse_2pi && ms_amdgpu_has_feature(target, "inv-2pi-inline-imm");
}

static bool is_inline_16(const MsTarget *target, const FloatFormat *format, int64_t value) {
  return value >= INT16_MIN && value <= UINT16_MAX &&
         (is_inline_integer((int16_t)value) || is_inline_float(target, format, (uint16_t)value));
}

static bool is_inline_32(const MsTarget *target, const FloatFormat *format, int64_t value) {
  return is_inline_integer((int32_t)value) || is_inline_float(target, format, (uint32_t)value);
}

bool ms_is_inline_constant(const MsLegality *legality, const MsOpcode *opcode, uint32_t slot,
                           const MsOperand *operand) {
  MsSlot facts = ms_amdgpu_slot(opcode, slot);
  if (operand->kind != MS_OPERAND_IMM || facts.kind == MS_SLOT_LITERAL)
    return false;
  const MsTarget *target = legality->target;
  int64_t value = operand->imm;
  switch (facts.type) {
  case MS_VALUE_UNTYPED:
    return true;
  case MS_VALUE_I16:
    return is_inline_integer(value);
  case MS_VALUE_F16:
    return is_inline_16(target, &half_format, value);
  case MS_VALUE_BF16:
    return is_inline_16(target, &bfloat_format, value);
  case MS_VALUE_V2F16:
    return is_inline_32(target, &half_format, value);
  case MS_VALUE_V2BF16:
    return is_inline_32(target, &bfloat_format, value);
  case MS_VALUE_I64:
  case MS_VALUE_F64:
    return is_inline_integer(value) || is_inline_float(target, &double_format, (uint64_t)value);
  default:
    return is_inline_32(target, &single_format, value);
  }
}

const MsRegClass *ms_operand_class(const MsEditor *editor, const MsOperand *operand) {
  const MsRegClass *whole =
      ms_operand_is_virtual(operand) ? ms_virtual_class(editor, operand->reg) : NULL;
  return whole && operand->subreg ? ms_reg_class_of_subreg(whole, ms_operand_subreg(operand))
                                  : whole;
}

bool ms_register_fits(const MsLegality *legality, const MsOpcode *opcode, uint32_t slot,
                      const MsOperand *operand) {
  const MsRegClass *wanted = ms_amdgpu_slot_class(opcode, slot, legality->target);
  if (!wanted || operand->kind != MS_OPERAND_REG)
    return false;
  if (ms_reg_is_physical(operand->reg))
    return ms_reg_class_contains(wanted, operand->reg);
  const MsRegClass *given = ms_operand_class(legality->editor, operand);
  return given && ms_reg_class_is_subclass(given, wanted);
}

bool ms_operand_may_fit(const MsLegality *legality, const MsOpcode *opcode, uint32_t slot,
                        const MsOperand *operand) {
  if (ms_operand_is_virtual(operand)) {
    const MsRegClass *wanted = ms_amdgpu_slot_class(opcode, slot, legality->target);
    const MsRegClass *given = ms_operand_class(legality->editor, operand);
    return wanted && given && ms_reg_class_common_subclass(wanted, given);
  }
  if (operand->kind == MS_OPERAND_REG)
    return ms_register_fits(legality, opcode, slot, operand);

  MsSlotKind kind = ms_amdgpu_slot(opcode, slot).kind;
  if (ms_is_inline_constant(legality, opcode, slot, operand))
    return kind == MS_SLOT_SOURCE || kind == MS_SLOT_INLINE_SOURCE;
  return kind == MS_SLOT_SOURCE && (!ms_amdgpu_is(opcode, MS_AMDGPU_VOP3) ||
                                    ms_amdgpu_has_feature(legality->target, "vop3-literal"));
}
