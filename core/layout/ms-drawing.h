/* Turns a plan and the sizes of its boxes into coordinates, by the phases position and route. */
#pragma once

#include "layout/ms-plan.h"

/* Fills in the boxes, routes, points and bounds of a layout that has its plan and its counts. */
void ms_draw_plan(MsLayout *layout, const MsSize *sizes);
