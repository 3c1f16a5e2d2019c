/* Phase 4, route: channel routing with vertical constraints, as for the wires of a chip. Once
 * ms-ports.h has chosen where links meet boxes, each link that is not straight gets a horizontal
 * track in the channel between its rows.
 *
 * Guarantees: an edge bends only within channels, at right angles and at most four times, so it
 * crosses no box; and links that overlap share a track only if they go to one pin or leave one
 * switch. The caller owns the result. */
#pragma once

#include "layout/route/ms-ports.h"

typedef struct {
  uint32_t *track_of; /* By link, from 0 at the top. */
  uint32_t *n_tracks; /* By channel. */
} MsTracks;

MsTracks ms_tracks_assign(const MsPlan *plan, const MsPins *pins);
void ms_tracks_clear(MsTracks *tracks);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(MsTracks, ms_tracks_clear)
