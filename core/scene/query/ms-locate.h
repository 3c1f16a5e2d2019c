/* Finds things in a graph: where an element is, what a step is about, which element comes next. */
#pragma once

#include "scene/plan/ms-placement.h"

/* Where `element` is at `moment`; if it is folded away, what hides it. False if it is not shown. */
bool ms_locate_element(const MsPlacement *placement, MsMoment moment, MsElement element,
                       MsRect *rect);
/* What a camera should keep in sight during the moment's step, and the part of that which matters
 * most. For the finished stage, these are its first finding or change. False if there is none. */
bool ms_locate_focus(const MsPlacement *placement, MsMoment moment, MsRect *all, MsRect *heart);
/* Appends the MsRect of each place that makes up `all`. */
void ms_locate_subjects(const MsPlacement *placement, MsMoment moment, GArray *places);
/* The block nearest to `point` among those shown at `moment`. */
MsElement ms_locate_nearest(const MsPlacement *placement, MsMoment moment, MsPoint point);
/* The last instruction of `block` that starts at the height `y` or above it; else the block. */
MsElement ms_locate_row(const MsPlacement *placement, MsMoment moment, MsBlockId block, double y);
/* The blocks of which some is within `area` at `moment`, in `arena`. */
MsBlockSet ms_locate_blocks(const MsPlacement *placement, MsMoment moment, MsRect area,
                            MsArena *arena);
/* The room of the first box, which is the entry's if that is shown; empty if there is none, and
 * for a listing. */
MsRect ms_locate_entry(const MsPlacement *placement);
