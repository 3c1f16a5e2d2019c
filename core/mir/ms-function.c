#include "mir/ms-function.h"

#include <string.h>

MsFunction *ms_function_ref(MsFunction *function) {
  ms_arena_ref(function->arena);
  return function;
}

void ms_function_unref(MsFunction *function) {
  ms_arena_unref(function->arena);
}

void ms_function_index_blocks(MsFunction *function) {
  size_t size = function->n_block_ids * sizeof(uint32_t);
  uint32_t *index = memset(ms_arena_alloc(function->arena, size), 0xff, size);
  for (uint32_t i = 0; i < function->n_blocks; i++)
    index[function->blocks[i]->id] = i;
  function->block_index = index;
}

const MsSuccessor *ms_block_edge_to(const MsBlock *block, MsBlockId to) {
  for (uint32_t i = 0; block && i < block->n_successors; i++)
    if (block->successors[i].block == to)
      return &block->successors[i];
  return NULL;
}

MsInstrHome *ms_function_find_homes(const MsFunction *function, uint32_t n_ids) {
  MsInstrHome *homes = g_new0(MsInstrHome, MAX(n_ids, function->n_instr_ids) + 1);
  for (uint32_t b = 0; b < function->n_blocks; b++) {
    const MsBlock *block = function->blocks[b];
    for (uint32_t i = 0; i < block->n_instrs; i++)
      homes[block->instrs[i]->id] = (MsInstrHome){.instr = block->instrs[i], .block = block->id};
  }
  return homes;
}

uint32_t ms_function_count_edges(const MsFunction *function) {
  uint32_t count = 0;
  for (uint32_t i = 0; i < function->n_blocks; i++)
    count += function->blocks[i]->n_successors;
  return count;
}

uint32_t ms_function_count_instrs(const MsFunction *function) {
  uint32_t count = 0;
  for (uint32_t i = 0; i < function->n_blocks; i++)
    count += function->blocks[i]->n_instrs;
  return count;
}

static bool defines_afresh(const MsInstr *instr, bool *defined) {
  for (uint32_t i = 0; i < instr->n_operands; i++) {
    const MsOperand *operand = &instr->operands[i];
    if (!ms_operand_is_def(operand) || !ms_reg_is_virtual(operand->reg))
      continue;
    if (operand->subreg || defined[ms_reg_index(operand->reg)])
      return false;
    defined[ms_reg_index(operand->reg)] = true;
  }
  return true;
}

bool ms_function_is_ssa(const MsFunction *function, const MsInstr **blame) {
  g_autofree bool *defined = g_new0(bool, function->n_regs + 1);
  for (uint32_t b = 0; b < function->n_blocks; b++) {
    const MsBlock *block = function->blocks[b];
    for (uint32_t i = 0; i < block->n_instrs; i++) {
      if (defines_afresh(block->instrs[i], defined))
        continue;
      if (blame)
        *blame = block->instrs[i];
      return false;
    }
  }
  if (blame)
    *blame = NULL;
  return !function->header->denies_ssa;
}

static bool successors_equal(const MsFunction *function_a, const MsSuccessor *a,
                             const MsFunction *function_b, const MsSuccessor *b) {
  const MsBlock *block_a = ms_function_block(function_a, a->block);
  const MsBlock *block_b = ms_function_block(function_b, b->block);
  return block_a && block_b && block_a->number == block_b->number &&
         g_strcmp0(a->weight, b->weight) == 0;
}

bool ms_block_heads_equal(const MsFunction *function_a, const MsBlock *a,
                          const MsFunction *function_b, const MsBlock *b) {
  if (a->number != b->number || a->n_successors != b->n_successors ||
      a->n_live_ins != b->n_live_ins || g_strcmp0(a->ir_name, b->ir_name) != 0 ||
      strcmp(a->label, b->label) != 0 || g_strcmp0(a->attributes, b->attributes) != 0)
    return false;
  for (uint32_t i = 0; i < a->n_successors; i++)
    if (!successors_equal(function_a, &a->successors[i], function_b, &b->successors[i]))
      return false;
  for (uint32_t i = 0; i < a->n_live_ins; i++)
    if (strcmp(a->live_ins[i].name, b->live_ins[i].name) != 0 ||
        g_strcmp0(a->live_ins[i].lane_mask, b->live_ins[i].lane_mask) != 0)
      return false;
  return true;
}

bool ms_function_equal(const MsFunction *a, const MsFunction *b) {
  if (a->n_blocks != b->n_blocks || !ms_objects_equal(a->objects, b->objects))
    return false;
  for (uint32_t n = 0; n < a->n_blocks; n++) {
    const MsBlock *block_a = a->blocks[n];
    const MsBlock *block_b = b->blocks[n];
    if (block_a->n_instrs != block_b->n_instrs || !ms_block_heads_equal(a, block_a, b, block_b))
      return false;
    for (uint32_t i = 0; i < block_a->n_instrs; i++)
      if (!ms_instr_equal(block_a->instrs[i], block_b->instrs[i]))
        return false;
  }
  return true;
}

bool ms_functions_share_reading(const MsFunction *a, const MsFunction *b) {
  return a->pipeline || b->pipeline ? a->pipeline == b->pipeline : a->header == b->header;
}

static const MsBranch *find_giver(const MsBranch *branch, bool of_block, uint32_t id) {
  while (branch && id < (of_block ? branch->first_block_id : branch->first_instr_id))
    branch = branch->parent;
  return branch;
}

bool ms_functions_share_identity(const MsFunction *a, const MsFunction *b, bool of_block,
                                 uint32_t id) {
  return ms_functions_share_reading(a, b) &&
         find_giver(a->branch, of_block, id) == find_giver(b->branch, of_block, id);
}
