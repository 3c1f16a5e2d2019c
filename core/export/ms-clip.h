/* A clip: a stretch of a stage, seen in one way. An export is made of clips, and a slide is one.
 *
 * A clip owns nothing. */
#pragma once

#include "export/ms-step-pairs.h"
#include "scene/plan/ms-placement.h"

typedef enum {
  MS_CLIP_DIFF = MS_VIEW_DIFF,
  MS_CLIP_BEFORE = MS_VIEW_BEFORE,
  MS_CLIP_AFTER = MS_VIEW_AFTER,
  MS_CLIP_SIDE_BY_SIDE, /* The stage beside the compared one, or else before beside after. */
} MsClipView;

typedef struct {
  MsStage *stage;
  const char *heading; /* Shown side by side. May be NULL. */
  MsViewOptions options;
  MsPlacement *near; /* A layout to stay close to, such as the one on screen; or NULL. */
} MsClipGraph;

/* A part of a graph, measured from a block's corner so that it holds when the layout shifts. */
typedef struct {
  MsBlockId block;
  MsRect rect; /* Empty for no particular part. */
} MsFraming;

typedef struct {
  MsClipGraph graph;
  MsClipGraph compared;         /* Its stage may be NULL. */
  const MsStepPair *difference; /* Where the two first differ, or NULL to work that out. */
  MsClipView view;
  MsFraming framing;
  /* From 0, both included. MS_NO_STEP is the finished stage, which comes after the last step. */
  uint32_t first_step;
  uint32_t last_step;
  const char *title; /* Either may be NULL. */
  const char *speaker_notes;
} MsClip;

/* All the steps of `stage` and then its finished diff. */
MsClip ms_clip_of_stage(MsStage *stage);

/* A copy that `arena` keeps alive, with all that it points to. */
MsClip ms_clip_copy(MsArena *arena, const MsClip *clip);

/* How many places the clip stops at: one at least. */
uint32_t ms_clip_n_stops(const MsClip *clip);
/* The step at a stop, or MS_NO_STEP. */
uint32_t ms_clip_step_at(const MsClip *clip, uint32_t stop);

/* What stands over the input, or over the result, when a clip shows the two side by side. */
const char *ms_clip_heading(const MsClip *clip, MsView view);

/* "diff", "before", "after" or "side-by-side", as files and the command line spell it. */
const char *ms_clip_view_name(MsClipView view);
bool ms_clip_view_from_name(const char *name, MsClipView *view);

MsFraming ms_framing_of_viewport(const MsPlacement *placement, MsRect viewport);
/* Empty if the framing is, or if its block is not shown. */
MsRect ms_framing_viewport(const MsPlacement *placement, MsFraming framing);
