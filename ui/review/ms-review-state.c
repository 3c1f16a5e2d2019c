#include "review/ms-review-state.h"

#include "model/ms-job.h"
#include "model/ms-signals.h"

enum {
  POLL_MILLISECONDS = 250,
  SAVE_MILLISECONDS = 400, /* After the last edit. */
};

static const char *const setting_names[MS_N_SETTINGS] = {"kinds", "target",   "words",      "group",
                                                         "sort",  "reversed", "hides-seen", "row"};

struct _MsReviewState {
  GObject parent_instance;
  MsReview *review;
  MsDigest *digest;
  GPtrArray *listed;
  const MsDigestRow *chosen;
  char *settings[MS_N_SETTINGS];
  MsReviewMarks *marks;
  bool is_worked_on; /* A review that is only looked through leaves no file. */
  bool is_unsaved;
  bool has_failed; /* The user has been told that saving fails. */
  unsigned poll;
  unsigned save_timer;
  GCancellable *running;
  GCancellable *digesting;
  GCancellable *saving;
};

G_DEFINE_FINAL_TYPE(MsReviewState, ms_review_state, G_TYPE_OBJECT)

/* Saving. */

typedef struct {
  MsReviewMarks *marks;
  char *path;
  GError *error;
} Saving;

/* A later save cancels an earlier one, which under the lock either is done or never starts. */
static void write_marks(void *data, GCancellable *cancellable) {
  static GMutex lock;
  Saving *saving = data;
  g_mutex_lock(&lock);
  if (!g_cancellable_is_cancelled(cancellable))
    ms_review_marks_save(saving->marks, saving->path, &saving->error);
  g_mutex_unlock(&lock);
}

static void report_failure(MsReviewState *self, const GError *error) {
  bool is_news = error && !self->has_failed;
  self->has_failed = error != NULL;
  if (is_news)
    g_signal_emit_by_name(self, "failed", error);
}

static void finish_saving(void *owner, void *data) {
  MsReviewState *self = owner;
  const Saving *saving = data;
  self->is_unsaved = saving->error || self->save_timer;
  report_failure(self, saving->error);
}

static void saving_free(void *data) {
  Saving *saving = data;
  ms_review_marks_free(saving->marks);
  g_clear_error(&saving->error);
  g_free(saving->path);
  g_free(saving);
}

static Saving *new_saving(MsReviewState *self) {
  Saving saving = {ms_review_marks_copy(self->marks), ms_review_marks_path(self->review)};
  return g_memdup2(&saving, sizeof saving);
}

static void save(void *data) {
  static const MsJobType type = {write_marks, finish_saving, saving_free};
  MsReviewState *self = data;
  self->save_timer = 0;
  ms_job_start(&self->saving, &type, self, new_saving(self));
}

static void save_soon(MsReviewState *self) {
  self->is_worked_on = self->is_unsaved = true;
  g_clear_handle_id(&self->save_timer, g_source_remove);
  self->save_timer = g_timeout_add_once(SAVE_MILLISECONDS, save, self);
}

/* Listing. */

const MsChurnGroup *ms_review_state_get_group(MsReviewState *self) {
  const MsChurnGroups *groups = self->digest->groups;
  for (uint32_t i = 0; *self->settings[MS_SETTING_GROUP] && i < groups->n_groups; i++) {
    g_autofree char *key = ms_group_key(&groups->groups[i]);
    if (g_str_equal(key, self->settings[MS_SETTING_GROUP]))
      return &groups->groups[i];
  }
  return NULL;
}

/* The chosen row stays, so that marking it does not pull it from under the pointer. */
static void drop_seen(MsReviewState *self) {
  uint32_t count = 0;
  for (uint32_t i = 0; i < self->listed->len; i++) {
    const MsDigestRow *row = self->listed->pdata[i];
    if (row == self->chosen || !ms_review_marks_get(self->marks, row->row->key).is_seen)
      self->listed->pdata[count++] = (void *)row;
  }
  g_ptr_array_set_size(self->listed, (int)count);
}

static void list_rows(MsReviewState *self) {
  MsReviewOrder order = {.kinds = self->settings[MS_SETTING_KINDS],
                         .target = self->settings[MS_SETTING_TARGET],
                         .words = self->settings[MS_SETTING_WORDS],
                         .group = ms_review_state_get_group(self),
                         .sort = self->settings[MS_SETTING_SORT],
                         .is_reversed = *self->settings[MS_SETTING_REVERSED]};
  g_clear_pointer(&self->listed, g_ptr_array_unref);
  self->listed = ms_review_order_apply(&order, self->digest);
  if (*self->settings[MS_SETTING_HIDES_SEEN])
    drop_seen(self);
}

static bool assign(MsReviewState *self, MsReviewSetting setting, const char *value) {
  if (g_str_equal(self->settings[setting], value))
    return false;
  G_GNUC_UNUSED g_autofree char *old = self->settings[setting];
  self->settings[setting] = g_strdup(value);
  if (self->marks) {
    ms_review_marks_set_setting(self->marks, setting_names[setting], self->settings[setting]);
    if (self->is_worked_on || setting != MS_SETTING_ROW)
      save_soon(self);
  }
  return true;
}

static void choose_row(MsReviewState *self, const MsDigestRow *row) {
  self->chosen = row;
  assign(self, MS_SETTING_ROW, row->row->key);
  if (*self->settings[MS_SETTING_HIDES_SEEN])
    drop_seen(self);
  g_signal_emit_by_name(self, "listed");
  g_signal_emit_by_name(self, "chosen");
}

uint32_t ms_review_state_get_position(MsReviewState *self) {
  unsigned position = UINT32_MAX;
  g_ptr_array_find(self->listed, self->chosen, &position);
  return position;
}

void ms_review_state_choose(MsReviewState *self, uint32_t position) {
  if (position < self->listed->len)
    choose_row(self, self->listed->pdata[position]);
}

void ms_review_state_set(MsReviewState *self, MsReviewSetting setting, const char *value) {
  if (!assign(self, setting, value))
    return;
  list_rows(self);
  g_signal_emit_by_name(self, "listed");
  if (ms_review_state_get_position(self) == UINT32_MAX)
    ms_review_state_choose(self, 0);
}

void ms_review_state_choose_group(MsReviewState *self, const MsChurnGroup *group) {
  g_autofree char *key = group ? ms_group_key(group) : g_strdup("");
  assign(self, MS_SETTING_GROUP, key);
  if (group) {
    assign(self, MS_SETTING_KINDS, "");
    assign(self, MS_SETTING_TARGET, "");
    self->chosen = &self->digest->rows[group->instances->member];
  }
  list_rows(self);
  g_signal_emit_by_name(self, "listed");
  if (self->chosen)
    choose_row(self, self->chosen);
}

void ms_review_state_mark(MsReviewState *self, const char *key, const MsReviewRow *row,
                          MsReviewMark mark) {
  if (!self->marks)
    return;
  ms_review_marks_set(self->marks, key, row, mark);
  save_soon(self);
  g_signal_emit_by_name(self, "marked");
}

/* Running. */

typedef struct {
  MsReview *review;
  bool is_last;
  MsDigest *digest;
  MsReviewMarks *marks;
  GError *error;
} Digesting;

static void make_digest(void *data, GCancellable *cancellable) {
  Digesting *job = data;
  job->digest = ms_review_digest(job->review);
  if (job->is_last)
    job->marks = ms_review_marks_load_for(job->review, NULL, &job->error);
}

static bool has_target(const MsDigest *digest, const char *target) {
  for (uint32_t i = 0; i < digest->n_totals; i++)
    if (g_str_equal(digest->totals[i].cost.target, target))
      return true;
  return false;
}

/* What the user has set meanwhile wins over what was saved. */
static void take_marks(MsReviewState *self, MsReviewMarks *marks) {
  for (MsReviewSetting setting = 0; setting < MS_N_SETTINGS; setting++)
    if (!*self->settings[setting])
      assign(self, setting, ms_review_marks_get_setting(marks, setting_names[setting]));
  if (!has_target(self->digest, self->settings[MS_SETTING_TARGET]))
    assign(self, MS_SETTING_TARGET, "");
  if (!ms_review_order_check(&(MsReviewOrder){.kinds = self->settings[MS_SETTING_KINDS]}, NULL))
    assign(self, MS_SETTING_KINDS, "");
  self->is_worked_on = *ms_review_marks_get_setting(marks, setting_names[MS_SETTING_ROW]);
  self->marks = marks;
}

static const MsDigestRow *find_row(const MsDigest *digest, const char *key) {
  for (uint32_t i = 0; i < digest->n_rows; i++)
    if (g_str_equal(digest->rows[i].row->key, key))
      return &digest->rows[i];
  return NULL;
}

static const MsDigestRow *find_first_to_show(const GPtrArray *listed) {
  for (uint32_t i = 0; i < listed->len; i++)
    if (((const MsDigestRow *)listed->pdata[i])->row->status != MS_REVIEW_FAILED)
      return listed->pdata[i];
  return listed->len > 0 ? listed->pdata[0] : NULL;
}

static void take_digest(void *owner, void *data) {
  MsReviewState *self = owner;
  Digesting *job = data;
  bool had_choice = self->chosen != NULL;
  G_GNUC_UNUSED g_autoptr(MsDigest) old = self->digest;
  self->digest = g_steal_pointer(&job->digest);
  if (job->is_last)
    take_marks(self, g_steal_pointer(&job->marks) ?: ms_review_marks_new());
  self->chosen = find_row(self->digest, self->settings[MS_SETTING_ROW]);
  list_rows(self);
  if (!self->chosen && job->is_last && (self->chosen = find_first_to_show(self->listed)))
    assign(self, MS_SETTING_ROW, self->chosen->row->key);
  g_signal_emit_by_name(self, "digested");
  g_signal_emit_by_name(self, "listed");
  g_signal_emit_by_name(self, "progressed");
  g_signal_emit_by_name(self, "marked");
  if (self->chosen && !had_choice)
    g_signal_emit_by_name(self, "chosen");
  report_failure(self, job->error);
}

static void digesting_free(void *data) {
  Digesting *job = data;
  ms_review_unref(job->review);
  g_clear_pointer(&job->digest, ms_digest_unref);
  g_clear_pointer(&job->marks, ms_review_marks_free);
  g_clear_error(&job->error);
  g_free(job);
}

static void start_digest(MsReviewState *self, bool is_last) {
  static const MsJobType type = {make_digest, take_digest, digesting_free};
  Digesting job = {.review = ms_review_ref(self->review), .is_last = is_last};
  ms_job_start(&self->digesting, &type, self, g_memdup2(&job, sizeof job));
}

static gboolean poll_review(void *data) {
  MsReviewState *self = data;
  if (!self->digesting && ms_review_progress(self->review).n_rows != self->digest->n_rows)
    start_digest(self, false);
  g_signal_emit_by_name(self, "progressed");
  return G_SOURCE_CONTINUE;
}

static void run_review(void *review, GCancellable *cancellable) {
  ms_review_run(review, cancellable);
}

static void finish_review(void *owner, void *review) {
  MsReviewState *self = owner;
  g_clear_handle_id(&self->poll, g_source_remove);
  start_digest(self, true);
}

MsReviewState *ms_review_state_new(MsReview *review) {
  static const MsJobType type = {run_review, finish_review, (GDestroyNotify)ms_review_unref};
  MsReviewState *self = g_object_new(MS_TYPE_REVIEW_STATE, NULL);
  self->review = ms_review_ref(review);
  self->digest = ms_review_digest(review);
  list_rows(self);
  self->poll = g_timeout_add(POLL_MILLISECONDS, poll_review, self);
  ms_job_start(&self->running, &type, self, ms_review_ref(review));
  return self;
}

void ms_review_state_cancel(MsReviewState *self) {
  if (!self->running)
    return;
  ms_job_cancel(&self->running);
  finish_review(self, self->review);
  g_signal_emit_by_name(self, "progressed");
}

void ms_review_state_stop(MsReviewState *self) {
  g_clear_handle_id(&self->poll, g_source_remove);
  g_clear_handle_id(&self->save_timer, g_source_remove);
  ms_job_cancel(&self->running);
  ms_job_cancel(&self->digesting);
  ms_job_cancel(&self->saving);
  if (!self->is_unsaved)
    return;
  Saving *saving = new_saving(self);
  write_marks(saving, NULL);
  if (saving->error && !self->has_failed)
    g_printerr("mirscope: %s\n", saving->error->message);
  saving_free(saving);
  self->is_unsaved = false;
}

MsReview *ms_review_state_get_review(MsReviewState *self) {
  return self->review;
}

bool ms_review_state_is_running(MsReviewState *self) {
  return self->running != NULL;
}

const MsDigest *ms_review_state_get_digest(MsReviewState *self) {
  return self->digest;
}

const GPtrArray *ms_review_state_get_listed(MsReviewState *self) {
  return self->listed;
}

const char *ms_review_state_get(MsReviewState *self, MsReviewSetting setting) {
  return self->settings[setting];
}

const MsDigestRow *ms_review_state_get_chosen(MsReviewState *self) {
  return self->chosen;
}

const MsReviewMarks *ms_review_state_get_marks(MsReviewState *self) {
  return self->marks;
}

static void ms_review_state_finalize(GObject *object) {
  MsReviewState *self = MS_REVIEW_STATE(object);
  ms_review_state_stop(self);
  for (MsReviewSetting setting = 0; setting < MS_N_SETTINGS; setting++)
    g_free(self->settings[setting]);
  g_clear_pointer(&self->marks, ms_review_marks_free);
  g_ptr_array_unref(self->listed);
  ms_digest_unref(self->digest);
  ms_review_unref(self->review);
  G_OBJECT_CLASS(ms_review_state_parent_class)->finalize(object);
}

static void ms_review_state_class_init(MsReviewStateClass *klass) {
  static const char *const names[] = {"progressed", "digested", "listed", "chosen", "marked"};
  G_OBJECT_CLASS(klass)->finalize = ms_review_state_finalize;
  for (size_t i = 0; i < G_N_ELEMENTS(names); i++)
    ms_signal_new(klass, names[i]);
  g_signal_new("failed", MS_TYPE_REVIEW_STATE, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
               1, G_TYPE_POINTER);
}

static void ms_review_state_init(MsReviewState *self) {
  for (MsReviewSetting setting = 0; setting < MS_N_SETTINGS; setting++)
    self->settings[setting] = g_strdup("");
}
