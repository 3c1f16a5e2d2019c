#include "mir/body/ms-successors.h"

#include <string.h>

typedef enum {
  FALLS_THROUGH,
  MAY_FALL_THROUGH,
  STOPS,
} Ending;

static bool is_skipped(const MsInstr *instr) {
  return ms_instr_is(instr, MS_OPCODE_DEBUG) || strcmp(instr->opcode, "PSEUDO_PROBE") == 0;
}

/* The last real instruction decides; in a bundle, any member can stop the flow. */
static Ending find_ending(const MsBlock *block) {
  uint32_t head = block->n_instrs;
  while (head > 0 && (block->instrs[head - 1]->bundled || is_skipped(block->instrs[head - 1])))
    head--;
  if (head == 0)
    return FALLS_THROUGH;
  Ending ending = FALLS_THROUGH;
  for (uint32_t i = head - 1; i < block->n_instrs && (i < head || block->instrs[i]->bundled); i++) {
    if (ms_instr_is(block->instrs[i], MS_OPCODE_BARRIER))
      return STOPS;
    if (!block->instrs[i]->desc)
      ending = MAY_FALL_THROUGH;
  }
  return ending;
}

bool ms_block_runs_to_its_end(const MsBlock *block) {
  return find_ending(block) == FALLS_THROUGH;
}

static bool ends_by_naming(const MsBlock *block, MsBlockId target) {
  const MsInstr *last = block->instrs[block->n_instrs - 1];
  for (uint32_t i = 0; i < last->n_operands; i++)
    if (last->operands[i].kind == MS_OPERAND_BLOCK && last->operands[i].block == target)
      return true;
  return false;
}

MsBlockId ms_fall_through(const MsFunction *function, uint32_t position) {
  const MsBlock *block = function->blocks[position];
  const MsBlock *next = position + 1 < function->n_blocks ? function->blocks[position + 1] : NULL;
  Ending ending = function->header->language == MS_LANGUAGE_IR ? STOPS : find_ending(block);
  /* A landing pad may follow a call that does not return, and is only ever unwound to. */
  if (!next || ending == STOPS || ms_block_is_landing_pad(next) ||
      (ending == MAY_FALL_THROUGH && ends_by_naming(block, next->id)))
    return MS_NO_ID;
  return ms_block_edge_to(block, next->id) ? next->id : MS_NO_ID;
}

/* `added_to` has, for each block, the last block that took it as a successor. */
static void add_once(GArray *successors, const MsBlock **added_to, const MsBlock *block,
                     MsSuccessor successor) {
  if (added_to[successor.block] == block)
    return;
  added_to[successor.block] = block;
  g_array_append_val(successors, successor);
}

static void add_named_blocks(GArray *successors, const MsBlock **added_to, const MsBlock *block) {
  for (uint32_t i = 0; i < block->n_instrs; i++) {
    const MsInstr *instr = block->instrs[i];
    /* llc looks at the head of a bundle alone. */
    if (instr->bundled || ms_instr_is(instr, MS_OPCODE_PHI))
      continue;
    for (const MsOperand *op = instr->operands; op < instr->operands + instr->n_operands; op++)
      if (op->kind == MS_OPERAND_BLOCK)
        add_once(successors, added_to, block, (MsSuccessor){.block = op->block});
  }
}

void ms_infer_successors(MsArena *arena, MsBlock *const *blocks, uint32_t n_blocks,
                         bool is_partial) {
  g_autofree const MsBlock **added_to = g_new0(const MsBlock *, n_blocks + 1);
  g_autoptr(GArray) successors = g_array_new(FALSE, FALSE, sizeof(MsSuccessor));
  for (uint32_t b = 0; b < n_blocks; b++) {
    MsBlock *block = blocks[b];
    if (!block->successors_inferred)
      continue;
    add_named_blocks(successors, added_to, block);
    Ending ending = find_ending(block);
    if (ending != STOPS && b + 1 < n_blocks &&
        (!is_partial || blocks[b + 1]->number == block->number + 1))
      add_once(successors, added_to, block,
               (MsSuccessor){.block = blocks[b + 1]->id, .assumed = ending == MAY_FALL_THROUGH});
    block->n_successors = successors->len;
    block->successors =
        ms_arena_memdup(arena, successors->data, successors->len * sizeof(MsSuccessor));
    g_array_set_size(successors, 0);
  }
}

MsBlockId ms_conditional_target(const MsInstr *instr) {
  if (!ms_instr_is(instr, MS_OPCODE_TERMINATOR) || ms_instr_is(instr, MS_OPCODE_BARRIER))
    return MS_NO_ID;
  for (uint32_t i = 0; i < instr->n_operands; i++)
    if (instr->operands[i].kind == MS_OPERAND_BLOCK)
      return instr->operands[i].block;
  return MS_NO_ID;
}

uint32_t ms_block_first_terminator(const MsBlock *block) {
  uint32_t first = block->n_instrs;
  while (first > 0 && ms_instr_is(block->instrs[first - 1], MS_OPCODE_TERMINATOR | MS_OPCODE_DEBUG))
    first--;
  return first;
}

bool ms_block_is_landing_pad(const MsBlock *block) {
  return block->attributes && strstr(block->attributes, "landing-pad");
}
