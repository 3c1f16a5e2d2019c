/* A part has the numbers of the function after the pass, so the rest must be numbered anew to go
 * with it. That every number of the part then falls where it should is also the proof that nothing
 * else came or went. */
#include "ir/ms-ir-splice.h"

#include "ir/ms-ir-lines.h"
#include "mir/ms-printer.h"

typedef struct {
  const MsFunction *whole;
  const MsFunction *loop;
  MsArena *arena;
  const MsBlock **parts;    /* By position in the whole: what the loop has for it, or NULL. */
  const char **block_names; /* By position in the whole: the new label. */
  const char **value_names; /* By register of the whole; NULL for one that is gone. */
  uint64_t next_number;
} Splice;

/* Those that a dump only refers to are empty. */
static GHashTable *index_labels(const MsFunction *function) {
  GHashTable *blocks = g_hash_table_new(g_str_hash, g_str_equal);
  for (uint32_t b = 0; b < function->n_blocks; b++)
    if (function->blocks[b]->n_instrs > 0)
      g_hash_table_insert(blocks, (char *)function->blocks[b]->label, (void *)function->blocks[b]);
  return blocks;
}

static char *print_with_blocks(const MsFunction *function, const MsBlock *const *blocks) {
  MsFunction changed = *function;
  changed.blocks = blocks;
  GString *text = g_string_new(NULL);
  ms_print_function(text, &changed);
  return g_string_free(text, false);
}

char *ms_ir_order_region(const MsFunction *region, const MsFunction *next) {
  g_autoptr(GHashTable) known = index_labels(region);
  if (g_hash_table_size(known) != region->n_blocks || region->n_blocks != next->n_blocks)
    return NULL;
  g_autofree const MsBlock **blocks = g_new(const MsBlock *, next->n_blocks);
  for (uint32_t b = 0; b < next->n_blocks; b++)
    if (!(blocks[b] = g_hash_table_lookup(known, next->blocks[b]->label)))
      return NULL;
  return print_with_blocks(next, blocks);
}

/* Which block is which. */

static bool follow_edges(Splice *splice, uint32_t position, GArray *pending) {
  const MsBlock *old = splice->whole->blocks[position];
  const MsBlock *new = splice->parts[position];
  for (uint32_t i = 0; i < old->n_successors && old->n_successors == new->n_successors; i++) {
    uint32_t next = splice->whole->block_index[old->successors[i].block];
    const MsBlock *target = ms_function_block(splice->loop, new->successors[i].block);
    if (splice->block_names[next] && !g_str_equal(splice->block_names[next], target->label))
      return false;
    if (!splice->block_names[next] && target->n_instrs > 0) {
      splice->parts[next] = target;
      g_array_append_val(pending, next);
    }
    splice->block_names[next] = target->label;
  }
  return old->n_successors == new->n_successors;
}

/* Nothing ahead of the dump's first block has changed, so that has kept its label. */
static bool find_parts(Splice *splice) {
  g_autoptr(GHashTable) old = index_labels(splice->whole);
  g_autoptr(GHashTable) new = index_labels(splice->loop);
  const MsBlock *first = splice->loop->n_blocks > 0 ? splice->loop->blocks[0] : NULL;
  const MsBlock *start = first ? g_hash_table_lookup(old, first->label) : NULL;
  if (!start)
    return false;
  g_autoptr(GArray) pending = g_array_new(false, false, sizeof(uint32_t));
  uint32_t position = splice->whole->block_index[start->id];
  splice->parts[position] = first;
  splice->block_names[position] = first->label;
  g_array_append_val(pending, position);
  for (uint32_t i = 0; i < pending->len; i++) {
    position = g_array_index(pending, uint32_t, i);
    if (!g_hash_table_remove(new, splice->parts[position]->label) ||
        !follow_edges(splice, position, pending))
      return false;
  }
  return g_hash_table_size(new) == 0;
}

/* Which value is which. */

static const char *result_of(const MsInstr *instr) {
  return instr->n_defs > 0 ? instr->operands[0].text : NULL;
}

/* Whether the two differ in no more than numbers. */
static bool are_alike(const MsInstr *old, const MsInstr *new) {
  if (!g_str_equal(old->opcode, new->opcode) || !g_str_equal(old->shape, new->shape))
    return false;
  for (uint32_t i = 0; i < old->n_operands; i++) {
    const MsOperand *was = &old->operands[i], *is = &new->operands[i];
    /* A dump of a loop does not tell a block outside it from a value. */
    if (was->kind == MS_OPERAND_BLOCK)
      continue;
    bool is_number = was->kind == MS_OPERAND_METADATA ||
                     (was->kind == MS_OPERAND_REG && ms_ir_is_numbered(was->text) &&
                      ms_ir_is_numbered(is->text));
    if (was->kind != is->kind || !(is_number || g_str_equal(was->text, is->text)))
      return false;
  }
  return true;
}

static bool carry_value(Splice *splice, const MsInstr *old, const MsInstr *new) {
  bool is_same = are_alike(old, new);
  if (is_same && result_of(old) && result_of(new))
    splice->value_names[ms_reg_index(old->operands[0].reg)] = result_of(new);
  return is_same;
}

/* Code is hoisted to the end of a block and sunk to its start, so both ends are tried. */
static void carry_values(Splice *splice, const MsBlock *old, const MsBlock *new) {
  uint32_t most = MIN(old->n_instrs, new->n_instrs);
  uint32_t n_first = 0;
  while (n_first < most && carry_value(splice, old->instrs[n_first], new->instrs[n_first]))
    n_first++;
  for (uint32_t i = 1; i <= most - n_first; i++)
    if (!carry_value(splice, old->instrs[old->n_instrs - i], new->instrs[new->n_instrs - i]))
      break;
}

/* The name that `name` has at this place. With `is_new` it has it already, or else this is NULL. */
static const char *number(Splice *splice, const char *name, bool is_new) {
  bool has_sign = *name == '%';
  if (!ms_ir_is_numbered(name + has_sign))
    return name;
  const char *due = ms_arena_printf(splice->arena, "%%%" G_GUINT64_FORMAT, splice->next_number++);
  return is_new && !g_str_equal(due + !has_sign, name) ? NULL : due + !has_sign;
}

static bool number_block(Splice *splice, uint32_t position) {
  const MsBlock *old = splice->whole->blocks[position];
  const MsBlock *part = splice->parts[position];
  const char *label = number(splice, old->label, false);
  if (splice->block_names[position] && !g_str_equal(splice->block_names[position], label))
    return false;
  splice->block_names[position] = label;
  const MsBlock *block = part ? part : old;
  for (uint32_t i = 0; i < block->n_instrs; i++) {
    const char *result = result_of(block->instrs[i]);
    const char *name = result ? number(splice, result, part != NULL) : NULL;
    if (result && !name)
      return false;
    if (result && !part)
      splice->value_names[ms_reg_index(block->instrs[i]->operands[0].reg)] = name;
  }
  if (part)
    carry_values(splice, old, part);
  return true;
}

/* Arguments keep their names, and those that are numbers come first. */
static void name_arguments(Splice *splice) {
  const MsFunction *whole = splice->whole;
  for (uint32_t reg = 0; reg < whole->n_regs; reg++)
    splice->value_names[reg] = whole->regs[reg].name;
  splice->next_number = UINT64_MAX;
  for (uint32_t b = 0; b < whole->n_blocks; b++) {
    const MsBlock *block = whole->blocks[b];
    if (*block->label == '%')
      splice->next_number = MIN(splice->next_number, g_ascii_strtoull(block->label + 1, NULL, 10));
    for (uint32_t i = 0; i < block->n_instrs; i++) {
      const char *result = result_of(block->instrs[i]);
      if (result)
        splice->value_names[ms_reg_index(block->instrs[i]->operands[0].reg)] = NULL;
      if (result && ms_ir_is_numbered(result))
        splice->next_number = MIN(splice->next_number, g_ascii_strtoull(result, NULL, 10));
    }
  }
}

/* The rest of the function. */

static const MsInstr *rename_row(const Splice *splice, const MsInstr *old) {
  MsInstr *instr = ms_instr_copy(splice->arena, old);
  for (MsOperand *op = instr->operands; op < instr->operands + instr->n_operands; op++) {
    if (op->kind == MS_OPERAND_REG && !(op->text = splice->value_names[ms_reg_index(op->reg)]))
      return NULL;
    if (op->kind == MS_OPERAND_BLOCK && ms_ir_is_numbered(op->text + 1))
      op->text = splice->block_names[splice->whole->block_index[op->block]];
  }
  return instr;
}

static const MsBlock *rename_block(const Splice *splice, uint32_t position) {
  const MsBlock *old = splice->whole->blocks[position];
  MsBlock *block = ms_arena_memdup(splice->arena, old, sizeof *old);
  const MsInstr **instrs = ms_arena_new0(splice->arena, const MsInstr *, old->n_instrs);
  for (uint32_t i = 0; i < old->n_instrs; i++)
    if (!(instrs[i] = rename_row(splice, old->instrs[i])))
      return NULL;
  block->label = splice->block_names[position];
  block->instrs = instrs;
  return block;
}

char *ms_ir_splice_loop(const MsFunction *whole, const MsFunction *loop) {
  g_autoptr(MsArena) arena = ms_arena_new();
  Splice splice = {.whole = whole,
                   .loop = loop,
                   .arena = arena,
                   .parts = ms_arena_new0(arena, const MsBlock *, whole->n_blocks),
                   .block_names = ms_arena_new0(arena, const char *, whole->n_blocks),
                   .value_names = ms_arena_new0(arena, const char *, whole->n_regs)};
  if (!find_parts(&splice))
    return NULL;
  name_arguments(&splice);
  for (uint32_t b = 0; b < whole->n_blocks; b++)
    if (!number_block(&splice, b))
      return NULL;
  for (uint32_t b = 0; b < whole->n_blocks; b++)
    if (!splice.parts[b] && !(splice.parts[b] = rename_block(&splice, b)))
      return NULL;
  return print_with_blocks(whole, splice.parts);
}
