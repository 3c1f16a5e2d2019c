/* Spares edges the detour that merging can cause. A lane runs straight, so it lies outside the
 * widest row that it passes, and an edge that joins it further down would go out and back. */
#pragma once

#include "layout/ms-plan.h"

/* Gives such edges lanes of their own, by changing the plan's positions and wiring. */
void ms_take_shortcuts(MsPlan *plan, const MsSize *sizes);
