/* A figure: one page made to fit a column of print, with no type smaller than 7 points. */
#pragma once

#include "view/ms-page.h"

#define MS_FIGURE_LEAST_TYPE 7 /* In points, as are all lengths here. */

/* Reads "240pt", "85mm", "8.5cm", "3.3in", "20pc" or "320px", in any locale. */
bool ms_length_parse(const char *text, double *points, GError **error);

/* Owns its members. */
typedef struct {
  MsScene *scene;
  double points_per_unit; /* Of the scene. */
  char *notice;           /* Says that it was folded, or is taller than a page; or NULL. */
} MsPaperFigure;

/* Draws the view's last stop, `width` wide. To get there it wraps rows and puts blocks in one
 * column, and to stay within a page it folds what the stage left alone. If that is not enough for
 * the width, it fails with a message that says what to leave out. Blocks. */
bool ms_figure_init(MsPaperFigure *figure, const MsView *view, const MsPageOptions *page,
                    double width, GCancellable *cancellable, GError **error);
void ms_figure_clear(MsPaperFigure *figure);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(MsPaperFigure, ms_figure_clear)
