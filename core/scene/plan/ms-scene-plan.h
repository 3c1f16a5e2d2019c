/* A plan: every block, edge and row that a stage ever shows, each with its lifetime, in boxes that
 * are large enough for all its steps. So blocks keep their places within a pass.
 *
 * A plan is immutable and reference-counted, and keeps its stage alive. Making one takes time in
 * proportion to the function, so the window does it on a thread. */
#pragma once

#include "scene/plan/ms-view-options.h"
#include "stage/ms-stage.h"

typedef struct MsScenePlan MsScenePlan;

typedef enum {
  MS_VIEW_DIFF,   /* What has changed so far, with the removed rows still in sight. */
  MS_VIEW_BEFORE, /* The input, whatever the step. */
  MS_VIEW_AFTER,  /* The function as it is at the step, without signs of change. */
  /* Two graphs, which are each in one of the modes above: a stage beside another that it is
   * compared with, or else before beside after. */
  MS_VIEW_SIDE_BY_SIDE,
} MsViewMode;

/* A point in a stage's animation. The end of a step looks like the start of the next. */
typedef struct {
  MsViewMode mode;
  uint32_t step; /* From 0; MS_NO_STEP is the finished stage. */
  double t;      /* From 0, as the step begins, to 1, when it is done. Linear: the scene eases. */
} MsMoment;

#define MS_MOMENT_FINISHED ((MsMoment){MS_VIEW_DIFF, MS_NO_STEP, 1})

/* Copies `options`, which may be NULL. */
MsScenePlan *ms_scene_plan_new(MsStage *stage, const MsViewOptions *options);
MsScenePlan *ms_scene_plan_ref(MsScenePlan *plan);
void ms_scene_plan_unref(MsScenePlan *plan);

MsStage *ms_scene_plan_stage(const MsScenePlan *plan);
/* How many boxes it has, stubs aside, and the width of the widest. */
uint32_t ms_scene_plan_count_boxes(const MsScenePlan *plan);
double ms_scene_plan_widest_box(const MsScenePlan *plan);
/* The step that `moment` shows, or NULL. */
const MsStep *ms_scene_plan_step(const MsScenePlan *plan, MsMoment moment);

/* These say how things are at `moment`, or else at the nearest time at which they exist. They give
 * NULL or MS_NO_ID for what the stage never has. */
const MsInstr *ms_scene_plan_instr(const MsScenePlan *plan, MsInstrId id, MsMoment moment);
/* The block's head; its `instrs` mean nothing. */
const MsBlock *ms_scene_plan_block(const MsScenePlan *plan, MsBlockId id, MsMoment moment);
/* The block that holds `element`; of an edge, its source. */
MsBlockId ms_scene_plan_block_of(const MsScenePlan *plan, MsElement element, MsMoment moment);
/* What the edge says once the stage is done: "ne · 62%". May be NULL. */
const char *ms_scene_plan_edge_label(const MsScenePlan *plan, MsBlockId from, MsBlockId to);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MsScenePlan, ms_scene_plan_unref)
