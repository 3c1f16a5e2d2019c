/* A page: one graph, or several side by side, with the words that explain them to a reader who has
 * no window. It is what an export draws. */
#pragma once

#include "scene/frame/ms-frame.h"

/* One graph of a page. Owns nothing. */
typedef struct {
  const MsPlacement *placement;
  MsMoment moment;
  MsLook look;         /* Its viewport, if any, is the part to show. The page sets its theme. */
  const char *heading; /* Above the graph: "Before", "llvm-22". May be NULL. */
} MsPanel;

/* All zeros is a light page with everything on it. */
typedef struct {
  MsTheme theme;
  const char *title; /* NULL names the function and the pass. */
  bool no_title;
  bool no_caption; /* The step's sentence, its facts and lanes, and the findings. */
  bool no_legend;
} MsPageOptions;

/* `options` may be NULL. The scene's bounds start at the origin. A panel's graph is at the same
 * place at every moment; only the page's height follows the caption. */
MsScene *ms_page_new(const MsPanel *panels, uint32_t n_panels, const MsPageOptions *options);
