/* A part of a graph, measured from a block's corner so that it holds when the layout shifts. */
#pragma once

#include "scene/plan/ms-placement.h"

typedef struct {
  MsBlockId block;
  MsRect rect; /* Empty for no particular part. */
} MsFraming;

MsFraming ms_framing_of_viewport(const MsPlacement *placement, MsRect viewport);
/* Empty if the framing is, or if its block is not shown. */
MsRect ms_framing_viewport(const MsPlacement *placement, MsFraming framing);
/* The viewport in `other` that has the rows which the framing has in `framed`. The two are of one
 * stage and form, and wrap their rows at different widths. */
MsRect ms_framing_rewrap(const MsPlacement *framed, MsFraming framing, const MsPlacement *other);
