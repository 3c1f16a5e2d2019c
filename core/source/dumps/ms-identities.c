#include "source/dumps/ms-identities.h"

/* The array starts with the three bounds. Then come tables from the parser's identities. */
enum {
  N_INSTR_IDS,
  N_BLOCK_IDS,
  N_REGS,
  N_BOUNDS
};

typedef struct {
  uint32_t *instrs;
  uint32_t *blocks;
  MsReg *regs;
} Tables;

static Tables tables_in(const uint32_t *identities, const MsFunction *parsed) {
  uint32_t *instrs = (uint32_t *)identities + N_BOUNDS;
  uint32_t *blocks = instrs + parsed->n_instr_ids;
  return (Tables){instrs, blocks, blocks + parsed->n_block_ids};
}

static void capture_reg(Tables tables, MsReg parsed, MsReg carried) {
  if (ms_reg_has_index(parsed) && carried != MS_NO_REG)
    tables.regs[ms_reg_index(parsed)] = carried;
}

static void capture_block(Tables tables, const MsBlock *parsed, const MsBlock *carried) {
  tables.blocks[parsed->id] = carried->id;
  for (uint32_t i = 0; i < parsed->n_live_ins; i++)
    capture_reg(tables, parsed->live_ins[i].reg, carried->live_ins[i].reg);
  for (uint32_t i = 0; i < parsed->n_instrs; i++) {
    const MsInstr *instr = parsed->instrs[i];
    tables.instrs[instr->id] = carried->instrs[i]->id;
    for (uint32_t op = 0; op < instr->n_operands; op++) {
      if (instr->operands[op].kind == MS_OPERAND_REG)
        capture_reg(tables, instr->operands[op].reg, carried->instrs[i]->operands[op].reg);
    }
  }
}

GArray *ms_identities_capture(const MsFunction *parsed, const MsFunction *carried) {
  GArray *array = g_array_new(false, true, sizeof(uint32_t));
  g_array_set_size(array, N_BOUNDS + parsed->n_instr_ids + parsed->n_block_ids + parsed->n_regs);
  uint32_t *identities = &g_array_index(array, uint32_t, 0);
  identities[N_INSTR_IDS] = carried->n_instr_ids;
  identities[N_BLOCK_IDS] = carried->n_block_ids;
  identities[N_REGS] = carried->n_regs;
  for (uint32_t b = 0; b < parsed->n_blocks; b++)
    capture_block(tables_in(identities, parsed), parsed->blocks[b], carried->blocks[b]);
  return array;
}

static void restore_reg(Tables tables, MsReg *reg) {
  if (ms_reg_has_index(*reg))
    *reg = tables.regs[ms_reg_index(*reg)];
}

static void restore_instr(Tables tables, MsInstr *instr) {
  instr->id = tables.instrs[instr->id];
  for (MsOperand *operand = instr->operands; operand < instr->operands + instr->n_operands;
       operand++) {
    if (operand->kind == MS_OPERAND_REG)
      restore_reg(tables, &operand->reg);
    else if (operand->kind == MS_OPERAND_BLOCK)
      operand->block = tables.blocks[operand->block];
  }
}

static void restore_block(Tables tables, MsBlock *block) {
  block->id = tables.blocks[block->id];
  for (uint32_t i = 0; i < block->n_successors; i++)
    ((MsSuccessor *)block->successors)[i].block = tables.blocks[block->successors[i].block];
  for (uint32_t i = 0; i < block->n_live_ins; i++)
    restore_reg(tables, &((MsLiveIn *)block->live_ins)[i].reg);
  for (uint32_t i = 0; i < block->n_instrs; i++)
    restore_instr(tables, (MsInstr *)block->instrs[i]);
}

void ms_identities_restore(MsFunction *parsed, const uint32_t *identities) {
  Tables tables = tables_in(identities, parsed);
  for (uint32_t b = 0; b < parsed->n_blocks; b++)
    restore_block(tables, (MsBlock *)parsed->blocks[b]);
  MsRegInfo *regs = ms_arena_new0(parsed->arena, MsRegInfo, identities[N_REGS]);
  for (uint32_t i = 0; i < parsed->n_regs; i++) {
    if (ms_reg_has_index(tables.regs[i]))
      regs[ms_reg_index(tables.regs[i])] = parsed->regs[i];
  }
  parsed->regs = regs;
  parsed->n_instr_ids = identities[N_INSTR_IDS];
  parsed->n_block_ids = identities[N_BLOCK_IDS];
  parsed->n_regs = identities[N_REGS];
  ms_function_index_blocks(parsed);
}
