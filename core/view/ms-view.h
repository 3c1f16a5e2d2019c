/* A view: what to show of a stage, or of two. The window shows one, a slide is one that was saved,
 * and an export is a list of them.
 *
 * A view is a value that owns nothing: whoever keeps one makes a copy with ms_view_copy(). */
#pragma once

#include "scene/plan/ms-placement.h"
#include "view/ms-framing.h"
#include "view/ms-step-pairs.h"
#include "view/slide/ms-slide-content.h"

typedef struct MsKeptLayout MsKeptLayout;

typedef struct {
  MsStage *stage;
  const char *heading; /* Shown side by side. May be NULL. */
  MsViewOptions options;
  MsPlacement *near;        /* A layout to stay close to, such as the one on screen; or NULL. */
  const MsKeptLayout *kept; /* The layout that a slide was saved with, or NULL. */
} MsViewSide;

typedef struct {
  MsViewSide primary;           /* Its stage is NULL on a slide that is no graph. */
  MsViewSide compared;          /* Its stage may be NULL. */
  const MsStepPair *difference; /* Where the two first differ, or NULL to work that out. */
  MsViewMode mode;
  MsFraming framing;
  bool is_close_up; /* Without a framing, even a still picture shows only what its step is about. */
  /* From 0, both included. MS_NO_STEP is the finished stage, which comes after the last step. */
  uint32_t first_step;
  uint32_t last_step;
  /* Any of these may be NULL. */
  const char *title;
  const char *speaker_notes;
  const char *banner;  /* A few sentences above the graph, in the window. */
  const char *caption; /* Of the finished stage, in place of the window's usual one. */
  MsSlideContent content;
} MsView;

/* One graph of a view at one moment. It points into the view. */
typedef struct {
  const MsViewSide *side;
  MsMoment moment;
  const char *heading; /* NULL if it is alone. */
  /* For a page, by whoever lays the view out: */
  const MsPlacement *placement;
  MsRect viewport; /* The part to show; empty for all of it. */
} MsPane;

enum {
  MS_MOST_PANES = 2
};

/* The names of the modes in files and on the command line, in their order; then NULL. */
extern const char *const ms_view_mode_names[];

/* All the steps of `stage` and then its finished diff. */
MsView ms_view_of_stage(MsStage *stage);
/* A copy that `arena` keeps alive, with all that it points to. */
MsView ms_view_copy(MsArena *arena, const MsView *view);

/* The graph if that can be read whole on a screen, and else a form for larger functions. Quick. */
MsForm ms_form_that_suits(MsStage *stage);

/* How many places the view stops at: one at least. As a slide it may take more: see
 * ms_slide_count_stops(). */
uint32_t ms_view_n_stops(const MsView *view);
/* The step at a stop, or MS_NO_STEP. */
uint32_t ms_view_step_at(const MsView *view, uint32_t stop);

/* For the caller to free. NULL unless the view compares two stages. */
MsStepPairs *ms_view_pair_steps(const MsView *view);
/* Fills the panes that the view has at time `t` of `step`, and returns how many. `pairs` is from
 * ms_view_pair_steps(). It leaves their placements and viewports alone. */
uint32_t ms_view_panes(const MsView *view, const MsStepPairs *pairs, uint32_t step, double t,
                       MsPane panes[MS_MOST_PANES]);
/* The same at the end of the view's last stop. */
uint32_t ms_view_last_panes(const MsView *view, MsPane panes[MS_MOST_PANES]);
/* Gives each pane its placement, which `arena` keeps. Blocks. Fails only when it is cancelled. */
bool ms_panes_lay_out(MsPane *panes, uint32_t n_panes, MsArena *arena, GCancellable *cancellable,
                      GError **error);
