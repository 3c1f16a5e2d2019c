/* Finds things in a graph: where a spot is, what a step is about, which spot comes next. */
#pragma once

#include "scene/ms-placement.h"

/* Where `spot` is at `moment`; if it is folded away, what hides it. False if it is not shown. */
bool ms_locate_spot(const MsPlacement *placement, MsMoment moment, MsSpot spot, MsRect *rect);
/* What a camera should keep in sight during the moment's step, and the part of that which matters
 * most. For the finished stage, these are its first finding or change. False if there is none. */
bool ms_locate_focus(const MsPlacement *placement, MsMoment moment, MsRect *all, MsRect *heart);
/* The block nearest to `point` among those shown at `moment`. */
MsSpot ms_locate_nearest(const MsPlacement *placement, MsMoment moment, MsPoint point);
/* The room of the first box, which is the entry's if that is shown; empty if there is none. */
MsRect ms_locate_entry(const MsPlacement *placement);
