/* Which values of a switch lead along each edge of a block that jumps through a table. */
#pragma once

#include "analysis/ms-cfg.h"

/* A text for each successor of the block at `position`, then NULL: "3, 5–9", or "default". Where
 * the value that the table starts at cannot be found, the numbers are its entries': "[0], [2–6]".
 * In LLVM IR, also "true" and "false".
 * NULL if the block is no such jump. `graph` is the function's. The caller frees the list. */
char **ms_switch_cases(const MsFunction *function, const MsGraph *graph, uint32_t position);
