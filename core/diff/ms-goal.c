#include "diff/ms-goal.h"

#include "mir/debug/ms-debug-loc.h"

#include <string.h>

/* Carries a function over into another's identities. */
typedef struct {
  const MsMatch *match;
  const MsFunction *before;
  const MsFunction *after;
  MsArena *lasting;
  MsArena *scratch;
  MsFunction *result;
  MsGoal goal;
  MsBlockId *block_ids;  /* By position in `after`. */
  uint32_t *reg_indices; /* By index in `after`; MS_NO_ID for a new one that is yet to be met. */
} Carrier;

static uint8_t *new_weights(MsArena *arena, size_t count) {
  return memset(ms_arena_alloc(arena, count + 1), MS_UNTOUCHED, count + 1);
}

static MsBlockId carry_block(const Carrier *carrier, MsBlockId id) {
  uint32_t position = ms_side_block(carrier->match->sides[MS_AFTER], id);
  return position == MS_NO_ID ? MS_NO_ID : carrier->block_ids[position];
}

/* A result in another language takes its target along. */
static bool changes_arch(const Carrier *carrier) {
  return carrier->before->header->language == carrier->after->header->language &&
         ms_target_arch(carrier->before->target) != ms_target_arch(carrier->after->target);
}

/* MS_NO_REG if the register has no counterpart so far. */
static MsReg find_register(const Carrier *carrier, MsReg reg, const char *name) {
  if (ms_reg_has_index(reg)) {
    uint32_t index = carrier->reg_indices[ms_reg_index(reg)];
    return index == MS_NO_ID ? MS_NO_REG : (reg - ms_reg_index(reg)) | index;
  }
  if (reg != MS_NO_REG && changes_arch(carrier))
    return ms_arch_find_register(ms_target_arch(carrier->before->target), name, strlen(name));
  return reg;
}

static bool keeps_identities(const Carrier *carrier, const MsInstr *old, const MsInstr *new,
                             uint32_t row) {
  for (uint32_t i = 0, count = ms_instr_n_printed(new); i < count; i++) {
    const MsOperand *operand = &new->operands[i];
    if (operand->kind > MS_OPERAND_BLOCK && ms_objects_find(carrier->after->objects, operand) &&
        ms_match_weigh_row(carrier->match, row) == MS_WEIGHT_REAL)
      return false;
    if (operand->kind == MS_OPERAND_BLOCK &&
        carry_block(carrier, operand->block) != old->operands[i].block)
      return false;
    if (ms_operand_is_virtual(operand) &&
        find_register(carrier, operand->reg, operand->text) != old->operands[i].reg)
      return false;
  }
  return true;
}

static const MsInstr *copy_instr(Carrier *carrier, const MsInstr *instr, MsInstrId id) {
  MsInstr *copy = ms_instr_copy_deep(carrier->lasting, instr);
  copy->id = id;
  if (changes_arch(carrier) && !instr->shape)
    copy->desc = ms_arch_find_opcode(ms_target_arch(carrier->before->target), copy->opcode,
                                     strlen(copy->opcode));
  for (MsOperand *operand = copy->operands; operand < copy->operands + copy->n_operands;
       operand++) {
    if (operand->kind == MS_OPERAND_BLOCK)
      operand->block = carry_block(carrier, operand->block);
    if (operand->kind != MS_OPERAND_REG)
      continue;
    if (ms_reg_has_index(operand->reg) &&
        carrier->reg_indices[ms_reg_index(operand->reg)] == MS_NO_ID)
      carrier->reg_indices[ms_reg_index(operand->reg)] = carrier->result->n_regs++;
    operand->reg = find_register(carrier, operand->reg, operand->text);
  }
  return copy;
}

static const MsInstr *carry_row(Carrier *carrier, uint32_t row) {
  const MsMatch *match = carrier->match;
  const MsInstr *new = match->sides[MS_AFTER]->instrs[row];
  if (!ms_pairing_has(&match->rows, MS_AFTER, row))
    return copy_instr(carrier, new, carrier->result->n_instr_ids++);

  const MsInstr *old = match->sides[MS_BEFORE]->instrs[match->rows.partner[MS_AFTER][row]];
  if (ms_instr_equal(old, new) && (!new->loc || ms_debug_loc_equal(old->loc, new->loc)) &&
      keeps_identities(carrier, old, new, row))
    return old;
  carrier->goal.instr_weights[old->id] = ms_match_weigh_row(match, row);
  return copy_instr(carrier, new, old->id);
}

static MsBlock copy_head(const Carrier *carrier, const MsBlock *block, MsBlockId id) {
  MsArena *arena = carrier->lasting;
  MsSuccessor *successors = ms_arena_new0(arena, MsSuccessor, block->n_successors);
  MsLiveIn *live_ins = ms_arena_new0(arena, MsLiveIn, block->n_live_ins);
  for (uint32_t i = 0; i < block->n_successors; i++) {
    successors[i] = block->successors[i];
    successors[i].block = carry_block(carrier, successors[i].block);
    successors[i].weight = ms_arena_strdup(arena, successors[i].weight);
  }
  for (uint32_t i = 0; i < block->n_live_ins; i++) {
    const MsLiveIn *live_in = &block->live_ins[i];
    live_ins[i] = (MsLiveIn){find_register(carrier, live_in->reg, live_in->name),
                             ms_arena_strdup(arena, live_in->name),
                             ms_arena_strdup(arena, live_in->lane_mask)};
  }
  MsBlock copy = *block;
  copy.id = id;
  copy.label = ms_arena_strdup(arena, block->label);
  copy.ir_name = ms_arena_strdup(arena, block->ir_name);
  copy.attributes = ms_arena_strdup(arena, block->attributes);
  copy.successors = successors;
  copy.live_ins = live_ins;
  return copy;
}

static bool keeps_head(const Carrier *carrier, const MsBlock *old, const MsBlock *new) {
  if (!ms_block_heads_equal(carrier->before, old, carrier->after, new))
    return false;
  for (uint32_t i = 0; i < new->n_successors; i++)
    if (carry_block(carrier, new->successors[i].block) != old->successors[i].block)
      return false;
  return true;
}

static MsBlock carry_head(Carrier *carrier, uint32_t position) {
  const MsBlock *new = carrier->after->blocks[position];
  MsBlockId id = carrier->block_ids[position];
  const MsBlock *old = ms_function_block(carrier->before, id);
  if (old && keeps_head(carrier, old, new))
    return *old;
  if (old)
    carrier->goal.head_weights[id] = ms_match_weigh_head(carrier->match, position);
  return copy_head(carrier, new, id);
}

static void carry_blocks(Carrier *carrier) {
  const MsSide *side = carrier->match->sides[MS_AFTER];
  uint32_t n_blocks = carrier->after->n_blocks;
  const MsInstr **instrs = ms_arena_new0(carrier->scratch, const MsInstr *, side->n_rows + 1);
  const MsBlock **blocks = ms_arena_new0(carrier->scratch, const MsBlock *, n_blocks + 1);

  for (uint32_t row = 0; row < side->n_rows; row++)
    instrs[row] = carry_row(carrier, row);
  for (uint32_t b = 0; b < n_blocks; b++) {
    MsBlock block = carry_head(carrier, b);
    block.instrs = instrs + side->first_row[b];
    block.n_instrs = carrier->after->blocks[b]->n_instrs;
    blocks[b] = ms_arena_memdup(carrier->scratch, &block, sizeof block);
  }
  carrier->result->blocks = blocks;
  carrier->result->n_blocks = n_blocks;
  ms_function_index_blocks(carrier->result);
}

static void carry_objects(const MsMatch *match, MsStage *stage, MsArena *lasting) {
  MsObjects old = stage->before->objects;
  MsObjects new = match->sides[MS_AFTER]->function->objects;
  if (old.count + new.count == 0)
    return;
  new = stage->after->objects = ms_objects_new(lasting, new.items, new.count);
  stage->object_pairs = ms_match_objects(match, new.items, lasting, &stage->n_object_pairs);
}

MsGoal ms_goal_from_match(const MsMatch *match, MsArena *lasting, MsArena *scratch) {
  const MsFunction *before = match->sides[MS_BEFORE]->function;
  const MsFunction *after = match->sides[MS_AFTER]->function;
  MsFunction *result = ms_arena_memdup(scratch, before, sizeof *before);
  g_autofree MsBlockId *block_ids = g_new(MsBlockId, after->n_blocks + 1);
  g_autofree uint32_t *reg_indices =
      g_memdup2(match->names.partner[MS_AFTER], (after->n_regs + 1) * sizeof(uint32_t));

  result->arena = scratch;
  for (uint32_t b = 0; b < after->n_blocks; b++) {
    uint32_t partner = match->blocks.partner[MS_AFTER][b];
    block_ids[b] = partner == MS_NO_ID ? result->n_block_ids++ : before->blocks[partner]->id;
  }
  MsGoal goal = {{.before = (MsFunction *)before, .after = result},
                 new_weights(scratch, (size_t)before->n_instr_ids + match->rows.size[MS_AFTER]),
                 new_weights(scratch, result->n_block_ids)};
  /* Printing changes no object, though assembly lists fewer and spells them otherwise. */
  if (after->header->language == MS_LANGUAGE_ASM && before->header->language != MS_LANGUAGE_ASM)
    result->objects = ms_objects_new(lasting, after->objects.items, after->objects.count);
  else
    carry_objects(match, &goal.stage, lasting);
  carry_blocks(
      &(Carrier){match, before, after, lasting, scratch, result, goal, block_ids, reg_indices});
  return goal;
}
