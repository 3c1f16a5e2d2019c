#include "review/ms-review.h"

#include "base/ms-error.h"
#include "base/ms-file.h"
#include "base/ms-path.h"
#include "llc/ms-llc-find.h"
#include "patch/ms-checkout.h"
#include "review/ms-review-patch.h"

#include <glib/gi18n-lib.h>
#include <math.h>
#include <string.h>
#include <unistd.h>

struct MsReview {
  MsArena *arena;
  MsReviewRequest request;
  unsigned file_depth; /* How many components tell the files apart. */
  MsFileReview model;  /* Each file's review is this, with its path. */
  const char *title;
  const char *key;
  GMutex lock; /* Guards the rest. */
  MsReviewProgress progress;
  GPtrArray *rows;
  GHashTable *changed; /* A string for each file and function that has a row. */
  MsDigest *digest;    /* NULL while rows may have come since it was made. */
  GString *notices;
};

MsReviewRequest ms_review_request_copy(MsArena *arena, const MsReviewRequest *request) {
  const MsTargetSpec *target = &request->target;
  if (request->patch_text)
    ms_arena_own(arena, g_bytes_ref(request->patch_text), (GDestroyNotify)g_bytes_unref);
  return (MsReviewRequest){
      .patch = ms_arena_strdup(arena, request->patch),
      .patch_text = request->patch_text,
      .git_range = ms_arena_strdup(arena, request->git_range),
      .repository = ms_arena_strdup(arena, request->repository),
      .usual_repository = ms_arena_strdup(arena, request->usual_repository),
      .ignore_checks = request->ignore_checks,
      .base = ms_arena_strdup(arena, request->base),
      .head = ms_arena_strdup(arena, request->head),
      .files = ms_arena_strdupv(arena, request->files),
      .llc_args = ms_arena_strdupv(arena, request->llc_args),
      .base_args = ms_arena_strdupv(arena, request->base_args),
      .head_args = ms_arena_strdupv(arena, request->head_args),
      .llc = ms_arena_strdup(arena, request->llc),
      .clang = ms_arena_strdup(arena, request->clang),
      .clang_args = request->clang_args ? ms_arena_strdupv(arena, request->clang_args) : NULL,
      .compile_commands = ms_arena_strdup(arena, request->compile_commands),
      .function = ms_arena_strdup(arena, request->function),
      .target = {ms_arena_strdup(arena, target->triple), ms_arena_strdup(arena, target->cpu),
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
      .label =
          side ? label_side(review->arena, side, is_head ? request->base : request->head, own_args)
          : is_head ? _("After")
                    : _("Before"),
      .options = {.target = request->target,
                  .function = request->function,
                  .llc = request->llc,
                  .clang = request->clang,
                  .clang_args = request->clang_args,
                  .compile_commands = request->compile_commands,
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
  review->progress.n_rows++;
  review->progress.n_failures += row->status == MS_REVIEW_FAILED;
  if (row->function && row->status != MS_REVIEW_FAILED)
    g_hash_table_add(review->changed, g_strconcat(row->file, "\n", row->function, NULL));
  g_ptr_array_add(review->rows, row);
  g_clear_pointer(&review->digest, ms_digest_unref);
  g_mutex_unlock(&review->lock);
}

static void count_functions(void *data, uint32_t count) {
  MsReview *review = data;
  g_mutex_lock(&review->lock);
  review->progress.n_functions += count;
  g_mutex_unlock(&review->lock);
}

static void take_notices(void *data, const char *lines) {
  MsReview *review = data;
  g_mutex_lock(&review->lock);
  g_string_append(review->notices, lines);
  g_mutex_unlock(&review->lock);
}

static const char *make_title(const MsReview *review) {
  const MsReviewRequest *request = &review->request;
  g_autofree char *title =
      request->git_range ? g_utf8_make_valid(request->git_range, -1)
      : request->patch
          ? g_filename_display_basename(g_str_equal(request->patch, "-") ? _("Standard Input")
                                                                         : request->patch)
          : g_strdup_printf("%s → %s", review->model.base.label, review->model.head.label);
  return ms_arena_strdup(review->arena, title);
}

static void mix_path(GChecksum *sum, const char *path) {
  g_autofree char *absolute = path ? g_canonicalize_filename(path, NULL) : g_strdup("");
  g_checksum_update(sum, (const guchar *)absolute, (gssize)strlen(absolute) + 1);
}

static const char *make_key(const MsReview *review) {
  const MsReviewRequest *request = &review->request;
  g_autoptr(GChecksum) sum = g_checksum_new(G_CHECKSUM_SHA256);
  g_autofree char *top =
      request->git_range ? ms_checkout_find_top(request->repository ?: ".") : NULL;
  g_checksum_update(sum, (const guchar *)review->title, -1);
  mix_path(sum, top);
  mix_path(sum, request->patch_text ? NULL : request->patch);
  if (request->patch_text)
    g_checksum_update(sum, g_bytes_get_data(request->patch_text, NULL),
                      (gssize)g_bytes_get_size(request->patch_text));
  mix_path(sum, review->model.base.path);
  mix_path(sum, review->model.head.path);
  for (const char *const *file = request->files; *file; file++)
    mix_path(sum, *file);
  return ms_arena_strndup(review->arena, g_checksum_get_string(sum), MS_REVIEW_KEY_LENGTH);
}

MsReview *ms_review_new(const MsReviewRequest *request, GError **error) {
  g_autoptr(MsReview) review = g_atomic_rc_box_new0(MsReview);
  MsFileReview *model = &review->model;

  g_mutex_init(&review->lock);
  review->arena = ms_arena_new();
  review->request = ms_review_request_copy(review->arena, request);
  review->file_depth = ms_paths_distinct_depth(review->request.files);
  review->rows = g_ptr_array_new_with_free_func((GDestroyNotify)ms_review_row_unref);
  review->changed = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  review->notices = g_string_new(NULL);
  review->progress.n_files = MAX(g_strv_length((char **)review->request.files), 1);
  *model = (MsFileReview){.ignore_flags = request->ignore_flags,
                          .load_together = review->progress.n_files < g_get_num_processors(),
                          .report = take_row,
                          .count = count_functions,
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
  review->title = make_title(review);
  review->key = make_key(review);
  return g_steal_pointer(&review);
}

MsReview *ms_review_ref(MsReview *review) {
  return g_atomic_rc_box_acquire(review);
}

static void review_clear(void *data) {
  MsReview *review = data;
  g_ptr_array_unref(review->rows);
  g_hash_table_unref(review->changed);
  g_clear_pointer(&review->digest, ms_digest_unref);
  g_string_free(review->notices, true);
  g_mutex_clear(&review->lock);
  ms_arena_unref(review->arena);
}

void ms_review_unref(MsReview *review) {
  g_atomic_rc_box_release_full(review, review_clear);
}

/* What the tasks of one run share. */
typedef struct {
  MsReview *review;
  MsPatch *patch; /* NULL unless that is what is reviewed. */
  bool of_folders;
  bool of_tests;
} Run;

/* `task` is the number of a file, from 1. */
static void run_task(void *task, void *data) {
  const Run *run = data;
  MsReview *review = run->review;
  uint32_t index = GPOINTER_TO_UINT(task) - 1;
  MsFileReview file = review->model;
  if (g_cancellable_is_cancelled(file.cancellable))
    return;
  if (review->request.files[0])
    file.base.path = file.head.path = review->request.files[index];
  const MsFileChange *change = run->patch ? ms_patch_file(run->patch, index) : NULL;
  if (change)
    ms_review_patched_file(&file, change, run->of_tests || ms_path_may_be_test(change->path),
                           run->of_folders);
  else
    ms_review_file(&file);
  g_mutex_lock(&review->lock);
  review->progress.n_files_done += !g_cancellable_is_cancelled(file.cancellable);
  g_mutex_unlock(&review->lock);
}

static MsPatch *read_diff(const MsReviewRequest *request, GCancellable *cancellable,
                          GError **error) {
  g_autoptr(GBytes) text =
      request->patch_text ? g_bytes_ref(request->patch_text) : ms_file_read(request->patch, error);
  g_autofree char *folder = g_path_get_dirname(request->patch);
  g_autofree char *here = ms_checkout_find_top(".");
  g_autofree char *there = ms_checkout_find_top(folder);
  const char *const named[] = {request->repository, NULL};
  const char *const candidates[] = {here, there, request->usual_repository};
  const char *nearby[G_N_ELEMENTS(candidates) + 1] = {0};
  for (size_t i = 0, count = 0; i < G_N_ELEMENTS(candidates); i++)
    if (candidates[i] && !g_strv_contains(nearby, candidates[i]) &&
        access(candidates[i], R_OK) == 0)
      nearby[count++] = candidates[i];
  const char *name = g_str_equal(request->patch, "-") ? "<stdin>" : request->patch;
  return text ? ms_patch_from_text(name, text, request->repository ? named : nearby, cancellable,
                                   error)
              : NULL;
}

/* Leaves `run` without a patch if the sides are compared as they are. */
static void find_patch(Run *run, GBytes *piped[2], GCancellable *cancellable, GError **error) {
  const MsReviewRequest *request = &run->review->request;
  bool of_two = request->base && !request->files[0];
  run->of_folders = of_two && g_file_test(request->base, G_FILE_TEST_IS_DIR) &&
                    g_file_test(request->head, G_FILE_TEST_IS_DIR);
  run->of_tests = of_two && !run->of_folders && !request->ignore_checks && !request->llc_args[0] &&
                  !request->base_args[0] && !request->head_args[0] &&
                  !g_str_equal(request->base, request->head);
  if (request->git_range)
    run->patch =
        ms_patch_from_git(request->repository ?: ".", request->git_range, cancellable, error);
  else if (request->patch)
    run->patch = read_diff(request, cancellable, error);
  else if (run->of_folders)
    run->patch = ms_patch_from_folders(request->base, request->head, cancellable, error);
  else if (run->of_tests)
    run->patch = ms_patch_from_tests(request->base, request->head, piped, error);
}

static void take_patch(MsReview *review, const MsPatch *patch) {
  g_autofree char *notices = ms_notices_format(patch->notices);
  take_notices(review, notices);
  review->model.load_together = false;
  g_mutex_lock(&review->lock);
  review->progress.n_files = patch->files->len;
  review->progress.n_lines = patch->n_lines;
  review->progress.is_patch = true;
  g_mutex_unlock(&review->lock);
}

static void take_failure(MsReview *review, const GError *error) {
  MsReviewRow *row = ms_review_row_new(MS_REVIEW_FAILED, review->title, NULL);
  row->failure = ms_error_format(error);
  ms_review_row_seal(row, row->failure);
  take_row(review, row);
  g_mutex_lock(&review->lock);
  review->progress.n_files_done = review->progress.n_files;
  g_mutex_unlock(&review->lock);
}

void ms_review_run(MsReview *review, GCancellable *cancellable) {
  g_autoptr(GError) error = NULL;
  GBytes *piped[2] = {0};
  Run run = {.review = review};
  find_patch(&run, piped, cancellable, &error);
  g_autoptr(MsPatch) patch = run.patch;
  g_autoptr(GBytes) base = review->model.base.bytes = piped[0];
  g_autoptr(GBytes) head = review->model.head.bytes = piped[1];
  review->model.cancellable = cancellable;
  if (patch)
    take_patch(review, patch);
  if (error && !g_cancellable_is_cancelled(cancellable))
    take_failure(review, error);
  GThreadPool *pool = g_thread_pool_new(run_task, &run, (int)g_get_num_processors(), false, NULL);
  for (uint32_t i = 0; !error && i < review->progress.n_files; i++)
    g_thread_pool_push(pool, GUINT_TO_POINTER(i + 1), NULL);
  g_thread_pool_free(pool, false, true);
  ms_digest_unref(ms_review_digest(review));
}

const char *ms_review_title(const MsReview *review) {
  return review->title;
}

const char *ms_review_key(const MsReview *review) {
  return review->key;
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

MsDigest *ms_review_digest(MsReview *review) {
  g_mutex_lock(&review->lock);
  MsDigest *digest = review->digest ? ms_digest_ref(review->digest) : NULL;
  g_autoptr(GPtrArray) rows = g_ptr_array_new();
  if (!digest)
    g_ptr_array_extend(rows, review->rows, NULL, NULL);
  g_mutex_unlock(&review->lock);
  if (digest)
    return digest;
  g_ptr_array_sort(rows, compare_rows);
  digest = ms_digest_new(rows);
  g_mutex_lock(&review->lock);
  if (!review->digest && review->rows->len == rows->len)
    review->digest = ms_digest_ref(digest);
  g_mutex_unlock(&review->lock);
  return digest;
}

char *ms_review_notices(MsReview *review) {
  G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&review->lock);
  return g_strdup(review->notices->str);
}

static uint32_t count_changed(MsReview *review) {
  G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&review->lock);
  return g_hash_table_size(review->changed);
}

char *ms_review_summary(MsReview *review) {
  MsReviewProgress progress = ms_review_progress(review);
  uint32_t n_changed = count_changed(review);
  progress.n_functions = MAX(progress.n_functions, n_changed);
  g_autofree char *changes =
      g_strdup_printf(g_dngettext(GETTEXT_PACKAGE, "Differences in %u of %u function.",
                                  "Differences in %u of %u functions.", progress.n_functions),
                      n_changed, progress.n_functions);
  g_autofree char *failures = g_strdup_printf(
      g_dngettext(GETTEXT_PACKAGE, "%u failure.", "%u failures.", progress.n_failures),
      progress.n_failures);
  return g_strjoin(" ", changes, progress.n_failures ? failures : NULL, NULL);
}

char *ms_review_outcome(MsReview *review, const MsDigest *digest) {
  MsReviewProgress progress = ms_review_progress(review);
  GString *text = g_string_new(NULL);
  g_autofree char *kinds = ms_digest_describe_kinds(digest);
  g_autofree char *balances = ms_describe_balances(digest->n_balances);
  uint32_t n_rows = 0;
  for (size_t i = 0; i < MS_N_CHURN_KINDS; i++)
    n_rows += digest->n_kinds[i];
  if (progress.is_patch && n_rows > count_changed(review))
    g_string_append_printf(text,
                           g_dngettext(GETTEXT_PACKAGE, "Their checks make %u row.\n",
                                       "Their checks make %u rows.\n", n_rows),
                           n_rows);
  if (*kinds)
    g_string_append_printf(text, _("By kind: %s."), kinds);
  if (*balances)
    g_string_append_printf(g_string_append(text, "\n"), _("By cost: %s."), balances);
  uint32_t n_left = MIN(digest->n_to_read, progress.n_lines);
  if (*kinds && progress.n_lines > 0 && !review->request.function)
    g_string_append_printf(
        g_string_append(text, "\n"),
        g_dngettext(GETTEXT_PACKAGE, "Left to read: %u of %u changed line (%u%%).",
                    "Left to read: %u of %u changed lines (%u%%).", progress.n_lines),
        n_left, progress.n_lines,
        MAX((uint32_t)lround(100.0 * n_left / progress.n_lines), n_left > 0));
  return g_string_free(text, false);
}
