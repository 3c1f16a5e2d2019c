/* What can be said of one row by itself, whichever registers it was given. */
#pragma once

#include "mir/ms-function.h"

/* What a row may not be moved across, registers aside. */
typedef enum {
  MS_ORDER_FREE,
  MS_ORDER_LOAD,    /* Keeps its place among stores and waits. */
  MS_ORDER_STORE,   /* Among loads too. */
  MS_ORDER_WAIT,    /* As a store, and ahead of whatever touches a register that it waits for. */
  MS_ORDER_BARRIER, /* Among all rows. */
} MsRowOrder;

/* `counts_loads` says that the function waits for some of its loads and not for later ones. */
MsRowOrder ms_row_order(const MsInstr *instr, bool counts_loads);
/* Whether it is a wait that lets some operations stay outstanding. */
bool ms_row_waits_in_part(const MsInstr *instr);
/* Whether it is debug information or a comment, and so no part of the code. */
bool ms_row_is_remark(const MsInstr *instr);
/* Whether it may read and write registers that it does not name. */
bool ms_row_is_unknown(const MsInstr *instr);

/* Equal for two operands of which either could be the other after a renaming. */
uint64_t ms_operand_likeness(const MsFunction *function, const MsOperand *operand);
/* The same for rows. */
uint64_t ms_row_likeness(const MsFunction *function, const MsInstr *instr);
/* What of the row's trailer is more than a remark, or NULL. It is not cut to length. */
const char *ms_row_trailer_meaning(const MsInstr *instr);
/* Whether the operand only repeats a part of an earlier one, as those of a BUNDLE do. */
bool ms_operand_is_redundant(const MsFunction *function, const MsInstr *instr, uint32_t operand);
