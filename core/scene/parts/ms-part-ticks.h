/* The ticks during which a part of a picture may change. Whatever a frame reads from the clock must
 * be named here; tests/scene/test-parts.c holds the two against each other. */
#pragma once

#include "scene/plan/ms-scene-plan-private.h"

typedef struct MsPartTicks MsPartTicks;

/* The plan must outlive the result. */
MsPartTicks *ms_part_ticks_new(const MsScenePlan *plan);
void ms_part_ticks_free(MsPartTicks *finder);

/* Each appends uint32_t to `ticks`, in any order and perhaps twice. */

/* Of a box but for its entries, or of an outline's node. */
void ms_part_ticks_of_box(const MsPartTicks *finder, uint32_t index, GArray *ticks);
void ms_part_ticks_of_entry(const MsPartTicks *finder, uint32_t index, uint32_t entry,
                            GArray *ticks);
/* Of its line, label and marks. */
void ms_part_ticks_of_wire(const MsPartTicks *finder, uint32_t index, GArray *ticks);
void ms_part_ticks_of_loop_names(const MsPartTicks *finder, const MsLayout *layout, GArray *ticks);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MsPartTicks, ms_part_ticks_free)
