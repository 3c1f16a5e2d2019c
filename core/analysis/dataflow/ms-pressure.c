#include "analysis/dataflow/ms-pressure.h"

#include "analysis/dataflow/ms-liveness.h"

/* `rises` holds each row's difference from the row above, so a segment of any length costs two
 * additions. */
static void add_rises(const MsVariable *variable, MsLiveRange range, MsLoad *rises) {
  for (uint32_t i = 0; i < range.n_segments; i++) {
    const MsLiveSegment *segment = &range.segments[i];
    uint32_t weight = ms_variable_weight(variable, segment->lanes);
    rises[segment->first_row].pools[variable->pool] += weight;
    rises[segment->end_row].pools[variable->pool] -= weight;
  }
}

static void sum_rises(MsLoad *rows, uint32_t n_rows) {
  for (uint32_t row = 1; row < n_rows; row++)
    for (int pool = 0; pool < MS_N_POOLS; pool++)
      rows[row].pools[pool] += rows[row - 1].pools[pool];
}

static void add_entries(const MsVariable *variable, MsLiveRange range, MsLoad *entries) {
  for (uint32_t i = 0; i < range.n_blocks; i++)
    entries[range.blocks[i].block].pools[variable->pool] +=
        ms_variable_weight(variable, range.blocks[i].in);
}

static void raise_peak(MsLoad *peak, const MsLoad *loads, uint32_t count) {
  for (uint32_t i = 0; i < count; i++)
    for (int pool = 0; pool < MS_N_POOLS; pool++)
      peak->pools[pool] = MAX(peak->pools[pool], loads[i].pools[pool]);
}

MsPressure *ms_pressure_new(const MsFunction *function) {
  g_autoptr(MsLiveness) liveness = ms_liveness_new(function);
  const MsDefUse *def_use = ms_liveness_def_use(liveness);
  MsPressure *pressure = g_new0(MsPressure, 1);

  pressure->n_rows = def_use->n_rows;
  pressure->rows = g_new0(MsLoad, def_use->n_rows + 1);
  pressure->crossing = g_new0(MsLoad, def_use->n_rows + 1);
  pressure->entries = g_new0(MsLoad, function->n_blocks + 1);
  for (uint32_t v = 0; v < ms_variables_count(def_use->variables); v++) {
    const MsVariable *variable = ms_variables_get(def_use->variables, v);
    if (variable->reg == MS_NO_REG || variable->pool == MS_NO_POOL)
      continue;
    MsLiveRange range = ms_liveness_solve(liveness, v);
    add_rises(variable, range, pressure->rows);
    add_entries(variable, range, pressure->entries);
    if (range.crosses_call)
      add_rises(variable, range, pressure->crossing);
  }
  sum_rises(pressure->rows, pressure->n_rows);
  sum_rises(pressure->crossing, pressure->n_rows);
  raise_peak(&pressure->peak, pressure->rows, pressure->n_rows);
  raise_peak(&pressure->peak, pressure->entries, function->n_blocks);
  return pressure;
}

void ms_pressure_free(MsPressure *pressure) {
  g_free(pressure->rows);
  g_free(pressure->crossing);
  g_free(pressure->entries);
  g_free(pressure);
}
