#include "stage/ms-operand-diff.h"

#include "mir/ms-llt.h"
#include "mir/ms-reg-mask.h"

#include <string.h>

/* Past this many operands the two lists are compared place by place. */
enum {
  MAX_ALIGNED = 48
};

static const MsObjectPair *pair_of(const MsStage *stage, const MsObject *object) {
  return &stage->object_pairs[object - stage->after->objects.items];
}

const MsObject *ms_object_origin(const MsStage *stage, const MsObject *object) {
  return stage->n_object_pairs ? pair_of(stage, object)->old : object;
}

/* " + 4" in `%const.0 + 4`. */
static const char *after_number(const char *text) {
  text = strchr(text, '.') + 1;
  return text + strspn(text, "0123456789");
}

/* A stack object that grows is one change, of the object, however many operands name it. */
static bool same_object(const MsStage *stage, const MsOperand *old, const MsOperand *new) {
  const MsObject *was = stage->n_object_pairs ? ms_objects_find(stage->before->objects, old) : NULL;
  const MsObject *is = was ? ms_objects_find(stage->after->objects, new) : NULL;
  if (!is)
    return ms_operand_equal(old, new);
  if (g_strcmp0(old->target_flags, new->target_flags) != 0 ||
      !g_str_equal(after_number(old->text), after_number(new->text)))
    return false;
  if (is->kind == MS_OBJECT_CONSTANT)
    return g_str_equal(was->plain_value, is->plain_value);
  const MsObjectPair *pair = pair_of(stage, is);
  return pair->old == was && !(pair->differs && is->kind == MS_OBJECT_JUMP_TABLE);
}

static MsOperandChange register_change(const MsOperand *old, const MsOperand *new) {
  if (old->reg != new->reg || g_strcmp0(old->subreg, new->subreg) != 0)
    return MS_OPERAND_DIFFERENT;
  if (ms_operand_is_def(old) && ms_operand_is_def(new) &&
      (g_strcmp0(old->klass, new->klass) != 0 || !ms_llt_equal(old->type, new->type)))
    return MS_OPERAND_RECLASSED;
  bool same_tie = !(old->flags & MS_OPERAND_TIED) || old->tied_def == new->tied_def;
  return old->flags == new->flags &&same_tie ? MS_OPERAND_SAME : MS_OPERAND_REFLAGGED;
}

MsOperandChange ms_operand_change(const MsStage *stage, const MsOperand *old,
                                  const MsOperand *new) {
  if (old->kind != new->kind)
    return MS_OPERAND_DIFFERENT;
  if (old->kind == MS_OPERAND_REG)
    return register_change(old, new);
  /* LLVM IR numbers its metadata and attribute groups anew whenever it is printed. */
  if (old->kind == MS_OPERAND_METADATA && (old->flags & MS_OPERAND_SPELT))
    return old->text[0] == new->text[0] ? MS_OPERAND_SAME : MS_OPERAND_DIFFERENT;
  bool same = old->kind == MS_OPERAND_BLOCK      ? old->block == new->block
              : old->kind == MS_OPERAND_REG_MASK ? ms_reg_masks_agree(old->text, new->text)
                                                 : same_object(stage, old, new);
  return same ? MS_OPERAND_SAME : MS_OPERAND_DIFFERENT;
}

/* Keeps the longest common subsequence of the two lists. Of two as long it takes the one that comes
 * later in `new`, since a new form of an instruction puts its tied input ahead of the sources. */
static void align(const MsStage *stage, const MsInstr *old, const MsInstr *new, bool of_new,
                  uint8_t *changes) {
  uint8_t common[MAX_ALIGNED + 1][MAX_ALIGNED + 1] = {0};
  for (uint32_t i = old->n_operands; i-- > 0;)
    for (uint32_t j = new->n_operands; j-- > 0;)
      common[i][j] =
          ms_operand_change(stage, &old->operands[i], &new->operands[j]) != MS_OPERAND_DIFFERENT
              ? common[i + 1][j + 1] + 1
              : MAX(common[i + 1][j], common[i][j + 1]);

  for (uint32_t i = 0, j = 0; i < old->n_operands && j < new->n_operands;) {
    MsOperandChange change = ms_operand_change(stage, &old->operands[i], &new->operands[j]);
    changes[of_new ? j : i] = change;
    if (change != MS_OPERAND_DIFFERENT) {
      i++;
      j++;
    } else if (common[i + 1][j] > common[i][j + 1]) {
      i++;
    } else {
      j++;
    }
  }
}

void ms_diff_operands(const MsStage *stage, const MsInstr *old, const MsInstr *new, bool of_new,
                      uint8_t *changes) {
  bool same_shape = old->n_operands == new->n_operands &&g_str_equal(old->opcode, new->opcode);
  memset(changes, MS_OPERAND_DIFFERENT, (of_new ? new : old)->n_operands);
  if (!same_shape && MAX(old->n_operands, new->n_operands) <= MAX_ALIGNED) {
    align(stage, old, new, of_new, changes);
    return;
  }
  for (uint32_t i = 0; i < MIN(old->n_operands, new->n_operands); i++)
    changes[i] = ms_operand_change(stage, &old->operands[i], &new->operands[i]);
}
