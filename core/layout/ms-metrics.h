/* The distances that the parts of a layout agree on, in pixels. */
#pragma once

#include "layout/rank/ms-flow.h"

enum {
  MS_MARGIN = 24, /* Around the picture. */
  MS_GAP_BETWEEN_BOXES = 40,
  MS_GAP_BESIDE_LANE = 28,
  MS_GAP_BETWEEN_LANES = 16,
  MS_PORT_INSET = 30,  /* From the corner of a box to a straight edge. */
  MS_PORT_SPREAD = 28, /* From the middle of a box to either branch, so that two pills fit. */

  MS_LINE_CLEARANCE = 5, /* Vertical lines any closer would look like one. */

  /* Down from a box. */
  MS_LABEL_DROP = 13,
  MS_PILL_DROP = 33,
  MS_FIRST_TRACK_DROP = 48,
  MS_TRACK_PITCH = 10,
  MS_LANDING = 22,      /* From the last track to the next row. */
  MS_CASE_LANDING = 62, /* The same below a switch, whose labels and pills go there. */
  MS_PLAIN_CHANNEL = 60,
};

/* Offsets from the middle of a box. */
typedef struct {
  int64_t left;
  int64_t right;
} MsRange;

/* Where an edge may meet a box; for a lane, whose half width is 0, that is the lane itself. */
static inline MsRange ms_port_range(int64_t half_width, MsBranchSide side) {
  int64_t reach = half_width - MIN(MS_PORT_INSET, half_width / 2);
  int64_t spread = MIN(MS_PORT_SPREAD, reach);
  return (MsRange){side == MS_SIDE_RIGHT ? spread : -reach, side == MS_SIDE_LEFT ? -spread : reach};
}
