/* Chooses the part of a graph that a slide shows, so that no row, head or label is cut through. */
#pragma once

#include "scene/plan/ms-placement.h"

/* As much of `window` as can be shown without a cut. It holds `kept` unless that cannot be done.
 * `compared` is as in an MsLook. */
MsRect ms_clean_cut(const MsPlacement *placement, MsMoment moment, bool compared, MsRect window,
                    MsRect kept);
