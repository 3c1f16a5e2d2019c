#include "emulator/isa/ms-fetch.h"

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

static bool is_whole_vector(const MsLocation *at, uint32_t chunk) {
  return at->kind == MS_LOCATION_VECTOR && at->bits >= 64 * chunk + 32;
}

void ms_read_row(const MsWave *wave, const MsLocation *at, uint32_t chunk, MsValue *row) {
  uint32_t n_lanes = wave->n_lanes;
  if (at->kind != MS_LOCATION_VECTOR) {
    MsValue value = ms_wave_get(wave, at, chunk, 0);
    for (uint32_t lane = 0; lane < n_lanes; lane++)
      row[lane] = value;
  } else if (!is_whole_vector(at, chunk) || at->undefined) {
    for (uint32_t lane = 0; lane < n_lanes; lane++)
      row[lane] = ms_wave_get(wave, at, chunk, lane);
  } else if (at->bits < 64 * chunk + 64) {
    const MsWord *low = wave->cells[at->cell + 2 * chunk];
    for (uint32_t lane = 0; lane < n_lanes; lane++)
      row[lane] = (MsValue){low[lane].bits, low[lane].undefined};
  } else {
    const MsWord *low = wave->cells[at->cell + 2 * chunk];
    const MsWord *high = wave->cells[at->cell + 2 * chunk + 1];
    for (uint32_t lane = 0; lane < n_lanes; lane++)
      row[lane] = (MsValue){low[lane].bits | (uint64_t)high[lane].bits << 32,
                            low[lane].undefined | (uint64_t)high[lane].undefined << 32};
  }
}

void ms_write_row(MsWave *wave, const MsLocation *at, uint32_t chunk, uint64_t lanes,
                  const MsValue *row) {
  if (!is_whole_vector(at, chunk)) {
    for (MS_EACH_LANE(lane, lanes))
      ms_wave_set(wave, at, chunk, lane, row[lane]);
    return;
  }
  MsWord *words = wave->cells[at->cell + 2 * chunk];
  for (MS_EACH_LANE(lane, lanes))
    words[lane] = (MsWord){row[lane].bits, row[lane].undefined};
  if (at->bits < 64 * chunk + 64)
    return;
  words = wave->cells[at->cell + 2 * chunk + 1];
  for (MS_EACH_LANE(lane, lanes))
    words[lane] = (MsWord){row[lane].bits >> 32, row[lane].undefined >> 32};
}

void ms_fetch_row(const MsWave *wave, const MsAction *action, const MsRouting *routing,
                  uint32_t index, bool permutes, MsValue *row) {
  const MsActionSource source = action->sources[index];
  if (source.is_mask) {
    for (MS_EACH_LANE(lane, routing->writers))
      row[lane] = ms_fetch(wave, action, routing, index, 0, lane);
  } else if (source.at.kind != MS_LOCATION_VECTOR) {
    MsValue value = ms_apply_modifiers(&source, ms_wave_get(wave, &source.at, 0, 0));
    for (uint32_t lane = 0, n_lanes = wave->n_lanes; lane < n_lanes; lane++)
      row[lane] = value;
  } else if (permutes && action->dpp.present) {
    for (MS_EACH_LANE(lane, routing->writers)) {
      int from = (int)routing->from[lane];
      row[lane] = ms_apply_modifiers(&source, from < 0 ? (MsValue){0}
                                                       : ms_wave_get(wave, &source.at, 0, from));
    }
  } else {
    ms_read_row(wave, &source.at, 0, row);
    bool is_plain =
        !source.part_bits && !source.absolute && !source.negated && source.bits >= source.at.bits;
    for (MS_EACH_LANE(lane, is_plain ? 0 : routing->writers))
      row[lane] = ms_apply_modifiers(&source, row[lane]);
  }
}

MsValue ms_row_to_scalar(const MsValue *row, uint64_t lanes) {
  MsValue value = lanes ? row[ms_first_lane(lanes)] : (MsValue){0, UINT64_MAX};
  for (MS_EACH_LANE(lane, lanes))
    value.undefined |= row[lane].undefined | (row[lane].bits ^ value.bits);
  return value;
}

MsValue ms_row_to_mask(const MsValue *row, uint64_t lanes) {
  MsValue mask = {0};
  for (MS_EACH_LANE(lane, lanes)) {
    mask.bits |= (row[lane].bits & 1) << lane;
    mask.undefined |= (row[lane].undefined & 1) << lane;
  }
  return mask;
}

const MsValue ms_zero_row[MS_MAX_LANES];
