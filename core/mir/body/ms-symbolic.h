/* Finds the number behind an operand that has several spellings: a wait such as `.Vmcnt_0`, a flag
 * word of inline asm such as `regdef:VGPR_32`, or a floating-point constant. */
#pragma once

#include "mir/ms-instr.h"
#include "target/ms-target.h"

/* `operand` was kept as text, and is operand `index` of `head`. If it is understood it gets `imm`
 * and `spelt_bits`, and all but a float become an MS_OPERAND_IMM. */
void ms_understand_operand(const MsTarget *target, const MsInstr *head, uint32_t index,
                           MsOperand *operand);
/* Operand `index`, which has `spelt_bits`, as llc read it up to release 22. Register classes are
 * left out of inline asm unless they are to have the table's numbers. */
MsOperand ms_operand_in_old_spelling(MsArena *arena, const MsInstr *instr, uint32_t index,
                                     bool is_of_table);
