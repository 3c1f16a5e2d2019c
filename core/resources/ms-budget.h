/* How many registers the allocator may give a function. Pressure above that must be spilled. */
#pragma once

#include "mir/ms-function.h"
#include "target/pools/ms-pools.h"

/* Of each pool; 0 where that is not known. On AMDGPU it follows from the waves that must fit on a
 * SIMD, and without the function's attributes it is all that an instruction can name. */
MsLoad ms_register_budget(const MsFunction *function);

/* The pool to look at first: the one that is furthest over its budget or next to it, and if there
 * is room in all, the first. */
MsRegPool ms_tightest_pool(MsLoad peak, MsLoad budget);
/* Whether the pool is so near its budget that this alone can cause spills. */
bool ms_pool_is_tight(MsLoad peak, MsLoad budget, MsRegPool pool);
