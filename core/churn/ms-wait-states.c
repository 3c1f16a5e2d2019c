#include "churn/ms-wait-states.h"

#include "target/ms-amdgpu.h"

#include <string.h>

enum {
  AFTER_MATRIX = 20, /* The most that any size of it needs, and that anything does. */
  AFTER_TRANSCENDENTAL = 6,
  SCALAR_FROM_VECTOR_UNIT = 5,
  LANE_NUMBER_FROM_VECTOR_UNIT = 4,
  AFTER_DOT = 3,
  AFTER_ACCUMULATOR_WRITE = 3,
  LANES_FROM_VECTOR_UNIT = 2,
  FROM_M0 = 1,
  BETWEEN_MATRICES = 1,
  FORWARDED = 1, /* A transcendental's result, or a part of a register. */
};

/* A write, and a read of it. */
typedef struct {
  const MsTarget *target;
  const MsInstr *writer, *reader;
  const MsOperand *operand; /* The reader's. */
} Use;

static bool starts(const MsInstr *instr, const char *prefix) {
  return g_str_has_prefix(instr->opcode, prefix);
}

static bool is_matrix(const MsInstr *instr) {
  return starts(instr, "v_mfma") || starts(instr, "v_smfmac") || starts(instr, "v_wmma") ||
         starts(instr, "v_swmmac");
}

static bool has(Use use, const char *feature) {
  return ms_amdgpu_has_feature(use.target, feature);
}

static bool crosses_lanes(const MsInstr *instr) {
  return strstr(instr->opcode, "_dpp") || strstr(instr->opcode, "permlane");
}

static bool picks_lane(const MsInstr *instr) {
  return starts(instr, "v_readlane") || starts(instr, "v_writelane");
}

static bool reads_one_lane(const MsInstr *instr) {
  return starts(instr, "v_readlane") || starts(instr, "v_readfirstlane");
}

static uint32_t for_vector_register(Use use) {
  bool has_separate_accumulators = !has(use, "gfx90a-insts");
  if (starts(use.writer, "v_dot") && !has_separate_accumulators)
    return AFTER_DOT;
  if (starts(use.writer, "v_accvgpr_write") && has_separate_accumulators)
    return AFTER_ACCUMULATOR_WRITE;
  if (crosses_lanes(use.reader) || is_matrix(use.reader) ||
      (starts(use.reader, "v_accvgpr_write") && has_separate_accumulators))
    return LANES_FROM_VECTOR_UNIT;
  bool is_late =
      ms_amdgpu_is(use.writer->desc, MS_AMDGPU_TRANS) || strstr(use.writer->opcode, "_sdwa");
  return has(use, "gfx940-insts") && (is_late || reads_one_lane(use.reader)) ? FORWARDED : 0;
}

static uint32_t for_scalar_register(Use use) {
  const MsInstr *reader = use.reader;
  if (ms_instr_is(reader, MS_OPCODE_MAY_LOAD | MS_OPCODE_MAY_STORE) || crosses_lanes(reader) ||
      starts(reader, "v_div_fmas"))
    return SCALAR_FROM_VECTOR_UNIT;
  if (picks_lane(reader) && use.operand == &reader->operands[ms_instr_n_explicit(reader) - 1])
    return LANE_NUMBER_FROM_VECTOR_UNIT;
  if (!has(use, "gfx940-insts") || !starts(reader, "v_"))
    return 0;
  return reads_one_lane(reader) ? LANE_NUMBER_FROM_VECTOR_UNIT : LANES_FROM_VECTOR_UNIT;
}

/* The hardware itself waits for the rest. */
static uint32_t needed_from_gfx10(Use use) {
  if (!starts(use.reader, "v_"))
    return 0;
  if (is_matrix(use.writer))
    return has(use, "gfx1250-insts") ? AFTER_MATRIX : is_matrix(use.reader) ? BETWEEN_MATRICES : 0;
  return ms_amdgpu_is(use.writer->desc, MS_AMDGPU_TRANS) && has(use, "valu-trans-use-hazard")
             ? AFTER_TRANSCENDENTAL
             : 0;
}

static uint32_t count_needed(Use use) {
  if (ms_amdgpu_generation(use.target) >= MS_GFX10)
    return needed_from_gfx10(use);
  if (is_matrix(use.writer))
    return AFTER_MATRIX;
  if (!starts(use.writer, "v_"))
    return use.operand->reg == ms_amdgpu_register("m0") ? FROM_M0 : 0;
  MsRegBank bank = ms_amdgpu_register_place(use.operand->reg).bank;
  return bank == MS_BANK_VGPR || bank == MS_BANK_AGPR ? for_vector_register(use)
                                                      : for_scalar_register(use);
}

static uint32_t count_given(const MsTarget *target, const MsInstr *instr) {
  if (ms_amdgpu_generation(target) >= MS_GFX10)
    return starts(instr, "v_");
  if (starts(instr, "s_nop") && instr->n_operands > 0 && instr->operands[0].kind == MS_OPERAND_IMM)
    return 1 + (uint8_t)instr->operands[0].imm;
  return !ms_instr_is(instr, MS_OPCODE_META);
}

/* What is left of `missing` after the rows from `first` up to `end`. */
static uint32_t wait_through(const MsValueFlow *flow, uint32_t first, uint32_t end,
                             uint32_t missing) {
  for (; end > first && missing > 0; end--)
    missing -= MIN(missing, count_given(flow->function->target, flow->rows[end - 1].instr));
  return missing;
}

/* On a way through other blocks, only the rows of the first and the last count. */
static uint32_t count_missing(const MsValueFlow *flow, uint32_t write, uint32_t reader,
                              const MsFlowRead *read) {
  if (write == MS_NO_ID || flow->writes[write].is_undefined)
    return 0;
  uint32_t writer = flow->writes[write].row;
  const MsFlowRow *from = &flow->rows[writer], *to = &flow->rows[reader];
  uint32_t missing = count_needed((Use){.target = flow->function->target,
                                        .writer = from->instr,
                                        .reader = to->instr,
                                        .operand = read->operand});
  if (from->block == to->block && writer < reader)
    return wait_through(flow, writer + 1, reader, missing);
  missing = wait_through(flow, flow->first_row[to->block], reader, missing);
  return wait_through(flow, writer + 1, flow->first_row[from->block + 1], missing);
}

uint32_t ms_missing_wait_states(const MsValueFlow *flow, uint32_t reader, const MsFlowRead *read) {
  const MsFlowRow *row = &flow->rows[reader];
  if (!row->instr->shape || ms_amdgpu_generation(flow->function->target) == MS_GFX_NONE ||
      !ms_reg_is_physical(read->operand->reg))
    return 0;
  uint32_t missing = count_missing(flow, read->origin, reader, read);
  if (reader - flow->first_row[row->block] >= AFTER_MATRIX ||
      ms_value_flow_last_write(flow, read->cell, row->block, reader, false) != MS_NO_ID)
    return missing;
  const MsGraph *cfg = flow->cfg;
  for (uint32_t i = cfg->pred_start[row->block]; i < cfg->pred_start[row->block + 1]; i++) {
    uint32_t block = cfg->preds[i];
    uint32_t write =
        ms_value_flow_last_write(flow, read->cell, block, flow->first_row[block + 1], false);
    if (write != read->origin)
      missing += count_missing(flow, write, reader, read);
  }
  return missing;
}
