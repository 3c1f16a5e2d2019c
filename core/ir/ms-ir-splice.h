/* Makes a whole function of the part that LLVM prints after a pass over a loop or a region.
 *
 * Each gives the function's text, to free; or NULL if the part does not settle it. */
#pragma once

#include "mir/ms-function.h"

/* `loop` is read from the dump of a loop of `whole`, with its preheader and its exits. This takes a
 * pass that leaves the graph as it is, and all values that are used further on. */
char *ms_ir_splice_loop(const MsFunction *whole, const MsFunction *loop);
/* `region` is read from the dump of the outermost region, which has all blocks but not their order.
 * That is taken from `next`, the function as the next pass leaves it. */
char *ms_ir_order_region(const MsFunction *region, const MsFunction *next);
