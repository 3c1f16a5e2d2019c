#include "emulator/outcome/ms-execution-trace.h"

#include "emulator/isa/ms-fetch.h"

void ms_execution_trace_init(MsExecutionTrace *trace, uint32_t n_lanes) {
  *trace = (MsExecutionTrace){
      .n_lanes = n_lanes,
      .observations = g_array_new(false, false, sizeof(MsEvent)),
      .decisions = g_array_new(false, false, sizeof(MsEvent)),
      .stores = g_array_new(false, false, sizeof(MsEvent)),
      .blind_stores = g_array_new(false, false, sizeof(MsEvent)),
      .signals = g_ptr_array_new(),
      .syncs = g_array_new(false, false, sizeof(MsSync)),
      .unrestored = g_array_new(false, false, sizeof(MsUnrestored)),
      .values = g_array_new(false, false, sizeof(MsValue)),
      .path = g_array_new(false, false, sizeof(MsBlockId)),
  };
}

void ms_execution_trace_clear(MsExecutionTrace *trace) {
  g_array_unref(trace->observations);
  g_array_unref(trace->decisions);
  g_array_unref(trace->stores);
  g_array_unref(trace->blind_stores);
  g_ptr_array_unref(trace->signals);
  g_array_unref(trace->syncs);
  g_array_unref(trace->unrestored);
  g_array_unref(trace->values);
  g_array_unref(trace->path);
}

void ms_execution_trace_reset(MsExecutionTrace *trace) {
  g_ptr_array_set_size(trace->signals, 0);
  *trace = (MsExecutionTrace){
      .n_lanes = trace->n_lanes,
      .observations = g_array_set_size(trace->observations, 0),
      .decisions = g_array_set_size(trace->decisions, 0),
      .stores = g_array_set_size(trace->stores, 0),
      .blind_stores = g_array_set_size(trace->blind_stores, 0),
      .signals = trace->signals,
      .syncs = g_array_set_size(trace->syncs, 0),
      .unrestored = g_array_set_size(trace->unrestored, 0),
      .values = g_array_set_size(trace->values, 0),
      .path = g_array_set_size(trace->path, 0),
  };
}

MsEvent ms_execution_trace_event(const MsExecutionTrace *trace, const MsWave *wave,
                                 const MsAction *action) {
  return (MsEvent){action, trace->time, trace->path->len - 1, wave->exec, trace->values->len};
}

static void add_sources(MsExecutionTrace *trace, const MsWave *wave, const MsAction *action,
                        uint32_t count) {
  for (const MsActionSource *source = action->sources; source < action->sources + count; source++) {
    uint32_t n_columns = ms_execution_trace_columns(trace, action, &source->at);
    uint32_t first = n_columns == 1 ? ms_first_lane(wave->exec) : 0;
    for (uint32_t chunk = 0; chunk < ms_location_chunks(&source->at); chunk++) {
      MsValue values[MS_MAX_LANES];
      for (uint32_t i = 0; i < n_columns; i++)
        values[i] = ms_apply_modifiers(source, ms_wave_get(wave, &source->at, chunk, first + i));
      g_array_append_vals(trace->values, values, n_columns);
    }
  }
}

void ms_execution_trace_observe(MsExecutionTrace *trace, const MsWave *wave,
                                const MsAction *action) {
  if (action->flags & MS_ACTION_LANEWISE && wave->exec == 0)
    return;
  MsEvent event = ms_execution_trace_event(trace, wave, action);
  g_array_append_val(trace->observations, event);
  add_sources(trace, wave, action, action->n_sources);
}

static void observe_addresses(MsExecutionTrace *trace, const MsWave *wave, const MsAction *action) {
  const MsAccessed *accessed = &wave->accessed;
  MsEvent event = ms_execution_trace_event(trace, wave, action);
  MsValue values[MS_MAX_LANES] = {0};
  for (MS_EACH_LANE(lane, wave->exec)) {
    uint32_t from = accessed->lanes >> lane & 1 ? lane : ms_first_lane(accessed->lanes);
    values[lane] =
        (MsValue){accessed->addresses[from], accessed->blind >> from & 1 ? UINT64_MAX : 0};
  }
  g_array_append_val(trace->observations, event);
  g_array_append_vals(trace->values, values, trace->n_lanes);
}

void ms_execution_trace_note_access(MsExecutionTrace *trace, const MsWave *wave,
                                    const MsAction *action) {
  const MsMemoryAccess *access = ms_action_access(action);
  if (access->promises.is_ordered && wave->exec)
    observe_addresses(trace, wave, action);
  if (ms_action_is(action, MS_EFFECT_LOAD))
    return;
  MsEvent event = ms_execution_trace_event(trace, wave, action);
  g_array_append_val(trace->stores, event);
  if (wave->accessed.blind && access->n_data > 0) {
    g_array_append_val(trace->blind_stores, event);
    add_sources(trace, wave, action, access->n_data);
  }
}
