/* Which rows of MIR or assembly spill a register, and which reload one.
 *
 * They are counted as llc's metadata counts them: on AMDGPU in 32-bit registers, be they kept in
 * memory, in an AGPR or in a lane of a VGPR, and elsewhere in instructions. */
#pragma once

#include "mir/ms-function.h"
#include "target/pools/ms-pools.h"

typedef struct {
  uint32_t spills;
  uint32_t reloads;
} MsSpillCount;

MsSpillCount ms_count_spills(const MsFunction *function);
/* In instructions on every target, as the allocator's remarks count. */
MsSpillCount ms_count_spill_rows(const MsFunction *function);
/* The pool that most spills are from in an allocator's result, or MS_NO_POOL. */
MsRegPool ms_most_spilled_pool(const MsFunction *function);
