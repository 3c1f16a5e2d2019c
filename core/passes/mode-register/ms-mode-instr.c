#include "passes/mode-register/ms-mode-instr.h"

#include "passes/common/ms-amdgpu-instr.h"

/* The `simm16` of an S_SETREG: a register, the first bit of a field, and its width less one. */
enum {
  HWREG_MODE = 1,
  HWREG_ID_MASK = 63,
  HWREG_OFFSET_SHIFT = 6,
  HWREG_WIDTH_SHIFT = 11
};

typedef enum {
  INTERPOLATION,
  PSEUDO,
  SETREG,
  SETREG_IMM,
  ROUND_MODE,
  END_OF_WAVE
} Family;

static const struct {
  const char *name;
  Family family;
  const char *conversion;
} special[MS_N_MODE_OPCODES] = {
    {"V_INTERP_P1LL_F16", INTERPOLATION},
    {"V_INTERP_P1LV_F16", INTERPOLATION},
    {"V_INTERP_P2_F16", INTERPOLATION},
    {"FPTRUNC_ROUND_F16_F32_PSEUDO", PSEUDO, "V_CVT_F16_F32_e32"},
    {"FPTRUNC_ROUND_F16_F32_PSEUDO_fake16_e32", PSEUDO, "V_CVT_F16_F32_fake16_e32"},
    {"FPTRUNC_ROUND_F16_F32_PSEUDO_t16_e64", PSEUDO, "V_CVT_F16_F32_t16_e64"},
    {"FPTRUNC_ROUND_F32_F64_PSEUDO", PSEUDO, "V_CVT_F32_F64_e32"},
    {"S_SETREG_B32", SETREG},
    {"S_SETREG_B32_mode", SETREG},
    {"S_SETREG_IMM32_B32", SETREG_IMM},
    {"S_SETREG_IMM32_B32_mode", SETREG_IMM},
    {"S_ROUND_MODE", ROUND_MODE},
    {"S_ENDPGM", END_OF_WAVE},
    {"S_ENDPGM_SAVED", END_OF_WAVE},
    {"S_ENDPGM_ORDERED_PS_DONE", END_OF_WAVE},
};

void ms_mode_opcodes_init(MsModeOpcodes *opcodes) {
  for (size_t i = 0; i < MS_N_MODE_OPCODES; i++)
    opcodes->special[i] = ms_amdgpu_opcode(special[i].name);
}

static MsModeEffect no_effect(void) {
  return (MsModeEffect){MS_ROLE_NONE};
}

static MsModeEffect rounds(MsRounding rounding) {
  return (MsModeEffect){MS_ROLE_ROUNDS, ms_mode_rounding(rounding)};
}

static MsModeEffect pseudo_effect(const MsInstr *instr, const char *conversion) {
  if (ms_instr_is_opaque(instr))
    return (MsModeEffect){MS_ROLE_UNKNOWN};
  const MsOperand *rounding = &instr->operands[ms_opcode_n_operands(instr->desc) - 1];
  if (rounding->kind != MS_OPERAND_IMM)
    return (MsModeEffect){MS_ROLE_UNKNOWN};
  MsModeEffect effect = rounds((MsRounding)(rounding->imm & 3));
  effect.lowers_to = ms_amdgpu_opcode(conversion);
  return effect;
}

static MsModeEffect setreg_effect(const MsInstr *instr, Family family) {
  int64_t field = 0;
  int64_t value = 0;
  if (!ms_named_imm(instr, MS_OPNAME_SIMM16, &field) ||
      (family == SETREG_IMM && !ms_named_imm(instr, MS_OPNAME_IMM, &value)))
    return (MsModeEffect){MS_ROLE_UNKNOWN};
  if ((field & HWREG_ID_MASK) != HWREG_MODE)
    return no_effect();

  uint32_t offset = ((uint32_t)field >> HWREG_OFFSET_SHIFT) & 31;
  uint32_t width = (((uint32_t)field >> HWREG_WIDTH_SHIFT) & 31) + 1;
  uint32_t bits = (UINT32_MAX >> (32 - width)) << offset;
  if (family == SETREG)
    return (MsModeEffect){MS_ROLE_SETS_FROM_REGISTER, {.chosen = bits}};
  return (MsModeEffect){MS_ROLE_SETS, ms_mode_set(bits, (uint32_t)value << offset)};
}

static MsModeEffect special_effect(const MsInstr *instr, size_t index) {
  switch (special[index].family) {
  case INTERPOLATION:
    return rounds(MS_ROUND_TO_ZERO);
  case PSEUDO:
    return pseudo_effect(instr, special[index].conversion);
  case SETREG:
  case SETREG_IMM:
    return setreg_effect(instr, special[index].family);
  case ROUND_MODE:
    return (MsModeEffect){MS_ROLE_ROUND_MODE, {.chosen = MS_ROUND_BITS}};
  case END_OF_WAVE: /* A return in LLVM's tables, but nothing runs after it. */
    break;
  }
  return no_effect();
}

static bool names_mode(const MsInstr *instr) {
  for (uint32_t i = 0; i < instr->n_operands; i++) {
    const MsOperand *operand = &instr->operands[i];
    if (operand->kind == MS_OPERAND_REG && operand->reg == ms_amdgpu_register("mode"))
      return true;
  }
  return false;
}

MsModeEffect ms_mode_effect(const MsModeOpcodes *opcodes, const MsInstr *instr) {
  if (!instr->desc)
    return (MsModeEffect){names_mode(instr) ? MS_ROLE_UNKNOWN : MS_ROLE_NONE};
  for (size_t i = 0; i < MS_N_MODE_OPCODES; i++)
    if (instr->desc == opcodes->special[i])
      return special_effect(instr, i);
  if (ms_amdgpu_is(instr->desc, MS_AMDGPU_FPDP_ROUNDING))
    return rounds(MS_ROUND_NEAREST_EVEN);
  if (ms_instr_is(instr, MS_OPCODE_CALL | MS_OPCODE_RETURN))
    return (MsModeEffect){MS_ROLE_LEAVES, ms_mode_rounding(MS_ROUND_NEAREST_EVEN)};
  return no_effect();
}

MsInstr *ms_mode_write_new(MsArena *arena, MsModeStatus write) {
  uint32_t offset = (uint32_t)g_bit_nth_lsf(write.known, -1);
  uint32_t last = (uint32_t)g_bit_nth_msf(write.known, -1);
  MsOperand operands[] = {
      ms_operand_imm(write.value >> offset),
      ms_operand_imm(HWREG_MODE | offset << HWREG_OFFSET_SHIFT |
                     (last - offset) << HWREG_WIDTH_SHIFT),
  };
  return ms_amdgpu_build(arena, ms_amdgpu_opcode("S_SETREG_IMM32_B32"), operands,
                         G_N_ELEMENTS(operands));
}

MsInstr *ms_mode_lower_pseudo(MsArena *arena, const MsInstr *pseudo, const MsOpcode *conversion) {
  MsInstr *instr = ms_instr_copy(arena, pseudo);
  instr->n_operands--;
  for (uint32_t i = ms_opcode_n_operands(pseudo->desc) - 1; i < instr->n_operands; i++)
    instr->operands[i] = pseudo->operands[i + 1];
  instr->desc = conversion;
  instr->opcode = ms_opcode_name(conversion);
  return instr;
}
