/* How much a row or a block's head differs from its partner, given who is who. */
#include "diff/ms-likeness.h"

#include "mir/ms-llt.h"
#include "mir/ms-reg-mask.h"

#include <string.h>

static bool same_but_for_numbers(const char *a, const char *b) {
  return g_strcmp0(a, b) == 0 || ms_key_without_numbers(a) == ms_key_without_numbers(b);
}

static bool same_block(const MsMatch *match, MsBlockId old, MsBlockId new) {
  return ms_block_token(match, MS_BEFORE, old) == ms_block_token(match, MS_AFTER, new);
}

static bool same_table(const MsMatch *match, const MsOperand *old, const MsOperand *new) {
  const MsObject *was = ms_objects_find(match->sides[MS_BEFORE]->function->objects, old);
  const MsObject *is = ms_objects_find(match->sides[MS_AFTER]->function->objects, new);
  return !was || !is || !ms_match_objects_differ(match, was, is);
}

/* The operands have one shape. */
static MsEditWeight weigh_operand(const MsMatch *match, const MsOperand *old,
                                  const MsOperand *new) {
  uint32_t name = ms_side_name_of(match->sides[MS_BEFORE], old);
  if (name != MS_NO_ID &&
      match->names.partner[MS_BEFORE][name] != ms_side_name_of(match->sides[MS_AFTER], new))
    return MS_WEIGHT_REAL;
  if ((old->kind == MS_OPERAND_BLOCK && !same_block(match, old->block, new->block)) ||
      (old->kind == MS_OPERAND_JUMP_TABLE && !same_table(match, old, new)) ||
      (old->kind == MS_OPERAND_REG_MASK && !ms_reg_masks_agree(old->text, new->text)))
    return MS_WEIGHT_REAL;
  if (old->kind != MS_OPERAND_REG)
    return MS_WEIGHT_RENAMING;
  /* A class that changes is one change, at the definition, however many uses repeat it. */
  if (ms_operand_is_def(old) &&
      (g_strcmp0(old->klass, new->klass) != 0 || !ms_llt_equal(old->type, new->type)))
    return MS_WEIGHT_REAL;
  bool same_tie = !(old->flags & MS_OPERAND_TIED) || old->tied_def == new->tied_def;
  return old->flags == new->flags &&same_tie ? MS_WEIGHT_RENAMING : MS_WEIGHT_FLAGS;
}

MsEditWeight ms_match_weigh_row(const MsMatch *match, uint32_t after) {
  uint32_t before = match->rows.partner[MS_AFTER][after];
  const MsInstr *old = match->sides[MS_BEFORE]->instrs[before];
  const MsInstr *new = match->sides[MS_AFTER]->instrs[after];
  if (!old->shape != !new->shape) /* Assembly only spells an instruction of MIR anew. */
    return MS_WEIGHT_RENAMING;
  uint32_t n_operands = ms_instr_n_printed(old);
  if (match->sides[MS_BEFORE]->shapes[before] != match->sides[MS_AFTER]->shapes[after] ||
      n_operands != ms_instr_n_printed(new) || old->bundled != new->bundled)
    return MS_WEIGHT_REAL;

  bool same_notes = old->flags == new->flags &&g_strcmp0(old->shape, new->shape) == 0 &&
                    same_but_for_numbers(old->trailer, new->trailer) &&
                    same_but_for_numbers(old->memory, new->memory);
  MsEditWeight weight = same_notes ? MS_WEIGHT_RENAMING : MS_WEIGHT_FLAGS;
  for (uint32_t i = 0; i < n_operands; i++) {
    MsEditWeight of_operand = weigh_operand(match, &old->operands[i], &new->operands[i]);
    weight = MIN(weight, of_operand);
  }
  return weight;
}

/* Sums, since the order of a block's successors and of its live-ins means nothing. */
typedef struct {
  uint64_t edges;
  uint64_t details;
} HeadKeys;

static HeadKeys head_keys(const MsMatch *match, int side, const MsBlock *block) {
  HeadKeys keys = {0, 0};
  for (uint32_t i = 0; i < block->n_successors; i++) {
    uint64_t target = ms_block_token(match, side, block->successors[i].block);
    keys.edges += target;
    keys.details += ms_key_mix(target, ms_key_of_text(block->successors[i].weight));
  }
  for (uint32_t i = 0; i < block->n_live_ins; i++)
    keys.details += ms_key_mix(ms_key_of_text(block->live_ins[i].name),
                               ms_key_of_text(block->live_ins[i].lane_mask));
  return keys;
}

MsEditWeight ms_match_weigh_head(const MsMatch *match, uint32_t after) {
  const MsBlock *old =
      match->sides[MS_BEFORE]->function->blocks[match->blocks.partner[MS_AFTER][after]];
  const MsBlock *new = match->sides[MS_AFTER]->function->blocks[after];
  if (match->sides[MS_BEFORE]->function->header->language !=
      match->sides[MS_AFTER]->function->header->language)
    return ms_side_is_ir(match->sides[MS_BEFORE]) || ms_side_is_ir(match->sides[MS_AFTER])
               ? MS_WEIGHT_REAL
               : MS_WEIGHT_RENAMING;
  HeadKeys old_keys = head_keys(match, MS_BEFORE, old);
  HeadKeys new_keys = head_keys(match, MS_AFTER, new);
  if (old_keys.edges != new_keys.edges || !same_but_for_numbers(old->attributes, new->attributes))
    return MS_WEIGHT_REAL;
  return old_keys.details == new_keys.details ? MS_WEIGHT_RENAMING : MS_WEIGHT_FLAGS;
}
