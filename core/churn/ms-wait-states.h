/* The hazards of AMDGPU assembly that only distance avoids: a result must not be read too soon. */
#pragma once

#include "churn/ms-counterparts.h"

/* Faults each row that reads a result sooner than it did, and maybe too soon. Where the distance
 * depends on sizes or modifiers, the longest counts. MIR, which llc has yet to pad, has no faults.
 */
void ms_check_wait_states(MsCounterparts *pairs);
