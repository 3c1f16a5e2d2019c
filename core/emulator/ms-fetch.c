#include "emulator/ms-fetch.h"

#include "target/ms-decode.h"

/* A source lane that is off counts as out of bounds. */
static int source_lane(const MsWave *wave, const MsDpp *dpp, uint32_t lane) {
  int from = dpp->is_dpp8 ? ms_dpp8_source_lane(dpp->control, lane)
                          : ms_dpp_source_lane(dpp->control, lane, wave->n_lanes);
  return from >= 0 && (dpp->fetches_inactive || wave->exec >> from & 1) ? from : -1;
}

MsRouting ms_route(const MsWave *wave, const MsAction *action) {
  const MsDpp *dpp = &action->dpp;
  MsRouting routing = {wave->exec};
  for (MS_EACH_LANE(lane, dpp->present ? wave->exec : 0)) {
    routing.from[lane] = (int8_t)source_lane(wave, dpp, lane);
    if (!ms_dpp_lane_enabled(dpp->row_mask, dpp->bank_mask, lane) ||
        (routing.from[lane] < 0 && !dpp->bound_ctrl))
      routing.writers &= ~((uint64_t)1 << lane);
  }
  return routing;
}

void ms_keep_old(MsWave *wave, const MsAction *action, const MsRouting *routing,
                 const MsLocation *result) {
  if (action->dpp.old.kind != MS_LOCATION_VECTOR)
    return;
  for (MS_EACH_LANE(lane, wave->exec & ~routing->writers))
    ms_wave_set(wave, result, 0, lane, ms_wave_get(wave, &action->dpp.old, 0, lane));
}
