/* A page: one graph, or several side by side, with the words that explain them to a reader who has
 * no window. It is what an export draws. */
#pragma once

#include "scene/frame/ms-frame.h"
#include "view/ms-view.h"

/* All zeros is a light page with everything on it. */
typedef struct {
  MsTheme theme;
  const char *title; /* NULL names the function and the pass. */
  bool no_title;
  bool no_caption; /* The step's sentence, its facts and lanes, and the findings. */
  bool no_legend;
  bool openable; /* As in a look. */
  /* Of a figure, or 0. The page is as wide as this unless a graph is wider, and has no margins.
   * Graphs that do not fit side by side stand one below the other. */
  double width;
  bool as_slides; /* For a sequence: each stop is a slide of 1280 × 720, and only `theme` counts. */
} MsPageOptions;

/* `options` may be NULL. The scene's bounds start at the origin. A pane's graph is at the same
 * place at every moment; only the page's height follows the caption. */
MsScene *ms_page_new(const MsPane *panes, uint32_t n_panes, const MsPageOptions *options);

/* "greedy · gfx900", and "3 instructions added · 1 block changed". The caller frees each. */
char *ms_stage_name_pass(const MsStage *stage);
char *ms_stage_summarize(const MsStage *stage);
/* "Step 3 of 9 · Propagation". The caller frees it. */
char *ms_stage_name_step(const MsStage *stage, const MsStep *step);

/* The findings that a pane's caption has; the caller frees the array. `more` gets
 * a text to free that counts the others, or NULL. */
GPtrArray *ms_pane_findings(const MsPane *pane, char **more);
