#include "emulator/ms-mode-write.h"

#include "target/ms-amdgpu.h"

enum {
  HWREG_MODE = 1
};

static MsModeWrite setreg_write(const MsInstr *instr) {
  const MsOperand *source = &instr->operands[0], *field = &instr->operands[1];
  if (field->kind != MS_OPERAND_IMM || (field->imm & 63) != HWREG_MODE)
    return (MsModeWrite){0};
  uint32_t shift = field->imm >> 6 & 31, width = (field->imm >> 11 & 31) + 1;
  return (MsModeWrite){UINT32_MAX >> (32 - width) << shift, shift, source,
                       source->kind != MS_OPERAND_IMM};
}

MsModeWrite ms_mode_write(const MsInstr *instr) {
  if (ms_amdgpu_operand_index(instr->desc, MS_OPNAME_SIMM16) < 0 || ms_instr_is_opaque(instr))
    return (MsModeWrite){0};
  if (g_str_has_prefix(instr->opcode, "S_SETREG_") && instr->n_operands >= 2)
    return setreg_write(instr);
  if (g_str_equal(instr->opcode, "S_ROUND_MODE"))
    return (MsModeWrite){0x0f, 0, &instr->operands[0], true};
  if (g_str_equal(instr->opcode, "S_DENORM_MODE"))
    return (MsModeWrite){0xf0, 4, &instr->operands[0], true};
  return (MsModeWrite){0};
}

bool ms_mode_write_only_rounds(const MsInstr *instr) {
  MsModeWrite write = ms_mode_write(instr);
  return write.mask && !write.own && !(write.mask & ~MS_MODE_ROUND_MASK);
}

bool ms_is_rounding_pseudo(const MsInstr *instr) {
  return ms_amdgpu_operand_index(instr->desc, MS_OPNAME_ROUND) >= 0;
}

bool ms_is_rounding_conversion(const MsInstr *instr) {
  return ms_is_rounding_pseudo(instr) || g_str_has_prefix(instr->opcode, "V_CVT_F16_F32") ||
         g_str_has_prefix(instr->opcode, "V_CVT_F32_F64");
}
