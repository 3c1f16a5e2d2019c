/* What a speaker does to the graphs of a slide to answer a question: drag, zoom and select. */
#pragma once

#include "view/ms-page-parts.h"

/* By graph. All zeros leaves the slide as it is. */
typedef struct {
  MsRect viewports[MS_MOST_PANES]; /* Of all the graph's room; empty if it has not been moved. */
  MsElement selections[MS_MOST_PANES];
} MsSlideExplorer;

void ms_slide_explorer_apply(const MsSlideExplorer *explorer, MsPageParts *parts);

/* `parts` is as the explorer has made it, and points are the slide's. */
/* Zooms by `factor` around `at`, and then moves by `shift`. */
void ms_slide_explorer_move(MsSlideExplorer *explorer, const MsPageParts *parts, MsPoint at,
                            double factor, MsPoint shift);
void ms_slide_explorer_select(MsSlideExplorer *explorer, const MsPageParts *parts, MsPoint at);
