/* Overlays: facts about a function's registers and graph, as marks and a gutter for its picture. */
#pragma once

#include "analysis/dataflow/ms-pressure.h"
#include "scene/plan/ms-view-options.h"

typedef enum {
  MS_OVERLAY_LIVENESS = 1 << 0,   /* What is live into and out of each block. */
  MS_OVERLAY_LIVE_RANGE = 1 << 1, /* Of the selected register. */
  MS_OVERLAY_DOMINATORS = 1 << 2,
  MS_OVERLAY_PRESSURE = 1 << 3,
} MsOverlayKinds;

/* Only the marks and the gutter are set, and they are in `arena`. The selection may be no element.
 * The gutter's bars are of `pool`, or with MS_NO_POOL of the tightest. */
MsViewOptions ms_overlay_new(MsArena *arena, const MsFunction *function, MsOverlayKinds kinds,
                             MsElement selection, MsRegPool pool);

/* The registers that are live into a block and out of it, as lists of names in `arena`. */
typedef struct {
  const char *in;
  const char *out;
} MsLiveNames;

/* A list names at most `limit`, and counts the rest: "%1 %4 +7". The function must have the block.
 */
MsLiveNames ms_overlay_live_names_of(MsArena *arena, const MsFunction *function, MsBlockId block,
                                     uint32_t limit);

/* "VGPR 12 → 14, SGPR 20", for the caller to free. `target` tells which pools there are. */
char *ms_overlay_describe_peaks(const MsTarget *target, MsLoad before, MsLoad after);
