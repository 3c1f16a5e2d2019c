/* Into how many frames an animation or an HTML page divides a step. */
#pragma once

#include "view/ms-page-sequence.h"

enum {
  MS_FRAMES_PER_STEP = 16,
  MS_FRAME_BUDGET = 1200, /* A long pass gets fewer frames for each step, down to one. */
};

static inline uint32_t ms_stop_count_frames(const MsPageSequence *sequence, const MsStop *stop) {
  return ms_stop_animates(stop) ? CLAMP(MS_FRAME_BUDGET / sequence->n_stops, 1, MS_FRAMES_PER_STEP)
                                : 1;
}
