/* What can be said of one row by itself, whichever registers it was given. */
#pragma once

#include "mir/ms-function.h"

/* Whether it is debug information or a comment, and so no part of the code. */
bool ms_row_is_remark(const MsInstr *instr);
/* Whether it may read and write registers that it does not name. */
bool ms_row_is_unknown(const MsInstr *instr);
/* Whether all that is unknown of it is how many registers each RISC-V vector takes. */
bool ms_row_hides_only_vectors(const MsFunction *function, const MsInstr *instr);
/* Whether control may leave the function at it, for a while or for good. */
bool ms_row_leaves(const MsInstr *instr);

/* Equal for two operands of which either could be the other after a renaming. */
uint64_t ms_operand_likeness(const MsFunction *function, const MsOperand *operand);
/* The same for rows. */
uint64_t ms_row_likeness(const MsFunction *function, const MsInstr *instr);
/* What of the row's trailer is more than a remark, or NULL. It is not cut to length. */
const char *ms_row_trailer_meaning(const MsInstr *instr);
/* Whether the operand only repeats a part of an earlier one, as those of a BUNDLE do. */
bool ms_operand_is_redundant(const MsFunction *function, const MsInstr *instr, uint32_t operand);
