/* A plan with a place for each box and a route for each edge.
 *
 * A placement is immutable and reference-counted, and keeps its plan alive. */
#pragma once

#include "scene/ms-geometry.h"
#include "scene/ms-plan.h"

#include <gio/gio.h>

typedef struct MsPlacement MsPlacement;

/* Lays the plan out with Graphviz, and blocks until that is done. */
MsPlacement *ms_placement_new(MsPlan *plan, GCancellable *cancellable, GError **error);
/* A rougher layout that needs no worker and cannot fail. */
MsPlacement *ms_placement_new_quick(MsPlan *plan);
MsPlacement *ms_placement_ref(MsPlacement *placement);
void ms_placement_unref(MsPlacement *placement);

MsPlan *ms_placement_plan(const MsPlacement *placement);
/* All of the graph, at every moment. */
MsRect ms_placement_bounds(const MsPlacement *placement);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MsPlacement, ms_placement_unref)
