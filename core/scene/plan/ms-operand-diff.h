/* Which operands differ between two forms of one instruction. Registers and blocks compare by
 * identity, so a new number is no difference. */
#pragma once

#include "mir/ms-instr.h"

typedef enum {
  MS_OPERAND_SAME,
  MS_OPERAND_REFLAGGED, /* Only its flags or its tie differ. */
  MS_OPERAND_DIFFERENT, /* It differs, or the other form has nothing in its place. */
} MsOperandChange;

/* Fills `changes`, which has an entry for each operand of `instr`. */
void ms_diff_operands(const MsInstr *instr, const MsInstr *other, uint8_t *changes);
