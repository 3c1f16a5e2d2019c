/* Gives each link that is not straight a horizontal track in its channel. The caller owns the
 * result. */
#pragma once

#include "layout/route/ms-ports.h"

typedef struct {
  uint32_t *track_of; /* By link, from 0 at the top. */
  uint32_t *n_tracks; /* By channel. */
} MsTracks;

MsTracks ms_tracks_assign(const MsPlan *plan, const MsPins *pins);
void ms_tracks_clear(MsTracks *tracks);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(MsTracks, ms_tracks_clear)
