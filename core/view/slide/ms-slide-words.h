/* What a slide of a graph says of its own accord. */
#pragma once

#include "view/slide/ms-graph-panel.h"

/* Owns nothing. */
typedef struct {
  const char *text; /* Never NULL. */
  bool is_finding;
} MsSlideCaption;

/* The function and the pass; in `arena`. */
const char *ms_slide_subject(MsArena *arena, const MsView *view);
/* Fills one caption, or one for each pane if they differ, and returns how many. */
uint32_t ms_slide_captions(MsArena *arena, const MsView *view, const MsPanelStop *stop,
                           MsSlideCaption captions[MS_MOST_PANES]);
/* The subject, and which step it is. */
const char *ms_slide_footnote(MsArena *arena, const MsView *view, const MsPanelStop *stop);
