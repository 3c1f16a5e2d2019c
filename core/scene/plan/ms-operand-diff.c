#include "scene/plan/ms-operand-diff.h"

#include <string.h>

/* Past this many operands the two lists are compared place by place. */
enum {
  MAX_ALIGNED = 48
};

static bool same_value(const MsOperand *a, const MsOperand *b) {
  if (a->kind != b->kind)
    return false;
  switch (a->kind) {
  case MS_OPERAND_REG:
    return a->reg == b->reg && g_strcmp0(a->subreg, b->subreg) == 0 &&
           (!a->klass || !b->klass || g_str_equal(a->klass, b->klass)) &&
           (!a->type || !b->type || g_str_equal(a->type, b->type));
  case MS_OPERAND_BLOCK:
    return a->block == b->block;
  default:
    return ms_operand_equal(a, b);
  }
}

static MsOperandChange compare(const MsOperand *a, const MsOperand *b) {
  if (!same_value(a, b))
    return MS_OPERAND_DIFFERENT;
  return a->flags == b->flags ? MS_OPERAND_SAME : MS_OPERAND_REFLAGGED;
}

/* Keeps the longest common subsequence of the two lists. */
static void align(const MsInstr *instr, const MsInstr *other, uint8_t *changes) {
  uint8_t common[MAX_ALIGNED + 1][MAX_ALIGNED + 1] = {0};
  for (uint32_t i = instr->n_operands; i-- > 0;)
    for (uint32_t j = other->n_operands; j-- > 0;)
      common[i][j] = same_value(&instr->operands[i], &other->operands[j])
                         ? common[i + 1][j + 1] + 1
                         : MAX(common[i + 1][j], common[i][j + 1]);

  for (uint32_t i = 0, j = 0; i < instr->n_operands && j < other->n_operands;) {
    changes[i] = compare(&instr->operands[i], &other->operands[j]);
    if (changes[i] != MS_OPERAND_DIFFERENT) {
      i++;
      j++;
    } else if (common[i + 1][j] >= common[i][j + 1]) {
      i++;
    } else {
      j++;
    }
  }
}

void ms_diff_operands(const MsInstr *instr, const MsInstr *other, uint8_t *changes) {
  bool same_shape =
      instr->n_operands == other->n_operands && g_str_equal(instr->opcode, other->opcode);
  memset(changes, MS_OPERAND_DIFFERENT, instr->n_operands);
  if (!same_shape && MAX(instr->n_operands, other->n_operands) <= MAX_ALIGNED) {
    align(instr, other, changes);
    return;
  }
  for (uint32_t i = 0; i < MIN(instr->n_operands, other->n_operands); i++)
    changes[i] = compare(&instr->operands[i], &other->operands[i]);
}
