/* The hazards of AMDGPU assembly that only distance avoids: a result must not be read too soon. */
#pragma once

#include "churn/ms-value-flow.h"

/* How many more wait states `read`, of the row `reader`, would need, summed over its origin and the
 * writes in the blocks just before. Where that depends on sizes or modifiers, it is the most. It is
 * 0 for MIR, which llc has yet to pad, and for other targets. */
uint32_t ms_missing_wait_states(const MsValueFlow *flow, uint32_t reader, const MsFlowRead *read);
