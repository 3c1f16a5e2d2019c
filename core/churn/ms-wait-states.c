#include "churn/ms-wait-states.h"

#include "target/ms-amdgpu.h"

#include <string.h>

enum {
  AFTER_MATRIX = 20, /* The most that any size of it needs, and that anything does. */
  AFTER_TRANSCENDENTAL = 6,
  SCALAR_FROM_VECTOR_UNIT = 5,
  MASK_FROM_VECTOR_UNIT = 4,
  LANE_NUMBER_FROM_VECTOR_UNIT = 4,
  AFTER_DOT = 3,
  AFTER_ACCUMULATOR_WRITE = 3,
  LANES_FROM_VECTOR_UNIT = 2,
  FROM_M0 = 1,
  BETWEEN_MATRICES = 1,
  FORWARDED = 1,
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

/* A transcendental's result comes late, as does one that fills a part of its register. */
static bool is_late(const MsInstr *writer) {
  for (uint32_t i = 0; i < writer->n_operands && !starts(writer, "v_pk_"); i++)
    if (strstr(writer->operands[i].text, "op_sel"))
      return true;
  return ms_amdgpu_is(writer->desc, MS_AMDGPU_TRANS) || strstr(writer->opcode, "_sdwa") ||
         strstr(writer->opcode, "mixhi");
}

static bool accesses_memory(const MsInstr *instr) {
  return ms_instr_is(instr, MS_OPCODE_MAY_LOAD | MS_OPCODE_MAY_STORE);
}

static uint32_t for_vector_register(Use use) {
  bool has_separate_accumulators = !has(use, "gfx90a-insts");
  if (starts(use.writer, "v_dot") && !has_separate_accumulators)
    return AFTER_DOT;
  if (starts(use.writer, "v_accvgpr_write") && has_separate_accumulators)
    return AFTER_ACCUMULATOR_WRITE;
  bool involves_accumulator = starts(use.reader, "v_accvgpr_write") ||
                              (starts(use.writer, "v_accvgpr_read") && accesses_memory(use.reader));
  if (crosses_lanes(use.reader) || is_matrix(use.reader) ||
      (involves_accumulator && has_separate_accumulators))
    return LANES_FROM_VECTOR_UNIT;
  return has(use, "gfx940-insts") && (is_late(use.writer) || reads_one_lane(use.reader)) ? FORWARDED
                                                                                         : 0;
}

static uint32_t for_scalar_register(Use use) {
  const MsInstr *reader = use.reader;
  if (accesses_memory(reader) || crosses_lanes(reader) || starts(reader, "v_div_fmas"))
    return SCALAR_FROM_VECTOR_UNIT;
  if (is_matrix(reader))
    return MASK_FROM_VECTOR_UNIT;
  if (picks_lane(reader) && use.operand == &reader->operands[ms_instr_n_explicit(reader) - 1])
    return LANE_NUMBER_FROM_VECTOR_UNIT;
  if (!has(use, "gfx940-insts") || !starts(reader, "v_"))
    return 0;
  return reads_one_lane(reader) ? LANE_NUMBER_FROM_VECTOR_UNIT : LANES_FROM_VECTOR_UNIT;
}

/* The hardware itself waits for the rest. */
static uint32_t needed_from_gfx10(Use use) {
  if (is_matrix(use.writer))
    return has(use, "gfx1250-insts") ? AFTER_MATRIX : is_matrix(use.reader) ? BETWEEN_MATRICES : 0;
  if (!ms_amdgpu_is(use.writer->desc, MS_AMDGPU_TRANS))
    return 0;
  return has(use, "valu-trans-use-hazard") ? AFTER_TRANSCENDENTAL
         : has(use, "gfx1250-insts")       ? FORWARDED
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

/* One form of the function. */
typedef struct {
  const MsValueFlow *flow;
  uint32_t *clock; /* By row, and one more: the wait states of all the rows ahead of it. */
} Code;

static Code time_rows(const MsValueFlow *flow) {
  uint32_t *clock = g_new0(uint32_t, flow->n_rows + 1);
  for (uint32_t r = 0; r < flow->n_rows; r++)
    clock[r + 1] = clock[r] + count_given(flow->function->target, flow->rows[r].instr);
  return (Code){flow, clock};
}

typedef struct {
  Code code;
  uint32_t row;
  const MsFlowRead *read;
} Reader;

static uint32_t block_of(Reader reader) {
  return reader.code.flow->rows[reader.row].block;
}

static uint32_t count_since_block_start(Reader reader) {
  return reader.code.clock[reader.row] -
         reader.code.clock[reader.code.flow->first_row[block_of(reader)]];
}

/* On a way through other blocks, only the rows of the first and the last count. */
static uint32_t count_missing(Reader reader, uint32_t write) {
  const MsValueFlow *flow = reader.code.flow;
  const uint32_t *clock = reader.code.clock;
  if (write == MS_NO_ID || flow->writes[write].is_undefined ||
      !ms_reg_is_physical(reader.read->operand->reg))
    return 0;
  uint32_t writer = flow->writes[write].row, block = flow->rows[writer].block;
  uint32_t needed = count_needed((Use){.target = flow->function->target,
                                       .writer = flow->rows[writer].instr,
                                       .reader = flow->rows[reader.row].instr,
                                       .operand = reader.read->operand});
  uint32_t given =
      block == block_of(reader) && writer < reader.row
          ? clock[reader.row] - clock[writer + 1]
          : clock[flow->first_row[block + 1]] - clock[writer + 1] + count_since_block_start(reader);
  return needed - MIN(needed, given);
}

/* The write that it gets from predecessor number `index` of its block, or MS_NO_ID. */
static uint32_t find_incoming(Reader reader, uint32_t index) {
  const MsValueFlow *flow = reader.code.flow;
  uint32_t own = block_of(reader), cell = reader.read->cell;
  if (index >= ms_graph_n_preds(flow->cfg, own) ||
      ms_value_flow_last_write(flow, cell, own, reader.row, false) != MS_NO_ID)
    return MS_NO_ID;
  uint32_t block = flow->cfg->preds[flow->cfg->pred_start[own] + index];
  return ms_value_flow_last_write(flow, cell, block, flow->first_row[block + 1], false);
}

/* These ignore EXEC, and yet gfx940 must have settled it. */
static uint32_t count_missing_for_mask(Code code, uint32_t row) {
  const MsValueFlow *flow = code.flow;
  if (!picks_lane(flow->rows[row].instr) ||
      !ms_amdgpu_has_feature(flow->function->target, "gfx940-insts"))
    return 0;
  for (uint32_t r = row; r > 0 && code.clock[row] - code.clock[r] < MASK_FROM_VECTOR_UNIT; r--)
    if (starts(flow->rows[r - 1].instr, "v_cmpx"))
      return MASK_FROM_VECTOR_UNIT - (code.clock[row] - code.clock[r]);
  return 0;
}

static bool reads_sooner(Reader old, Reader new) {
  if (count_missing(new, new.read->origin) > count_missing(old, old.read->origin))
    return true;
  if (count_since_block_start(new) >= AFTER_MATRIX)
    return false;
  for (uint32_t i = 0; i < ms_graph_n_preds(new.code.flow->cfg, block_of(new)); i++)
    if (count_missing(new, find_incoming(new, i)) > count_missing(old, find_incoming(old, i)))
      return true;
  return false;
}

void ms_check_wait_states(MsCounterparts *pairs) {
  const MsFunction *function = pairs->flows[MS_NEW]->function;
  if (ms_amdgpu_generation(function->target) == MS_GFX_NONE)
    return;
  Code old = time_rows(pairs->flows[MS_OLD]), new = time_rows(pairs->flows[MS_NEW]);
  for (uint32_t r = 0; r < old.flow->n_rows; r++) {
    uint32_t mate = pairs->row_mates[MS_OLD][r], n_reads = old.flow->rows[r].n_reads;
    /* What gives no wait state needs none. */
    if (mate == MS_NO_ID || n_reads != new.flow->rows[mate].n_reads ||
        !new.flow->rows[mate].instr->shape || new.clock[mate + 1] == new.clock[mate])
      continue;
    if (count_missing_for_mask(new, mate) > count_missing_for_mask(old, r))
      pairs->faults[r] |= MS_FAULT_HAZARD;
    for (uint32_t i = 0; i < n_reads; i++)
      if (reads_sooner((Reader){old, r, ms_value_flow_read(old.flow, r, i)},
                       (Reader){new, mate, ms_value_flow_read(new.flow, mate, i)}))
        pairs->faults[r] |= MS_FAULT_HAZARD;
  }
  g_free(old.clock);
  g_free(new.clock);
}
