#include "model/ms-gauge.h"

#include "model/ms-job.h"
#include "model/ms-signals.h"
#include "resources/ms-budget.h"
#include "source/compile/ms-source-output.h"
#include "source/costs/ms-costs.h"

enum {
  BATCH_MICROSECONDS = 150 * 1000,
};

/* What is known of one function. */
typedef struct {
  GArray *loads; /* An MsEntryLoad for each of the timeline's first entries. */
  MsTarget *target;
  MsFinalCosts *costs;
  bool has_tried_costs;
} Record;

struct _MsGauge {
  GObject parent_instance;
  MsDocument *document;
  MsTimeline *timeline; /* May be NULL, and then so is `record`. */
  Record *record;
  GHashTable *records; /* By function, for the timeline's source. */
  MsCosts *costs;      /* Of that source. */
  bool lacks_costs;    /* llc has failed to give them. */
  GCancellable *measuring;
  GCancellable *costing;
  GCancellable *completing;
  bool has_tried_completing;
  MsRegPool chosen_pool;
};

G_DEFINE_FINAL_TYPE(MsGauge, ms_gauge, G_TYPE_OBJECT)

static unsigned changed_signal;

static void update(MsGauge *self);

static void set_final_costs(Record *record, MsFinalCosts *costs) {
  if (record->costs)
    ms_arena_unref(record->costs->arena);
  record->costs = costs;
}

static void record_free(void *data) {
  g_autofree Record *record = data;
  g_array_unref(record->loads);
  g_clear_pointer(&record->target, ms_target_unref);
  set_final_costs(record, NULL);
}

/* Pressure, a batch of entries at a time. */

typedef struct {
  MsTimeline *timeline;
  size_t first;
  MsEntryLoad last; /* That of the entry before. */
  GArray *loads;
  MsTarget *target; /* If it was wanted, and could be read. */
  bool wants_target;
} Batch;

static MsEntryLoad measure(Batch *batch, size_t entry) {
  const MsEntry *about = &batch->timeline->entries[entry];
  if (batch->last.is_known && !about->stage && !about->about.changed)
    return (MsEntryLoad){.is_known = true, .peak = batch->last.peak, .budget = batch->last.budget};
  MsEntryLoad load = ms_timeline_measure(batch->timeline, entry);
  g_autoptr(MsFunction) function = load.is_known && batch->wants_target && !batch->target
                                       ? ms_timeline_read(batch->timeline, entry, NULL)
                                       : NULL;
  if (function)
    batch->target = ms_target_ref(function->target);
  return load;
}

static void batch_work(void *data, GCancellable *cancellable) {
  Batch *batch = data;
  int64_t end = g_get_monotonic_time() + BATCH_MICROSECONDS;
  for (size_t entry = batch->first; entry < batch->timeline->n_entries; entry++) {
    batch->last = measure(batch, entry);
    g_array_append_val(batch->loads, batch->last);
    if (g_get_monotonic_time() > end || g_cancellable_is_cancelled(cancellable))
      break;
  }
}

/* The timeline may have grown meanwhile, which moves the built-in passes. */
static void batch_done(void *owner, void *data) {
  MsGauge *self = owner;
  Batch *batch = data;
  Record *record = self->record;
  g_array_append_vals(record->loads, batch->loads->data, batch->loads->len);
  if (batch->timeline != self->timeline)
    g_array_set_size(record->loads, MIN(record->loads->len, batch->timeline->n_source_entries));
  if (!record->target)
    record->target = g_steal_pointer(&batch->target);
  update(self);
  g_signal_emit(self, changed_signal, 0);
}

static void batch_free(void *data) {
  g_autofree Batch *batch = data;
  ms_timeline_unref(batch->timeline);
  g_array_unref(batch->loads);
  g_clear_pointer(&batch->target, ms_target_unref);
}

static void start_batch(MsGauge *self) {
  static const MsJobType type = {batch_work, batch_done, batch_free};
  const GArray *loads = self->record->loads;
  Batch batch = {.timeline = ms_timeline_ref(self->timeline),
                 .first = loads->len,
                 .loads = g_array_new(FALSE, FALSE, sizeof(MsEntryLoad)),
                 .wants_target = !self->record->target};
  if (loads->len > 0)
    batch.last = g_array_index(loads, MsEntryLoad, loads->len - 1);
  ms_job_start(&self->measuring, &type, self, g_memdup2(&batch, sizeof batch));
}

/* The final costs. */

typedef struct {
  MsTimeline *timeline;
  MsCosts *costs;
  bool may_compile;
  MsFinalCosts *result;
} Costing;

static MsFinalCosts *new_final_costs(MsTarget *target, MsResources resources) {
  MsArena *arena = ms_arena_new();
  ms_arena_own(arena, ms_target_ref(target), (GDestroyNotify)ms_target_unref);
  return ms_arena_memdup(arena, &(MsFinalCosts){arena, target, resources}, sizeof(MsFinalCosts));
}

static void costing_work(void *data, GCancellable *cancellable) {
  Costing *costing = data;
  const MsTimeline *timeline = costing->timeline;
  const char *name = ms_source_function_name(timeline->source, timeline->function);
  if (!costing->costs && costing->may_compile)
    costing->costs = ms_costs_new_early(timeline->source, cancellable, NULL);
  size_t index;
  MsResources resources;
  if (costing->costs && ms_costs_find_function(costing->costs, name, &index) &&
      ms_costs_get(costing->costs, index, &resources, NULL)) {
    costing->result = new_final_costs(ms_costs_target(costing->costs), resources);
    MsArena *arena = costing->result->arena;
    ms_arena_own(arena, ms_costs_ref(costing->costs), (GDestroyNotify)ms_costs_unref);
    costing->result->remarks = ms_costs_remarks(costing->costs, name, arena);
    return;
  }
  g_autoptr(MsFunction) last = ms_timeline_read(timeline, timeline->n_source_entries - 1, NULL);
  if (last && last->header->language != MS_LANGUAGE_IR)
    costing->result = new_final_costs(last->target, ms_resources_count(last));
}

/* The job outlives a change of function, since it may be running llc for them all. */
static void costing_done(void *owner, void *data) {
  MsGauge *self = owner;
  Costing *costing = data;
  Record *record =
      g_hash_table_lookup(self->records, GSIZE_TO_POINTER(costing->timeline->function));
  set_final_costs(record, g_steal_pointer(&costing->result));
  record->has_tried_costs = !self->costs || self->costs == costing->costs;
  self->lacks_costs = !costing->costs;
  if (!self->costs)
    self->costs = g_steal_pointer(&costing->costs);
  update(self);
  g_signal_emit(self, changed_signal, 0);
}

static void costing_free(void *data) {
  g_autofree Costing *costing = data;
  ms_timeline_unref(costing->timeline);
  g_clear_pointer(&costing->costs, ms_costs_unref);
  if (costing->result)
    ms_arena_unref(costing->result->arena);
}

/* llc is not run for this while the passes need the processors, or after the user has stopped it.
 */
static void start_costing(MsGauge *self) {
  static const MsJobType type = {costing_work, costing_done, costing_free};
  MsSource *source = self->timeline->source;
  MsSourceState state = ms_source_progress(source).state;
  bool has_output = ms_source_has_output(source) && ms_source_peek_output(source);
  if (!has_output &&
      (state == MS_SOURCE_LOADING ||
       self->timeline->n_source_entries < ms_source_n_entries(source, self->timeline->function)))
    return;
  Costing costing = {.timeline = ms_timeline_ref(self->timeline),
                     .costs = self->costs ? ms_costs_ref(self->costs) : NULL,
                     .may_compile = !self->lacks_costs && ms_source_has_costs(source) &&
                                    (has_output || state == MS_SOURCE_COMPLETE)};
  ms_job_start(&self->costing, &type, self, g_memdup2(&costing, sizeof costing));
}

/* On a CPU the size of the code takes another run of llc, which the other figures do not wait for.
 */

static void completing_work(void *data, GCancellable *cancellable) {
  Costing *costing = data;
  costing->costs = ms_costs_new(costing->timeline->source, cancellable, NULL);
}

static void completing_done(void *owner, void *data) {
  MsGauge *self = owner;
  Costing *costing = data;
  if (!costing->costs)
    return;
  ms_costs_unref(self->costs);
  self->costs = g_steal_pointer(&costing->costs);
  g_autoptr(GList) records = g_hash_table_get_values(self->records);
  for (GList *at = records; at; at = at->next)
    ((Record *)at->data)->has_tried_costs = false;
  update(self);
}

static void start_completing(MsGauge *self) {
  static const MsJobType type = {completing_work, completing_done, costing_free};
  Costing costing = {.timeline = ms_timeline_ref(self->timeline)};
  self->has_tried_completing = true;
  ms_job_start(&self->completing, &type, self, g_memdup2(&costing, sizeof costing));
}

/* Following the navigator. */

/* The picture that the user waits for comes first. */
static void update(MsGauge *self) {
  if (!self->timeline || ms_navigator_is_busy(ms_document_get_navigator(self->document)))
    return;
  if (!self->measuring && self->record->loads->len < self->timeline->n_entries)
    start_batch(self);
  if (!self->costing && !self->record->has_tried_costs)
    start_costing(self);
  if (self->costs && ms_costs_are_partial(self->costs) && !self->has_tried_completing)
    start_completing(self);
}

static void forget_source(MsGauge *self) {
  ms_job_cancel(&self->measuring);
  ms_job_cancel(&self->costing);
  ms_job_cancel(&self->completing);
  g_hash_table_remove_all(self->records);
  g_clear_pointer(&self->costs, ms_costs_unref);
  self->lacks_costs = self->has_tried_completing = false;
  self->record = NULL;
}

static Record *find_record(MsGauge *self, size_t function) {
  Record *record = g_hash_table_lookup(self->records, GSIZE_TO_POINTER(function));
  if (!record) {
    record = g_new0(Record, 1);
    record->loads = g_array_new(FALSE, FALSE, sizeof(MsEntryLoad));
    g_hash_table_insert(self->records, GSIZE_TO_POINTER(function), record);
  }
  return record;
}

static void follow_timeline(MsGauge *self) {
  MsTimeline *timeline = ms_navigator_get_timeline(ms_document_get_navigator(self->document));
  if (timeline == self->timeline) {
    update(self);
    return;
  }
  g_autoptr(MsTimeline) old = g_steal_pointer(&self->timeline);
  if (old)
    g_array_set_size(self->record->loads, MIN(self->record->loads->len, old->n_source_entries));
  if (!old || !timeline || timeline->source != old->source)
    forget_source(self);
  else if (timeline->function != old->function ||
           timeline->n_source_entries == old->n_source_entries)
    ms_job_cancel(&self->measuring);
  if (timeline) {
    self->timeline = ms_timeline_ref(timeline);
    self->record = find_record(self, timeline->function);
  }
  update(self);
  g_signal_emit(self, changed_signal, 0);
}

MsGauge *ms_gauge_of(MsDocument *document) {
  MsGauge *self = g_object_get_data(G_OBJECT(document), "gauge");
  if (self)
    return self;
  self = g_object_new(MS_TYPE_GAUGE, NULL);
  self->document = document;
  g_object_set_data_full(G_OBJECT(document), "gauge", self, g_object_unref);
  ms_listen(ms_document_get_navigator(document), "changed", follow_timeline, self);
  ms_listen(ms_document_get_display(document), "shown", follow_timeline, self);
  ms_listen(document, "status-changed", follow_timeline, self);
  return self;
}

const MsFinalCosts *ms_gauge_get_costs(MsGauge *self) {
  return self->record ? self->record->costs : NULL;
}

const MsEntryLoad *ms_gauge_get_load(MsGauge *self, size_t entry) {
  const MsEntryLoad *load = self->record && entry < self->record->loads->len
                                ? &g_array_index(self->record->loads, MsEntryLoad, entry)
                                : NULL;
  return load && load->is_known ? load : NULL;
}

const MsTarget *ms_gauge_get_target(MsGauge *self) {
  return self->record ? self->record->target : NULL;
}

bool ms_gauge_is_of_compile(MsGauge *self) {
  MsDisplay *display = ms_document_get_display(self->document);
  const MsStage *stage = ms_display_get_stage(display);
  const MsEntry *entry = ms_navigator_chosen_entry(ms_document_get_navigator(self->document));
  if (!self->timeline || !stage || !entry || entry->stage || ms_display_has_guest(display))
    return false;
  MsSource *source = self->timeline->source;
  return (ms_source_has_passes(source) || ms_source_has_costs(source)) &&
         g_str_equal(stage->after->name, ms_source_function_name(source, self->timeline->function));
}

bool ms_gauge_awaits_llc(MsGauge *self) {
  return self->record && !self->record->costs && !self->record->has_tried_costs &&
         ms_source_has_output(self->timeline->source);
}

bool ms_gauge_is_busy(MsGauge *self) {
  return self->measuring || self->costing || self->completing;
}

MsLoad ms_gauge_get_highest(MsGauge *self) {
  MsLoad highest = {0};
  for (size_t i = 0; self->record && i < self->record->loads->len; i++)
    for (MsRegPool pool = 0; pool < MS_N_POOLS; pool++)
      highest.pools[pool] = MAX(
          highest.pools[pool], g_array_index(self->record->loads, MsEntryLoad, i).peak.pools[pool]);
  return highest;
}

/* Values that cross a call are spilled far below the limit. */
static MsRegPool find_spilled_pool(const MsGauge *self) {
  for (size_t i = self->record->loads->len; i-- > 0;) {
    const MsEntryLoad *load = &g_array_index(self->record->loads, MsEntryLoad, i);
    if (load->added.spills > 0)
      return load->spilled_pool;
  }
  return MS_NO_POOL;
}

static MsRegPool find_pool(MsGauge *self) {
  if (self->chosen_pool != MS_NO_POOL && ms_gauge_get_highest(self).pools[self->chosen_pool] > 0)
    return self->chosen_pool;
  const MsEntryLoad *load =
      self->timeline ? ms_gauge_get_load(self, ms_timeline_find_peak_entry(self->timeline)) : NULL;
  if (!load)
    return MS_NO_POOL;
  MsRegPool tightest = ms_tightest_pool(load->peak, load->budget),
            spilled = find_spilled_pool(self);
  return spilled == MS_NO_POOL || ms_pool_is_tight(load->peak, load->budget, tightest) ? tightest
                                                                                       : spilled;
}

MsRegPool ms_gauge_get_pool(MsGauge *self) {
  MsRegPool pool = find_pool(self);
  return pool == MS_NO_POOL ? 0 : pool;
}

MsRegPool ms_gauge_get_pool_for(MsGauge *self, const MsStage *stage) {
  const MsTarget *target = ms_gauge_get_target(self);
  return target && ms_target_arch(target) == ms_target_arch(stage->after->target) ? find_pool(self)
                                                                                  : MS_NO_POOL;
}

void ms_gauge_next_pool(MsGauge *self) {
  MsLoad highest = ms_gauge_get_highest(self);
  MsRegPool present = ms_gauge_get_pool(self), next = present;
  do
    next = (next + 1) % MS_N_POOLS;
  while (next != present && highest.pools[next] == 0);
  self->chosen_pool = next;
  g_signal_emit(self, changed_signal, 0);
}

static void ms_gauge_finalize(GObject *object) {
  MsGauge *self = MS_GAUGE(object);
  forget_source(self);
  g_clear_pointer(&self->timeline, ms_timeline_unref);
  g_hash_table_unref(self->records);
  G_OBJECT_CLASS(ms_gauge_parent_class)->finalize(object);
}

static void ms_gauge_class_init(MsGaugeClass *klass) {
  G_OBJECT_CLASS(klass)->finalize = ms_gauge_finalize;
  changed_signal = ms_signal_new(klass, "changed");
}

static void ms_gauge_init(MsGauge *self) {
  self->records = g_hash_table_new_full(NULL, NULL, NULL, record_free);
  self->chosen_pool = MS_NO_POOL;
}
