/* Which operands differ between two forms of one instruction. Registers, blocks and stack objects
 * compare by identity, and constants and jump tables by what they hold, so a new number is no
 * difference and an old number may be one. */
#pragma once

#include "stage/ms-stage.h"

typedef enum {
  MS_OPERAND_SAME,
  MS_OPERAND_REFLAGGED, /* Only its flags or its tie differ. */
  MS_OPERAND_RECLASSED, /* It defines the same register, with another class or type. */
  MS_OPERAND_DIFFERENT, /* It differs, or the other form has nothing in its place. */
} MsOperandChange;

/* `old` is as the stage found it, and `new` as the stage made it. */
MsOperandChange ms_operand_change(const MsStage *stage, const MsOperand *old, const MsOperand *new);

/* Fills `changes` with an entry for each operand of `old`, or with `of_new` for each of `new`. */
void ms_diff_operands(const MsStage *stage, const MsInstr *old, const MsInstr *new, bool of_new,
                      uint8_t *changes);

/* What the stage made `object` of, which is one of its result's; NULL if it is new. */
const MsObject *ms_object_origin(const MsStage *stage, const MsObject *object);
