/* The views of what a timeline gives, so that every front end shows it alike. Each result is kept
 * alive by `arena`. */
#pragma once

#include "check/lanes/ms-lanes.h"
#include "timeline/ms-timeline.h"
#include "view/ms-view.h"

/* All the steps of an entry. Beside a built-in pass stands the revision `compared`, unless that is
 * NULL. Blocks. */
bool ms_view_of_entry(MsView *view, MsArena *arena, const MsTimeline *timeline, size_t entry,
                      const MsRevision *compared, GError **error);
/* What an edit of the source changed: from the entry's result in `earlier` to that in `timeline`. A
 * built-in pass stands for the entry that it starts from. Blocks. */
bool ms_view_of_edit(MsView *view, MsArena *arena, MsSource *earlier, const MsTimeline *timeline,
                     size_t entry, GError **error);
/* The two runs side by side, up to their first difference. */
MsView ms_view_of_witness(MsArena *arena, const MsWitness *witness);
