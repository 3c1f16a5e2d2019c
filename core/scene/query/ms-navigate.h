/* Gets about in a plan without a pointer: from element to element, by search, and into what is
 * folded. */
#pragma once

#include "scene/plan/ms-placement.h"

typedef enum {
  MS_STRIDE_ROW, /* A block's head counts as a row. */
  MS_STRIDE_OPERAND,
  MS_STRIDE_BLOCK,
  MS_STRIDE_EDGE, /* Round the edges that leave the block. */
} MsStride;

/* The next element that is shown at `moment`, or `from` if there is none. */
MsElement ms_navigate(const MsPlacement *placement, MsMoment moment, MsElement from,
                      MsStride stride, bool backwards);

/* The MsElements of the instructions that hold `text`, whatever its case, or come from the line
 * that it names, and of the blocks that it names; folded ones too, in the order of the function. If
 * cancelled, those found so far. */
GArray *ms_search(const MsScenePlan *plan, MsViewMode mode, const char *text,
                  GCancellable *cancellable);

/* These change `options`, which start as the plan's, with any new arrays in `arena`. They return
 * whether there was anything to do. */

/* Opens whatever hides `element`. */
bool ms_options_reveal(MsViewOptions *options, MsArena *arena, const MsScenePlan *plan,
                       MsMoment moment, MsElement element);
/* Opens the group that hides `block`, or collapses the innermost loop or region around it. */
bool ms_options_toggle_group(MsViewOptions *options, MsArena *arena, const MsScenePlan *plan,
                             MsBlockId block);
/* Opens or folds the rows of `block`; if it is in a group, opens that. */
bool ms_options_toggle_fold(MsViewOptions *options, MsArena *arena, const MsScenePlan *plan,
                            MsBlockId block);
