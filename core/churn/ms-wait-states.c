#include "churn/ms-wait-states.h"

#include "target/ms-amdgpu.h"

#include <string.h>

enum {
  AFTER_MATRIX = 20, /* The most that any size of it needs. */
  AFTER_DOT = 3,
  SCALAR_FROM_VECTOR_UNIT = 5,
  LANES_FROM_VECTOR_UNIT = 2,
  FROM_M0 = 1,
  FORWARDED = 1, /* A transcendental's result, or a part of a register. */
};

static bool starts(const MsInstr *instr, const char *prefix) {
  return g_str_has_prefix(instr->opcode, prefix);
}

static bool is_matrix(const MsInstr *instr) {
  return starts(instr, "v_mfma") || starts(instr, "v_smfmac") || starts(instr, "v_wmma") ||
         starts(instr, "v_swmmac");
}

static bool crosses_lanes(const MsInstr *instr) {
  return strstr(instr->opcode, "_dpp") || strstr(instr->opcode, "lane");
}

static uint32_t after_vector_unit(const MsTarget *target, const MsInstr *writer,
                                  const MsInstr *reader, MsRegBank bank) {
  bool forwards = ms_amdgpu_has_feature(target, "gfx940-insts");
  if (bank == MS_BANK_VGPR || bank == MS_BANK_AGPR) {
    if (starts(writer, "v_dot") && ms_amdgpu_has_feature(target, "gfx90a-insts"))
      return AFTER_DOT;
    if (crosses_lanes(reader) || is_matrix(reader))
      return LANES_FROM_VECTOR_UNIT;
    bool is_late = ms_amdgpu_is(writer->desc, MS_AMDGPU_TRANS) || strstr(writer->opcode, "_sdwa");
    return forwards && is_late ? FORWARDED : 0;
  }
  if (ms_instr_is(reader, MS_OPCODE_MAY_LOAD | MS_OPCODE_MAY_STORE) || crosses_lanes(reader) ||
      starts(reader, "v_div_fmas"))
    return SCALAR_FROM_VECTOR_UNIT;
  return forwards && starts(reader, "v_") ? LANES_FROM_VECTOR_UNIT : 0;
}

/* From gfx10 on, the hardware itself waits for all but a matrix instruction. */
static uint32_t count_needed(const MsTarget *target, const MsInstr *writer, const MsInstr *reader,
                             MsPhysReg reg) {
  if (is_matrix(writer))
    return AFTER_MATRIX;
  if (ms_amdgpu_generation(target) >= MS_GFX10)
    return 0;
  if (starts(writer, "v_"))
    return after_vector_unit(target, writer, reader, ms_amdgpu_register_place(reg).bank);
  return reg == ms_amdgpu_register("m0") ? FROM_M0 : 0;
}

static uint32_t count_given(const MsInstr *instr) {
  if (starts(instr, "s_nop") && instr->n_operands > 0 && instr->operands[0].kind == MS_OPERAND_IMM)
    return 1 + (uint8_t)instr->operands[0].imm;
  return !ms_instr_is(instr, MS_OPCODE_META);
}

uint32_t ms_missing_wait_states(const MsValueFlow *flow, uint32_t reader, const MsFlowRead *read) {
  const MsTarget *target = flow->function->target;
  const MsFlowRow *row = &flow->rows[reader];
  uint32_t writer = ms_value_flow_producer(flow, read);
  if (!row->instr->shape || ms_amdgpu_generation(target) == MS_GFX_NONE || writer >= reader ||
      !ms_reg_is_physical(read->operand->reg))
    return 0;
  uint32_t missing = count_needed(target, flow->rows[writer].instr, row->instr, read->operand->reg);
  for (uint32_t between = writer + 1; between < reader && missing > 0; between++)
    missing -= MIN(missing, count_given(flow->rows[between].instr));
  return missing;
}
