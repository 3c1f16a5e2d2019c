#include "check/lanes/ms-lane-rows.h"

#include "check/ms-spelling.h"
#include "emulator/isa/ms-fetch.h"

#include <glib/gi18n-lib.h>

static bool is_on(const MsLaneRows *rows, uint32_t lane) {
  return rows->wave->exec >> lane & 1;
}

static void add_row(MsLaneRows *rows, const char *label, const MsLaneCell *cells) {
  if (rows->n_rows == MS_MAX_LANE_ROWS)
    return;
  MsLaneCell *copy = memcpy(rows->cells[rows->n_rows], cells, rows->wave->n_lanes * sizeof *cells);
  if (rows->lane < rows->wave->n_lanes)
    copy[rows->lane].tone = rows->lane_tone;
  rows->rows[rows->n_rows++] = (MsLaneRow){ms_arena_strdup(rows->arena, label), copy};
}

static const char *value_text(MsLaneRows *rows, MsValue value) {
  return value.undefined ? "?" : ms_arena_strdup(rows->arena, ms_number_text(value.bits).text);
}

void ms_lane_rows_add_exec(MsLaneRows *rows, const char *label) {
  MsLaneCell cells[MS_MAX_LANES];
  for (uint32_t lane = 0; lane < rows->wave->n_lanes; lane++)
    cells[lane] = is_on(rows, lane) ? (MsLaneCell){"1", MS_TONE_GOOD, -1}
                                    : (MsLaneCell){"0", MS_TONE_MUTED, -1};
  add_row(rows, label, cells);
}

static MsValue value_in_lane(const MsLaneRows *rows, const MsLocation *at, uint32_t lane) {
  MsValue value = ms_wave_get(rows->wave, at, 0, lane);
  return at->kind == MS_LOCATION_VECTOR ? value : ms_value_field(value, lane, 1);
}

void ms_lane_rows_add_value(MsLaneRows *rows, const char *label, const MsLocation *at,
                            bool is_mask) {
  if (at->kind == MS_LOCATION_CONSTANT)
    return;
  if (at->kind == MS_LOCATION_SCALAR && !(is_mask && at->bits == rows->wave->n_lanes)) {
    ms_recorder_fact(rows->recorder, label, MS_TONE_NEUTRAL, "%s",
                     value_text(rows, ms_wave_get_scalar(rows->wave, at)));
    return;
  }
  MsLaneCell cells[MS_MAX_LANES];
  for (uint32_t lane = 0; lane < rows->wave->n_lanes; lane++) {
    MsValue value = value_in_lane(rows, at, lane);
    bool is_set_bit = at->kind != MS_LOCATION_VECTOR && value.bits && !value.undefined;
    MsTone tone = is_on(rows, lane) && !value.undefined ? MS_TONE_NEUTRAL : MS_TONE_MUTED;
    cells[lane] = (MsLaneCell){value_text(rows, value), is_set_bit ? MS_TONE_BLUE : tone, -1};
  }
  add_row(rows, label, cells);
  if (rows->lane < rows->wave->n_lanes)
    ms_recorder_fact(rows->recorder,
                     ms_arena_printf(rows->arena, _("%s in lane %u"), label, rows->lane),
                     MS_TONE_NEUTRAL, "%s", cells[rows->lane].text);
}

void ms_lane_rows_add_addresses(MsLaneRows *rows, bool is_scalar) {
  const MsAccessed *accessed = &rows->wave->accessed;
  if (!accessed->lanes)
    return;
  MsLaneCell cells[MS_MAX_LANES];
  for (uint32_t lane = 0; lane < rows->wave->n_lanes; lane++)
    cells[lane] = (MsLaneCell){NULL, MS_TONE_MUTED, -1};
  for (MS_EACH_LANE(lane, accessed->lanes & accessed->blind))
    cells[lane].text = "?";
  for (MS_EACH_LANE(lane, accessed->lanes & ~accessed->blind))
    cells[lane] =
        (MsLaneCell){ms_arena_printf(rows->arena, "%04x", (uint16_t)accessed->addresses[lane]),
                     MS_TONE_TEAL, -1};
  if (!is_scalar)
    add_row(rows, _("Address"), cells);

  bool follows = rows->lane < rows->wave->n_lanes && accessed->lanes >> rows->lane & 1;
  uint32_t lane = follows ? rows->lane : ms_first_lane(accessed->lanes);
  g_autofree char *place = ms_place_name(accessed->spaces[lane], accessed->addresses[lane]);
  ms_recorder_fact(rows->recorder,
                   is_scalar ? _("Address")
                             : ms_arena_printf(rows->arena, _("Address in lane %u"), lane),
                   MS_TONE_NEUTRAL, "%s", accessed->blind >> lane & 1 ? "?" : place);
}

void ms_lane_rows_add_dpp(MsLaneRows *rows, const MsAction *action) {
  MsRouting routing = ms_route(rows->wave, action);
  MsLaneCell cells[MS_MAX_LANES];
  for (uint32_t lane = 0; lane < rows->wave->n_lanes; lane++) {
    cells[lane] = (MsLaneCell){is_on(rows, lane) ? "old" : NULL, MS_TONE_MUTED, -1};
    if (routing.writers >> lane & 1)
      cells[lane] =
          (MsLaneCell){value_text(rows, ms_fetch(rows->wave, action, &routing, 0, 0, lane)),
                       MS_TONE_NEUTRAL, routing.from[lane]};
  }
  add_row(rows, "DPP", cells);
}

void ms_lane_rows_add_merge(MsLaneRows *rows) {
  MsLaneCell cells[MS_MAX_LANES];
  for (uint32_t lane = 0; lane < rows->wave->n_lanes; lane++)
    cells[lane] = is_on(rows, lane) ? (MsLaneCell){_("new"), MS_TONE_TEAL, -1}
                                    : (MsLaneCell){_("old"), MS_TONE_ORANGE, -1};
  add_row(rows, _("Takes"), cells);
}

void ms_lane_rows_flush(MsLaneRows *rows, const char *title) {
  ms_recorder_diagram(rows->recorder,
                      &(MsLaneDiagram){title, rows->wave->n_lanes, rows->n_rows, rows->rows});
  rows->n_rows = 0;
  ms_arena_unref(rows->arena);
  rows->arena = ms_arena_new();
}
