#include "model/ms-checker.h"

#include "model/ms-job.h"
#include "model/ms-signals.h"

/* What is known of one entry. */
typedef struct {
  bool checked;
  MsStage *built_in; /* The stage that was checked, if the entry is of a built-in pass. */
  MsVerdict *verdict;
} Result;

struct _MsChecker {
  GObject parent_instance;
  MsNavigator *navigator;
  MsTimeline *timeline; /* One of the function that the results are about. */
  bool other_target;    /* The emulator has nothing to say about this function. */
  GArray *results;      /* Of Result, by entry. */
  MsInputPool *pool;    /* A job has a copy, since one that is cancelled may go on for a while. */
  GCancellable *job;
};

G_DEFINE_FINAL_TYPE(MsChecker, ms_checker, G_TYPE_OBJECT)

static unsigned changed_signal;

typedef struct {
  MsTimeline *timeline;
  size_t entry;
  MsInputPool *pool;
  Result result;
  bool other_target;
} Check;

static void check_next(MsChecker *self);

static void clear_result(void *data) {
  Result *result = data;
  g_clear_pointer(&result->built_in, ms_stage_unref);
  g_clear_pointer(&result->verdict, ms_verdict_unref);
}

static const Result *find_result(MsChecker *self, size_t index) {
  const MsEntry *entry = ms_navigator_entry(self->navigator, index);
  if (!entry || index >= self->results->len)
    return NULL;
  const Result *result = &g_array_index(self->results, Result, index);
  return result->checked && result->built_in == entry->stage ? result : NULL;
}

MsVerdict *ms_checker_get_verdict(MsChecker *self, size_t entry) {
  const Result *result = find_result(self, entry);
  return result ? result->verdict : NULL;
}

bool ms_checker_is_busy(MsChecker *self) {
  return self->job != NULL;
}

static void check_work(void *data, GCancellable *cancellable) {
  Check *check = data;
  check->other_target = !ms_timeline_can_check(check->timeline);
  if (!check->other_target)
    check->result.verdict =
        ms_timeline_check(check->timeline, check->entry, check->pool, cancellable, NULL);
}

static void check_done(void *owner, void *data) {
  MsChecker *self = owner;
  Check *check = data;
  if (check->entry >= self->results->len)
    g_array_set_size(self->results, check->entry + 1);
  Result *result = &g_array_index(self->results, Result, check->entry);
  clear_result(result);
  *result = check->result;
  check->result = (Result){0};
  self->other_target = check->other_target;
  ms_input_pool_free(self->pool);
  self->pool = g_steal_pointer(&check->pool);
  check_next(self);
  g_signal_emit(self, changed_signal, 0);
}

static void check_free(void *data) {
  Check *check = data;
  ms_timeline_unref(check->timeline);
  g_clear_pointer(&check->pool, ms_input_pool_free);
  clear_result(&check->result);
  g_free(check);
}

static bool needs_check(MsChecker *self, size_t index) {
  const MsEntry *entry = ms_navigator_entry(self->navigator, index);
  if (!entry || index == 0)
    return false;
  /* Where the check does not apply, that is told only of the pass that is on show. */
  bool applies = entry->about.language == MS_LANGUAGE_MIR &&
                 (entry->stage || ms_navigator_entry(self->navigator, index - 1)->about.language ==
                                      MS_LANGUAGE_MIR);
  return (applies || index == ms_navigator_get_chosen(self->navigator)) &&
         (entry->about.changed || ms_entry_n_findings(entry) > 0) && !find_result(self, index);
}

static void check_next(MsChecker *self) {
  static const MsJobType type = {check_work, check_done, check_free};
  if (self->job || self->other_target || ms_navigator_is_busy(self->navigator))
    return;
  size_t index = ms_navigator_get_chosen(self->navigator);
  for (size_t i = 0; !needs_check(self, index); i++) {
    if (i == ms_navigator_n_entries(self->navigator))
      return;
    index = i;
  }
  MsStage *built_in = ms_navigator_entry(self->navigator, index)->stage;
  Check *check = g_new(Check, 1);
  *check =
      (Check){.timeline = ms_timeline_ref(ms_navigator_get_timeline(self->navigator)),
              .entry = index,
              .pool = ms_input_pool_copy(self->pool),
              .result = {.checked = true, .built_in = built_in ? ms_stage_ref(built_in) : NULL}};
  ms_job_start(&self->job, &type, self, check);
}

static void timeline_changed(MsChecker *self) {
  MsTimeline *now = ms_navigator_get_timeline(self->navigator);
  g_autoptr(MsTimeline) old = self->timeline;
  self->timeline = now ? ms_timeline_ref(now) : NULL;
  if (!now || !old || now->source != old->source || now->function != old->function) {
    ms_job_cancel(&self->job);
    g_array_set_size(self->results, 0);
    self->other_target = false;
    ms_input_pool_free(self->pool);
    self->pool = ms_input_pool_new();
  }
  check_next(self);
}

MsChecker *ms_checker_new(MsNavigator *navigator) {
  MsChecker *self = g_object_new(MS_TYPE_CHECKER, NULL);
  self->navigator = g_object_ref(navigator);
  ms_listen(navigator, "changed", timeline_changed, self);
  return self;
}

static void ms_checker_finalize(GObject *object) {
  MsChecker *self = MS_CHECKER(object);
  ms_job_cancel(&self->job);
  g_array_unref(self->results);
  ms_input_pool_free(self->pool);
  g_clear_pointer(&self->timeline, ms_timeline_unref);
  g_object_unref(self->navigator);
  G_OBJECT_CLASS(ms_checker_parent_class)->finalize(object);
}

static void ms_checker_class_init(MsCheckerClass *klass) {
  G_OBJECT_CLASS(klass)->finalize = ms_checker_finalize;
  changed_signal = ms_signal_new(klass, "changed");
}

static void ms_checker_init(MsChecker *self) {
  self->results = g_array_new(FALSE, TRUE, sizeof(Result));
  g_array_set_clear_func(self->results, clear_result);
  self->pool = ms_input_pool_new();
}
