#include "review/ms-review.h"

#include "base/ms-error.h"
#include "base/ms-path.h"
#include "llc/ms-llc-find.h"
#include "review/ms-review-file.h"

#include <glib/gi18n-lib.h>
#include <string.h>

struct MsReview {
  MsArena *arena;
  MsReviewRequest request;
  unsigned file_depth; /* How many components tell the files apart. */
  MsFileReview model;  /* Each file's review is this, with its path. */
  GMutex lock;         /* Guards the rest. */
  MsReviewProgress progress;
  GPtrArray *rows;
  GString *notices;
};

MsReviewRequest ms_review_request_copy(MsArena *arena, const MsReviewRequest *request) {
  const MsTargetSpec *target = &request->target;
  return (MsReviewRequest){.base = ms_arena_strdup(arena, request->base),
                           .head = ms_arena_strdup(arena, request->head),
                           .files = ms_arena_strdupv(arena, request->files),
                           .llc_args = ms_arena_strdupv(arena, request->llc_args),
                           .base_args = ms_arena_strdupv(arena, request->base_args),
                           .head_args = ms_arena_strdupv(arena, request->head_args),
                           .llc = ms_arena_strdup(arena, request->llc),
                           .function = ms_arena_strdup(arena, request->function),
                           .target = {ms_arena_strdup(arena, target->triple),
                                      ms_arena_strdup(arena, target->cpu),
                                      ms_arena_strdup(arena, target->features)},
                           .ignore_flags = request->ignore_flags,
                           .silence_seconds = request->silence_seconds,
                           .on_slow = request->on_slow};
}

static bool names_pass(const char *side) {
  size_t length = strcspn(side, "@");
  for (size_t i = 0; ms_pass_nth(i); i++)
    if (strlen(ms_pass_nth(i)->name) == length && strncmp(ms_pass_nth(i)->name, side, length) == 0)
      return true;
  return false;
}

/* The two may be one llc with different options. */
static const char *label_side(MsArena *arena, const char *side, const char *other,
                              const char *const *own_args) {
  unsigned depth = g_str_equal(side, other)
                       ? 1
                       : ms_paths_distinct_depth((const char *const[]){side, other, NULL});
  g_autofree char *label = g_filename_display_name(ms_path_tail(side, depth));
  g_autofree char *words = g_strjoinv(" ", (char **)own_args);
  return ms_arena_printf(arena, "%s%s%s", label, *words ? " " : "", words);
}

static const char *const *join_words(MsArena *arena, const char *const *first,
                                     const char *const *second) {
  g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
  g_strv_builder_addv(builder, (const char **)first);
  g_strv_builder_addv(builder, (const char **)second);
  g_auto(GStrv) words = g_strv_builder_end(builder);
  return ms_arena_strdupv(arena, (const char *const *)words);
}

static bool resolve_side(MsReview *review, bool is_head, GError **error) {
  const MsReviewRequest *request = &review->request;
  const char *side = is_head ? request->head : request->base;
  const char *const *own_args = is_head ? request->head_args : request->base_args;
  MsReviewInput *input = is_head ? &review->model.head : &review->model.base;
  *input = (MsReviewInput){
      .label = label_side(review->arena, side, is_head ? request->base : request->head, own_args),
      .options = {.target = request->target,
                  .function = request->function,
                  .llc = request->llc,
                  .llc_args = join_words(review->arena, request->llc_args, own_args),
                  .silence_seconds = request->silence_seconds ? request->silence_seconds
                                                              : MS_LLC_UNATTENDED_SECONDS,
                  .on_slow = request->on_slow}};
  if (!request->files[0]) {
    input->path = side;
    return true;
  }
  if (names_pass(side) && own_args[0])
    return ms_fail(error, MS_ERROR_USAGE, _("%s is a built-in pass, and takes no options of llc"),
                   side);
  if (names_pass(side)) {
    if (!ms_pass_choice_parse(side, &input->revision, error))
      return false;
    input->label = input->revision.revision->name;
    return true;
  }
  g_autoptr(MsLlc) llc = ms_llc_find(side, error);
  if (llc) {
    input->options.llc = ms_arena_strdup(review->arena, llc->path);
    input->options.run_llc = true;
  }
  return llc != NULL;
}

static void take_row(void *data, MsReviewRow *row) {
  MsReview *review = data;
  g_mutex_lock(&review->lock);
  review->progress.n_functions += !row || row->function;
  if (row) {
    review->progress.n_rows++;
    review->progress.n_failures += row->status == MS_REVIEW_FAILED;
    g_ptr_array_add(review->rows, row);
  }
  g_mutex_unlock(&review->lock);
}

static void take_notices(void *data, const char *lines) {
  MsReview *review = data;
  g_mutex_lock(&review->lock);
  g_string_append(review->notices, lines);
  g_mutex_unlock(&review->lock);
}

MsReview *ms_review_new(const MsReviewRequest *request, GError **error) {
  g_autoptr(MsReview) review = g_atomic_rc_box_new0(MsReview);
  MsFileReview *model = &review->model;

  g_mutex_init(&review->lock);
  review->arena = ms_arena_new();
  review->request = ms_review_request_copy(review->arena, request);
  review->file_depth = ms_paths_distinct_depth(review->request.files);
  review->rows = g_ptr_array_new_with_free_func((GDestroyNotify)ms_review_row_unref);
  review->notices = g_string_new(NULL);
  review->progress.n_files = MAX(g_strv_length((char **)review->request.files), 1);
  *model = (MsFileReview){.ignore_flags = request->ignore_flags,
                          .load_together = review->progress.n_files < g_get_num_processors(),
                          .report = take_row,
                          .notice = take_notices,
                          .data = review};
  if (!resolve_side(review, false, error) || !resolve_side(review, true, error))
    return NULL;
  if (model->base.revision.pass != model->head.revision.pass) {
    g_set_error(error, MS_ERROR, MS_ERROR_USAGE,
                _("%s and %s cannot be compared: give two llc programs, or two revisions of one "
                  "pass"),
                request->base, request->head);
    return NULL;
  }
  return g_steal_pointer(&review);
}

MsReview *ms_review_ref(MsReview *review) {
  return g_atomic_rc_box_acquire(review);
}

static void review_clear(void *data) {
  MsReview *review = data;
  g_ptr_array_unref(review->rows);
  g_string_free(review->notices, true);
  g_mutex_clear(&review->lock);
  ms_arena_unref(review->arena);
}

void ms_review_unref(MsReview *review) {
  g_atomic_rc_box_release_full(review, review_clear);
}

/* `task` points at an element of the request's files, which is NULL where the sides are files. */
static void run_task(void *task, void *data) {
  MsReview *review = data;
  const char *path = *(const char **)task;
  MsFileReview file = review->model;
  if (g_cancellable_is_cancelled(file.cancellable))
    return;
  if (path)
    file.base.path = file.head.path = path;
  ms_review_file(&file);
  g_mutex_lock(&review->lock);
  review->progress.n_files_done += !g_cancellable_is_cancelled(file.cancellable);
  g_mutex_unlock(&review->lock);
}

void ms_review_run(MsReview *review, GCancellable *cancellable) {
  GThreadPool *pool = g_thread_pool_new(run_task, review, (int)g_get_num_processors(), false, NULL);
  review->model.cancellable = cancellable;
  for (uint32_t i = 0; i < review->progress.n_files; i++)
    g_thread_pool_push(pool, (void *)&review->request.files[i], NULL);
  g_thread_pool_free(pool, false, true);
}

const MsReviewRequest *ms_review_request(const MsReview *review) {
  return &review->request;
}

const char *ms_review_label(const MsReview *review, bool of_head) {
  return of_head ? review->model.head.label : review->model.base.label;
}

MsView ms_review_view(const MsReview *review, MsStage *stage, MsStage *compared) {
  return (MsView){.primary = {.stage = stage, .heading = ms_review_label(review, false)},
                  .compared = {.stage = compared, .heading = ms_review_label(review, true)},
                  .mode = MS_VIEW_SIDE_BY_SIDE,
                  .last_step = MS_NO_STEP};
}

const char *ms_review_file_label(const MsReview *review, const MsReviewRow *row) {
  return g_path_is_absolute(row->file) ? ms_path_tail(row->file, review->file_depth) : row->file;
}

MsReviewProgress ms_review_progress(MsReview *review) {
  g_mutex_lock(&review->lock);
  MsReviewProgress progress = review->progress;
  g_mutex_unlock(&review->lock);
  return progress;
}

static int compare_rows(const void *a, const void *b) {
  return ms_review_row_compare(*(MsReviewRow *const *)a, *(MsReviewRow *const *)b);
}

GPtrArray *ms_review_rows(MsReview *review) {
  GPtrArray *rows = g_ptr_array_new_with_free_func((GDestroyNotify)ms_review_row_unref);
  g_mutex_lock(&review->lock);
  for (uint32_t i = 0; i < review->rows->len; i++)
    g_ptr_array_add(rows, ms_review_row_ref(review->rows->pdata[i]));
  g_mutex_unlock(&review->lock);
  g_ptr_array_sort(rows, compare_rows);
  return rows;
}

char *ms_review_notices(MsReview *review) {
  G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&review->lock);
  return g_strdup(review->notices->str);
}

char *ms_review_summary(MsReview *review) {
  MsReviewProgress progress = ms_review_progress(review);
  g_autofree char *changes =
      g_strdup_printf(g_dngettext(GETTEXT_PACKAGE, "Differences in %u of %u function.",
                                  "Differences in %u of %u functions.", progress.n_functions),
                      progress.n_rows - progress.n_failures, progress.n_functions);
  g_autofree char *failures = g_strdup_printf(
      g_dngettext(GETTEXT_PACKAGE, "%u failure.", "%u failures.", progress.n_failures),
      progress.n_failures);
  return g_strjoin(" ", changes, progress.n_failures ? failures : NULL, NULL);
}
