#include "emulator/ms-execution-trace.h"

#include "emulator/isa/ms-fetch.h"

void ms_execution_trace_init(MsExecutionTrace *trace, uint32_t n_lanes) {
  *trace = (MsExecutionTrace){
      .n_lanes = n_lanes,
      .observations = g_array_new(false, false, sizeof(MsEvent)),
      .decisions = g_array_new(false, false, sizeof(MsEvent)),
      .values = g_array_new(false, false, sizeof(MsValue)),
      .path = g_array_new(false, false, sizeof(MsBlockId)),
  };
}

void ms_execution_trace_clear(MsExecutionTrace *trace) {
  g_array_unref(trace->observations);
  g_array_unref(trace->decisions);
  g_array_unref(trace->values);
  g_array_unref(trace->path);
}

void ms_execution_trace_reset(MsExecutionTrace *trace) {
  *trace = (MsExecutionTrace){
      .n_lanes = trace->n_lanes,
      .observations = g_array_set_size(trace->observations, 0),
      .decisions = g_array_set_size(trace->decisions, 0),
      .values = g_array_set_size(trace->values, 0),
      .path = g_array_set_size(trace->path, 0),
  };
}

MsEvent ms_execution_trace_event(const MsExecutionTrace *trace, const MsWave *wave,
                                 const MsAction *action) {
  return (MsEvent){action, trace->time, trace->path->len - 1, wave->exec, trace->values->len};
}

static uint32_t n_columns(const MsExecutionTrace *trace, const MsActionSource *source) {
  return source->at.kind == MS_LOCATION_VECTOR ? trace->n_lanes : 1;
}

void ms_execution_trace_observe(MsExecutionTrace *trace, const MsWave *wave,
                                const MsAction *action) {
  if (action->flags & MS_ACTION_LANEWISE && wave->exec == 0)
    return;
  MsEvent event = ms_execution_trace_event(trace, wave, action);
  g_array_append_val(trace->observations, event);
  for (const MsActionSource *source = action->sources; source < action->sources + action->n_sources;
       source++) {
    for (uint32_t chunk = 0; chunk < ms_location_chunks(&source->at); chunk++) {
      MsValue values[MS_MAX_LANES];
      for (uint32_t lane = 0; lane < n_columns(trace, source); lane++)
        values[lane] = ms_apply_modifiers(source, ms_wave_get(wave, &source->at, chunk, lane));
      g_array_append_vals(trace->values, values, n_columns(trace, source));
    }
  }
}

typedef struct {
  const MsExecutionTrace *before, *after;
  MsLeeway how;
  uint64_t n_values;
} Comparer;

static const MsEvent *event_at(const GArray *events, uint32_t index) {
  return index < events->len ? &g_array_index(events, MsEvent, index) : NULL;
}

/* Narrows a difference in 64 bits down to the word of a vector, or the lane of a truth value. */
static MsMismatch narrow(MsMismatch mismatch, const MsLocation *at) {
  uint32_t bit = ms_first_lane(ms_value_conflict(mismatch.values[0], mismatch.values[1]));
  for (int side = 0; side < 2; side++) {
    if (at->kind == MS_LOCATION_BOOLEAN)
      mismatch.values[side] = ms_value_field(mismatch.values[side], bit, 1);
    else if (ms_location_has_words(at))
      mismatch.values[side] = ms_value_field(mismatch.values[side], bit / 32 * 32, 32);
  }
  if (at->kind == MS_LOCATION_BOOLEAN)
    mismatch.lane = bit;
  else if (ms_location_has_words(at))
    mismatch.word += bit / 32;
  return mismatch;
}

static MsMismatch compare_values(Comparer *comparer, const MsEvent *old, const MsEvent *new) {
  const GArray *olds = comparer->before->values, *news = comparer->after->values;
  uint32_t offset = 0;
  for (uint32_t i = 0; i < old->action->n_sources; i++) {
    const MsLocation *at = &old->action->sources[i].at;
    for (uint32_t chunk = 0; chunk < ms_location_chunks(at); chunk++) {
      uint64_t width = at->kind == MS_LOCATION_CONSTANT ? 0 : ms_low_bits(at->bits - 64 * chunk);
      for (MS_EACH_LANE(lane, at->kind == MS_LOCATION_VECTOR ? old->exec : 1)) {
        MsValue a = g_array_index(olds, MsValue, old->first_value + offset + lane);
        MsValue b = g_array_index(news, MsValue, new->first_value + offset + lane);
        if (ms_value_conflict(a, b))
          return narrow((MsMismatch){MS_MISMATCH_VALUE, {old, new}, lane, i, 2 * chunk, {a, b}},
                        at);
        comparer->n_values += (~a.undefined & width) != 0;
      }
      offset += n_columns(comparer->before, &old->action->sources[i]);
    }
  }
  return (MsMismatch){0};
}

static MsMismatch compare_events(Comparer *comparer, const MsEvent *old, const MsEvent *new) {
  if (old->action->key != new->action->key)
    return (MsMismatch){MS_MISMATCH_INSTRUCTION, {old, new}, ms_first_lane(old->exec)};
  if (old->action->flags & MS_ACTION_LANEWISE && old->exec != new->exec)
    return (MsMismatch){MS_MISMATCH_LANE, {old, new}, ms_first_lane(old->exec ^ new->exec)};
  return compare_values(comparer, old, new);
}

/* Finds `old` among the unmatched observations from `first` on, as far as the block goes. */
static MsMismatch match_event(Comparer *comparer, const MsEvent *old, uint32_t first,
                              bool *matched) {
  enum {
    MAX_REORDERING = 256
  };
  const GArray *events = comparer->after->observations;
  uint32_t end = MIN(events->len, first + (comparer->how.may_reorder ? MAX_REORDERING : 1));
  MsMismatch nearest = {0};
  for (uint32_t i = first; i < end && event_at(events, i)->visit == event_at(events, first)->visit;
       i++) {
    if (matched[i])
      continue;
    MsMismatch mismatch = compare_events(comparer, old, event_at(events, i));
    matched[i] = !mismatch.kind;
    if (matched[i])
      return mismatch;
    if (!nearest.kind || event_at(events, i)->action->instr->id == old->action->instr->id)
      nearest = mismatch;
  }
  return nearest;
}

/* A run that was cut short says nothing about what the other does later. */
static MsMismatch compare_observations(Comparer *comparer) {
  const GArray *olds = comparer->before->observations, *news = comparer->after->observations;
  g_autofree bool *matched = g_new0(bool, news->len + 1);
  uint32_t next = 0, done = 0;
  for (; done < olds->len && next < news->len; done++) {
    MsMismatch mismatch = match_event(comparer, event_at(olds, done), next, matched);
    if (mismatch.kind)
      return mismatch;
    while (matched[next])
      next++;
  }
  const MsEvent *old = event_at(olds, done), *new = event_at(news, next);
  if ((old && comparer->after->finished) || (new && comparer->before->finished))
    return (MsMismatch){
        MS_MISMATCH_INSTRUCTION, {old, new}, ms_first_lane((old ? old : new)->exec)};
  return (MsMismatch){0};
}

static MsMismatch compare_decisions(Comparer *comparer) {
  const GArray *olds = comparer->before->decisions, *news = comparer->after->decisions;
  for (uint32_t i = 0; i < MIN(olds->len, news->len); i++) {
    const MsEvent *old = event_at(olds, i), *new = event_at(news, i);
    bool is_uniform = old->action->kind == MS_DO_BRANCH || old->action->kind == MS_DO_LEAVE;
    uint64_t conflict = ms_value_conflict(old->condition, new->condition);
    if (!is_uniform && old->exec != new->exec)
      return (MsMismatch){MS_MISMATCH_LANE, {old, new}, ms_first_lane(old->exec ^ new->exec)};
    if (conflict) {
      uint32_t bit = ms_first_lane(conflict);
      return (MsMismatch){
          MS_MISMATCH_CONDITION,
          {old, new},
          is_uniform ? ms_first_lane(old->exec) : bit,
          0,
          0,
          {ms_value_field(old->condition, bit, 1), ms_value_field(new->condition, bit, 1)}};
    }
    comparer->n_values +=
        __builtin_popcountll((is_uniform ? 1 : old->exec) & ~old->condition.undefined);
  }
  return (MsMismatch){0};
}

MsMismatch ms_execution_trace_compare(const MsExecutionTrace *before, const MsExecutionTrace *after,
                                      MsLeeway how, uint64_t *n_values) {
  Comparer comparer = {before, after, how};
  MsMismatch seen = compare_observations(&comparer);
  MsMismatch decided = how.same_control ? compare_decisions(&comparer) : (MsMismatch){0};
  *n_values += comparer.n_values;
  bool decided_first = decided.kind && (!seen.kind || !seen.events[0] ||
                                        decided.events[0]->time < seen.events[0]->time);
  return decided_first ? decided : seen;
}
