/* The picture of a DPP move: which lane reads which, and what the others get. */
#include "passes/dpp-combine/ms-dpp.h"

#include "mir/ms-printer.h"
#include "target/ms-decode.h"

#include <glib/gi18n-lib.h>

enum {
  ROW_SIZE = 16,
  MAX_LANES = 64
};

/* What a lane gets, where that is not a lane's number. */
enum {
  GETS_ZERO = -1,
  KEEPS_OLD = -2
};

static int lane_outcome(const MsDppMove *move, uint32_t lane, uint32_t wave_size) {
  if (!ms_dpp_lane_enabled(move->row_mask->imm, move->bank_mask->imm, lane))
    return KEEPS_OLD;
  int source = ms_dpp_source_lane(move->control->imm, lane, wave_size);
  if (source >= 0)
    return source;
  return move->bound_ctrl->imm ? GETS_ZERO : KEEPS_OLD;
}

static bool rows_are_alike(const int *outcomes, uint32_t wave_size) {
  for (uint32_t lane = 0; lane < wave_size; lane++) {
    int first = outcomes[lane % ROW_SIZE];
    int row_start = (int)(lane - lane % ROW_SIZE);
    if (first >= ROW_SIZE || outcomes[lane] != (first < 0 ? first : first + row_start))
      return false;
  }
  return true;
}

static void draw(MsRecorder *recorder, const MsDppMove *move, const char *title,
                 const int *outcomes, uint32_t n_lanes) {
  char numbers[MAX_LANES][4];
  MsLaneCell before[MAX_LANES];
  MsLaneCell after[MAX_LANES];
  for (uint32_t lane = 0; lane < n_lanes; lane++) {
    g_snprintf(numbers[lane], sizeof numbers[lane], "%u", lane);
    before[lane] = (MsLaneCell){NULL, MS_TONE_MUTED, -1};
  }
  for (uint32_t lane = 0; lane < n_lanes; lane++) {
    int source = outcomes[lane];
    if (source >= 0) {
      before[source].tone = MS_TONE_BLUE;
      after[lane] = (MsLaneCell){numbers[source], MS_TONE_BLUE, (int8_t)source};
    } else {
      after[lane] = source == GETS_ZERO ? (MsLaneCell){"=0", MS_TONE_TEAL, -1}
                                        : (MsLaneCell){"old", MS_TONE_ORANGE, -1};
    }
  }
  g_autofree char *source = ms_operand_to_string(move->source);
  g_autofree char *result = ms_operand_to_string(move->result);
  const MsLaneRow rows[] = {{source, before}, {result, after}};
  ms_recorder_diagram(recorder, &(MsLaneDiagram){title, n_lanes, G_N_ELEMENTS(rows), rows});
}

static void count_exceptions(MsRecorder *recorder, const int *outcomes, uint32_t wave_size) {
  uint32_t n_zero = 0;
  uint32_t n_old = 0;
  for (uint32_t lane = 0; lane < wave_size; lane++) {
    n_zero += outcomes[lane] == GETS_ZERO;
    n_old += outcomes[lane] == KEEPS_OLD;
  }
  if (n_zero)
    ms_recorder_say(recorder,
                    g_dngettext(GETTEXT_PACKAGE, "%u lane reads out of bounds and gets 0.",
                                "%u lanes read out of bounds and get 0.", n_zero),
                    n_zero);
  if (n_old)
    ms_recorder_say(recorder,
                    g_dngettext(GETTEXT_PACKAGE, "%u lane keeps old.", "%u lanes keep old.", n_old),
                    n_old);
}

void ms_dpp_explain_lanes(const MsDppCombiner *combiner, const MsDppMove *move) {
  MsRecorder *recorder = combiner->recorder;
  g_autofree char *source = ms_operand_to_string(move->source);
  g_autofree char *result = ms_operand_to_string(move->result);
  g_autoptr(GString) control = g_string_new(NULL);
  uint32_t wave_size = ms_amdgpu_wave_size(combiner->target);
  if (ms_dpp_source_lane(move->control->imm, 0, wave_size) == MS_DPP_INVALID ||
      !ms_dpp_describe(combiner->target, move->control->imm, control)) {
    ms_recorder_say(recorder, _("%s is %s under a dpp_ctrl that names no permutation."), result,
                    source);
    return;
  }

  int outcomes[MAX_LANES] = {0};
  for (uint32_t lane = 0; lane < wave_size; lane++)
    outcomes[lane] = lane_outcome(move, lane, wave_size);
  ms_recorder_say(recorder, _("%s is %s with its lanes permuted by %s."), result, source,
                  control->str);
  count_exceptions(recorder, outcomes, wave_size);
  ms_recorder_fact(recorder, "dpp_ctrl", MS_TONE_BLUE, "%s", control->str);

  bool alike = rows_are_alike(outcomes, wave_size);
  g_autofree char *title =
      alike ? g_strdup_printf(_("%s, alike in every row of 16 lanes"), control->str)
            : g_strdup(control->str);
  draw(recorder, move, title, outcomes, alike ? ROW_SIZE : wave_size);
}
