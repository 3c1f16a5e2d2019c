/* Composes the graphs of a slide: chooses how to fold and wrap them, or falls back on the listing,
 * so that what each step is about is in sight in type that a room can read. */
#pragma once

#include "view/ms-page-parts.h"

/* What a panel shows at one stop. */
typedef struct {
  uint32_t n_panes;
  MsPane panes[MS_MOST_PANES]; /* At rest, with their placements and viewports. */
  bool moves[MS_MOST_PANES];   /* Whether the pane takes part in the step, and does not wait. */
  MsRect rooms[MS_MOST_PANES];
  MsRect places[MS_MOST_PANES]; /* Where each viewport goes. */
  /* For the lane diagram of the pane's step, below the graph; empty if it shows none. */
  MsRect lane_rooms[MS_MOST_PANES];
} MsPanelStop;

/* The view's stops with their panes and moments alone, in `arena`. They point into the view. */
MsPanelStop *ms_panel_stops_new(MsArena *arena, const MsView *view);
/* Fills in the rest, for `room`. Blocks. `arena` keeps the placements. Fails only when it is
 * cancelled. */
bool ms_panel_stops_compose(MsPanelStop *stops, const MsView *view, MsRect room, MsArena *arena,
                            GCancellable *cancellable, GError **error);

/* The pane's step, or NULL. */
const MsStep *ms_pane_step(const MsPane *pane);
/* Whether two different stages stand side by side. */
bool ms_panel_stop_compares(const MsPanelStop *stop);
/* Column number `index` of `count` in `room`. */
MsRect ms_slide_column(MsRect room, uint32_t index, uint32_t count);
