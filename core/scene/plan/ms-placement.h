/* A plan with a place for each box and a route for each edge.
 *
 * A placement is immutable and reference-counted, and keeps its plan alive. */
#pragma once

#include "scene/ms-shape.h"
#include "scene/plan/ms-scene-plan.h"

#include <gio/gio.h>

typedef struct MsPlacement MsPlacement;

/* Lays the plan out with Graphviz, and blocks until that is done. Stays close to `previous`, which
 * may be NULL. Fails only when it is cancelled. */
MsPlacement *ms_placement_new(MsScenePlan *plan, const MsPlacement *previous,
                              GCancellable *cancellable, GError **error);
/* The same at once, without Graphviz. */
MsPlacement *ms_placement_new_draft(MsScenePlan *plan, const MsPlacement *previous);
MsPlacement *ms_placement_ref(MsPlacement *placement);
void ms_placement_unref(MsPlacement *placement);

MsScenePlan *ms_placement_plan(const MsPlacement *placement);
/* All of the graph, at every moment. */
MsRect ms_placement_bounds(const MsPlacement *placement);
/* The same at one moment: a listing is only as long as what it shows in that step. */
MsRect ms_placement_extent(const MsPlacement *placement, MsMoment moment);
MsForm ms_placement_form(const MsPlacement *placement);
/* Whether ms_placement_new() may do better. */
bool ms_placement_is_draft(const MsPlacement *placement);
/* For the user, if Graphviz failed and this is the draft instead; otherwise NULL. */
const char *ms_placement_notice(const MsPlacement *placement);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MsPlacement, ms_placement_unref)
