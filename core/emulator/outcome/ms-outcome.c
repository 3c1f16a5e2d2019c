#include "emulator/outcome/ms-outcome.h"

#include <math.h>

static bool are_close(double a, double b, double precision) {
  return fabs(a - b) <= precision * fmax(fmax(fabs(a), fabs(b)), 1);
}

/* Small integers look like denormals, and negative ones like NaNs. */
static bool are_close_floats(uint64_t a, uint64_t b, bool is_double) {
  union {
    uint64_t bits;
    double wide;
  } x = {a}, y = {b};
  union {
    uint32_t bits;
    float narrow;
  } u = {a}, v = {b};
  if (is_double)
    return (isnormal(x.wide) || a << 1 == 0) && (isnormal(y.wide) || b << 1 == 0) &&
           a << 1 != b << 1 && are_close(x.wide, y.wide, 0x1p-30);
  return (isnormal(u.narrow) || u.bits << 1 == 0) && (isnormal(v.narrow) || v.bits << 1 == 0) &&
         u.bits << 1 != v.bits << 1 && are_close(u.narrow, v.narrow, 0x1p-12);
}

/* The address of an object of variable size comes from the stack pointer, at times unscaled. */
static bool is_in_frame(const MsComparer *comparer, uint32_t address) {
  enum {
    DYNAMIC_BYTES = 1 << 20
  };
  const MsStackFrame *frame = &comparer->before->wave.program->abi.frame;
  return ms_stack_frame_find(frame, address) || ms_stack_frame_find(frame, address - 1) ||
         (frame->is_dynamic && (address - frame->stack_pointer < DYNAMIC_BYTES ||
                                address / frame->scale - frame->stack_pointer < DYNAMIC_BYTES));
}

bool ms_comparer_agrees(const MsComparer *comparer, MsValue before, MsValue after) {
  uint64_t conflict = ms_value_conflict(before, after);
  bool is_loose = comparer->how.loose_floats;
  if (!conflict || (is_loose && are_close_floats(before.bits, after.bits, true)))
    return true;
  for (uint32_t shift = 0; shift < 64; shift += 32) {
    uint32_t old = before.bits >> shift, new = after.bits >> shift;
    bool are_zeros = comparer->how.loose_zeros && (old | new) << 1 == 0;
    if ((uint32_t)(conflict >> shift) && !are_zeros &&
        !(is_loose && are_close_floats(old, new, false)) &&
        !(comparer->frame_has_moved && is_in_frame(comparer, old)))
      return false;
  }
  return true;
}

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

/* One row of the two events' values. Only the bits of `width` count among those compared. */
static MsMismatch compare_row(MsComparer *comparer, const MsEvent *old, const MsEvent *new,
                              uint32_t offset, uint64_t lanes, uint64_t width) {
  for (MS_EACH_LANE(lane, lanes)) {
    MsValue a =
        g_array_index(comparer->before->trace.values, MsValue, old->first_value + offset + lane);
    MsValue b =
        g_array_index(comparer->after->trace.values, MsValue, new->first_value + offset + lane);
    if (!ms_comparer_agrees(comparer, a, b))
      return (MsMismatch){MS_MISMATCH_VALUE, {old, new}, lane, .values = {a, b}};
    comparer->n_values += (~a.undefined & width) != 0;
  }
  return (MsMismatch){0};
}

static MsMismatch compare_sources(MsComparer *comparer, const MsEvent *old, const MsEvent *new,
                                  uint32_t count) {
  uint32_t offset = 0;
  for (uint32_t i = 0; i < count; i++) {
    const MsLocation *at = &old->action->sources[i].at;
    uint32_t n_columns = ms_execution_trace_columns(&comparer->before->trace, old->action, at);
    for (uint32_t chunk = 0; chunk < ms_location_chunks(at); chunk++, offset += n_columns) {
      MsMismatch mismatch =
          compare_row(comparer, old, new, offset, n_columns > 1 ? old->exec : 1,
                      at->kind == MS_LOCATION_CONSTANT ? 0 : ms_low_bits(at->bits - 64 * chunk));
      mismatch.source = i;
      mismatch.word = 2 * chunk;
      if (mismatch.kind)
        return narrow(mismatch, at);
    }
  }
  return (MsMismatch){0};
}

static MsMismatch compare_heads(const MsEvent *old, const MsEvent *new) {
  if (old->action->key != new->action->key)
    return (MsMismatch){MS_MISMATCH_INSTRUCTION, {old, new}, ms_first_lane(old->exec)};
  if (old->action->flags & MS_ACTION_LANEWISE && old->exec != new->exec)
    return (MsMismatch){MS_MISMATCH_LANE, {old, new}, ms_first_lane(old->exec ^ new->exec)};
  return (MsMismatch){0};
}

static MsMismatch compare_events(MsComparer *comparer, const MsEvent *old, const MsEvent *new) {
  MsMismatch mismatch = compare_heads(old, new);
  if (mismatch.kind || !ms_action_access(old->action))
    return mismatch.kind ? mismatch : compare_sources(comparer, old, new, old->action->n_sources);
  mismatch = compare_row(comparer, old, new, 0, old->exec & new->exec, UINT64_MAX);
  mismatch.kind = mismatch.kind ? MS_MISMATCH_ADDRESS : MS_MISMATCH_NONE;
  return mismatch;
}

static bool have_same_data_layout(const MsAction *a, const MsAction *b) {
  uint32_t n_data = ms_action_access(a)->n_data;
  return n_data == ms_action_access(b)->n_data && a->sources[0].at.bits == b->sources[0].at.bits &&
         a->sources[n_data - 1].at.bits == b->sources[n_data - 1].at.bits;
}

static MsMismatch compare_blind_stores(MsComparer *comparer, const MsEvent *old,
                                       const MsEvent *new) {
  MsMismatch mismatch = compare_heads(old, new);
  if (mismatch.kind || !have_same_data_layout(old->action, new->action))
    return mismatch;
  return compare_sources(comparer, old, new, ms_action_access(old->action)->n_data);
}

typedef struct {
  const GArray *olds, *news;
  MsMismatch (*compare)(MsComparer *comparer, const MsEvent *old, const MsEvent *new);
  bool *matched; /* For each of `news`. */
} Lists;

/* Finds `old` among the unmatched events from `first` on, as far as the block goes. */
static MsMismatch match_event(MsComparer *comparer, Lists *lists, const MsEvent *old,
                              uint32_t first) {
  enum {
    MAX_REORDERING = 256
  };
  const GArray *events = lists->news;
  uint32_t end = MIN(events->len, first + (comparer->how.may_reorder ? MAX_REORDERING : 1));
  MsMismatch nearest = {0};
  for (uint32_t i = first; i < end && event_at(events, i)->visit == event_at(events, first)->visit;
       i++) {
    if (lists->matched[i])
      continue;
    MsMismatch mismatch = lists->compare(comparer, old, event_at(events, i));
    lists->matched[i] = !mismatch.kind;
    if (lists->matched[i])
      return mismatch;
    if (!nearest.kind || event_at(events, i)->action->instr->id == old->action->instr->id)
      nearest = mismatch;
  }
  return nearest;
}

/* A run that was cut short says nothing about what the other does later. */
static MsMismatch compare_lists(MsComparer *comparer, Lists lists) {
  g_autofree bool *matched = lists.matched = g_new0(bool, lists.news->len + 1);
  uint32_t next = 0, done = 0;
  for (; done < lists.olds->len && next < lists.news->len; done++) {
    MsMismatch mismatch = match_event(comparer, &lists, event_at(lists.olds, done), next);
    if (mismatch.kind)
      return mismatch;
    while (matched[next])
      next++;
  }
  const MsEvent *old = event_at(lists.olds, done), *new = event_at(lists.news, next);
  if ((old && comparer->after->trace.finished) || (new && comparer->before->trace.finished))
    return (MsMismatch){
        MS_MISMATCH_INSTRUCTION, {old, new}, ms_first_lane((old ? old : new)->exec)};
  return (MsMismatch){0};
}

static const MsEvent *find_return(const MsExecutionTrace *trace) {
  const MsEvent *last = event_at(trace->observations, trace->observations->len - 1);
  return last && ms_action_is(last->action, MS_EFFECT_RETURN) ? last : NULL;
}

static MsMismatch compare_observations(MsComparer *comparer) {
  const MsExecutionTrace *before = &comparer->before->trace, *after = &comparer->after->trace;
  if (!comparer->two_compilers)
    return compare_lists(comparer,
                         (Lists){before->observations, after->observations, compare_events});
  const MsEvent *old = find_return(before), *new = find_return(after);
  return old && new ? compare_events(comparer, old, new) : (MsMismatch){0};
}

/* Tests store to undefined addresses to have a value read. Where only the second run does, its
 * memory tells whether the address was wrong. */
static MsMismatch compare_blind(MsComparer *comparer) {
  const GArray *olds = comparer->before->trace.blind_stores,
               *news = comparer->after->trace.blind_stores;
  if (olds->len == 0 || comparer->two_compilers)
    return (MsMismatch){0};
  MsMismatch mismatch = compare_lists(comparer, (Lists){olds, news, compare_blind_stores});
  /* Stores that were merged or split cannot be paired without their addresses. */
  mismatch.is_void =
      mismatch.kind == MS_MISMATCH_INSTRUCTION && mismatch.events[0] && mismatch.events[1];
  return mismatch;
}

static MsMismatch compare_decisions(MsComparer *comparer) {
  const GArray *olds = comparer->before->trace.decisions, *news = comparer->after->trace.decisions;
  for (uint32_t i = 0; comparer->how.same_control && i < MIN(olds->len, news->len); i++) {
    const MsEvent *old = event_at(olds, i), *new = event_at(news, i);
    bool is_uniform = old->action->kind == MS_DO_BRANCH || old->action->kind == MS_DO_LEAVE;
    uint64_t conflict = ms_value_conflict(old->condition, new->condition);
    if (!is_uniform && old->exec != new->exec)
      return (MsMismatch){MS_MISMATCH_LANE, {old, new}, ms_first_lane(old->exec ^ new->exec)};
    if (conflict) {
      uint32_t bit = ms_first_lane(conflict);
      return (MsMismatch){MS_MISMATCH_CONDITION,
                          {old, new},
                          is_uniform ? ms_first_lane(old->exec) : bit,
                          .values = {ms_value_field(old->condition, bit, 1),
                                     ms_value_field(new->condition, bit, 1)}};
    }
    comparer->n_values +=
        __builtin_popcountll((is_uniform ? 1 : old->exec) & ~old->condition.undefined);
  }
  return (MsMismatch){0};
}

/* Lowered kills keep a mask of live lanes, which decides what later ones and the exports do. */
static MsMismatch compare_live_lanes(MsComparer *comparer) {
  const MsRun *before = comparer->before, *after = comparer->after;
  const MsAction *kill = before->trace.kill.action;
  uint64_t lost = before->wave.live & ~after->wave.live;
  if (!lost || !kill || kill->n_results == 0 || !after->trace.kill.action ||
      !before->trace.finished)
    return (MsMismatch){0};
  return (MsMismatch){
      MS_MISMATCH_KILL, {&before->trace.kill, &after->trace.kill}, ms_first_lane(lost)};
}

/* A wave that came to a return must not run off the end of the code. Only a return to an epilog
 * is lowered to just that. */
static MsMismatch compare_endings(MsComparer *comparer) {
  const MsEvent *leaving = &comparer->before->trace.leaving;
  const MsExecutionTrace *after = &comparer->after->trace;
  if (!leaving->action || leaving->action->flags & MS_ACTION_INEXACT || !after->has_run_off ||
      comparer->two_compilers)
    return (MsMismatch){0};
  return (MsMismatch){MS_MISMATCH_INSTRUCTION, {leaving}, ms_first_lane(leaving->exec)};
}

static uint32_t time_of(const MsMismatch *mismatch) {
  return mismatch->events[1] ? mismatch->events[1]->time : UINT32_MAX;
}

/* The code does not say which of its arithmetic was `nsw`. On small inputs, what wraps is as a rule
 * the compiler's own, such as the steps of a division. */
static bool may_be_poison(const MsComparer *comparer) {
  const MsWave *before = &comparer->before->wave, *after = &comparer->after->wave;
  return comparer->how.loose_overflow && !ms_input_is_small(&before->input) &&
         (before->may_have_overflowed || after->may_have_overflowed);
}

/* Inline assembly may not write reserved registers. An access to an undefined address may land
 * anywhere once a pass has given the address a value. The rest of what the IR rules out matters
 * only if accesses or objects have moved. */
static bool is_excused(const MsComparer *comparer) {
  const MsMemory *before = &comparer->before->wave.memory, *after = &comparer->after->wave.memory;
  bool is_cut = !comparer->before->trace.finished || !comparer->after->trace.finished;
  const MsAbi *abi = &comparer->before->wave.program->abi;
  if (abi->is_callable &&
      (abi->asm_writes_stack_pointer || (abi->asm_writes_descriptor && !abi->uses_flat_scratch)))
    return true;
  if (before->words_made_up > after->words_made_up && comparer->after->trace.finished)
    return true;
  if (before->bytes_blind > 0 &&
      ((is_cut && after->bytes_blind < before->bytes_blind) || comparer->two_compilers ||
       (before->bytes_blind != after->bytes_blind && before->bytes_stored == after->bytes_stored)))
    return true;
  if ((before->has_read_callee_result && comparer->frame_has_moved) || may_be_poison(comparer))
    return true;
  return (before->has_strayed || before->has_met_unpromised || after->has_met_unpromised) &&
         (comparer->how.may_reorder || comparer->frame_has_moved || comparer->two_compilers);
}

MsMismatch ms_outcome_compare(MsRun *before, MsRun *after, MsLeeway how, uint64_t *n_values) {
  static MsMismatch (*const comparisons[])(MsComparer *) = {
      compare_decisions, compare_observations,       compare_blind,      ms_compare_memory,
      ms_compare_waits,  ms_compare_saved_registers, compare_live_lanes, compare_endings,
  };
  MsComparer comparer = {.before = before,
                         .after = after,
                         .how = how,
                         .two_compilers = before->wave.input.two_compilers,
                         .frame_has_moved = ms_stack_frame_has_moved(
                             &before->wave.program->abi.frame, &after->wave.program->abi.frame)};
  ms_memory_end_epoch(&before->wave.memory);
  ms_memory_end_epoch(&after->wave.memory);
  MsMismatch first = {0};
  bool is_void = false;
  for (size_t i = 0; i < G_N_ELEMENTS(comparisons); i++) {
    MsMismatch mismatch = comparisons[i](&comparer);
    is_void |= mismatch.kind && mismatch.is_void;
    if (mismatch.kind && (!first.kind || time_of(&mismatch) < time_of(&first)))
      first = mismatch;
  }
  *n_values += comparer.n_values;
  first.is_void = is_void || (first.kind != MS_MISMATCH_WAIT && is_excused(&comparer));
  return first;
}
