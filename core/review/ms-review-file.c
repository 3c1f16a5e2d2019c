#include "review/ms-review-file.h"

#include "base/ms-error.h"
#include "base/ms-file.h"
#include "diff/ms-listing.h"

#include <glib/gi18n-lib.h>

typedef struct {
  const MsReviewInput *input;
  GCancellable *cancellable;
  GBytes *piped; /* The input, if it is one that can be read only once. Not owned. */
  MsSource *source;
  GError *error;
} Load;

static void load_clear(Load *load) {
  g_clear_pointer(&load->source, ms_source_unref);
  g_clear_error(&load->error);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Load, load_clear)

static void *run_load(void *data) {
  Load *load = data;
  const MsReviewInput *input = load->input;
  const char *name = g_str_equal(input->path, "-") ? "<stdin>" : input->path;
  load->source = load->piped ? ms_source_new(name, load->piped, &input->options, &load->error)
                             : ms_source_open(input->path, &input->options, &load->error);
  if (load->source)
    ms_source_load(load->source, load->cancellable, &load->error);
  return NULL;
}

static MsReviewRow *new_row(const MsFileReview *review, MsReviewStatus status,
                            const char *function) {
  MsReviewRow *row = ms_review_row_new();
  row->status = status;
  row->file = g_filename_display_name(review->head.path);
  row->function = g_strdup(function);
  return row;
}

static MsReviewRow *new_failure(const MsFileReview *review, const char *function,
                                const GError *error) {
  MsReviewRow *row = new_row(review, MS_REVIEW_FAILED, function);
  row->failure = ms_error_format(error);
  return row;
}

static MsReviewRow *new_load_failure(const MsFileReview *review, const Load *base,
                                     const Load *head) {
  const Load *failed = head->error ? head : base;
  MsReviewRow *row = new_failure(review, NULL, failed->error);
  if (review->head.revision.pass)
    return row;
  g_autofree char *message = row->failure;
  g_autofree char *blame = base->error && head->error
                               ? g_strdup(_("Both sides fail."))
                               : g_strdup_printf(_("Only %s fails."), failed->input->label);
  row->failure = g_strjoin("\n", message, blame, NULL);
  return row;
}

/* A built-in pass takes MIR as it stands, or what llc has ahead of its own form of the pass. */
static bool find_pass_input(MsReviewRow *row, GError **error) {
  MsTrack track = row->head.track;
  const MsPass *pass = row->head.revision.pass;
  size_t n_entries = ms_source_n_entries(track.source, track.function);
  if (n_entries > 1 &&
      !ms_source_find_run(track.source, track.function, pass->llc_pass, 0, &n_entries)) {
    g_set_error(error, MS_ERROR, MS_ERROR_USAGE, _("llc does not run %s on this function"),
                pass->llc_pass);
    return false;
  }
  MsStretch stretch = {MAX(n_entries, 1), MAX(n_entries, 1)};
  row->divergence = (MsDivergence){stretch, stretch, g_strdup(pass->name)};
  return true;
}

/* A pass whose dump could not be read would pass for one that changed nothing. */
static bool is_whole(MsTrack track, GError **error) {
  for (size_t i = 0; i < ms_source_n_entries(track.source, track.function); i++) {
    const char *failure = ms_source_entry(track.source, track.function, i).failure;
    if (failure) {
      g_set_error_literal(error, MS_ERROR, MS_ERROR_CHILD, failure);
      return false;
    }
  }
  return true;
}

/* A revision that would crash or hang llc leaves the code alone, and says so in a finding. */
static bool findings_differ(const MsReviewRow *row) {
  g_autoptr(MsStage) base =
      ms_review_row_stage(row, MS_REVIEW_BASE_PASS, MS_RECORD_EDITS_ONLY, NULL);
  g_autoptr(MsStage) head =
      ms_review_row_stage(row, MS_REVIEW_HEAD_PASS, MS_RECORD_EDITS_ONLY, NULL);
  return base && head && base->n_findings != head->n_findings;
}

/* Fills in the row, unless the sides agree. */
static bool examine(const MsFileReview *review, MsReviewRow *row, bool *differs, GError **error) {
  bool is_built_in = row->head.revision.pass;
  if (!is_whole(row->base.track, error) || !is_whole(row->head.track, error) ||
      (is_built_in && !find_pass_input(row, error)))
    return false;
  g_autoptr(MsStage) result =
      ms_review_row_stage(row, MS_REVIEW_AT_END, MS_RECORD_EDITS_ONLY, error);
  *differs = result && (ms_stage_differs(result, review->ignore_flags) ||
                        (is_built_in && findings_differ(row)));
  if (!*differs)
    return result != NULL;

  row->counts = result->counts;
  row->size = ms_stage_change_size(result);
  row->base.n_instrs = ms_function_count_instrs(result->before);
  row->head.n_instrs = ms_function_count_instrs(result->after);
  /* A flag that differs early on is not the cause of code that differs in the end. */
  return is_built_in || ms_divergence_find(row->base.track, row->head.track, row->size > 0,
                                           &row->divergence, error);
}

static void judge(const MsFileReview *review, MsStage *stage, MsReviewSide *side) {
  if (!ms_arch_is_amdgpu(ms_target_arch(stage->after->target)))
    return; /* The check is for that target alone. */
  g_autoptr(MsVerdict) verdict = ms_check(stage, review->cancellable);
  if (verdict) {
    side->verdict = verdict->kind;
    side->reason = g_strdup(verdict->summary);
  }
}

static bool judge_pass(const MsFileReview *review, const MsReviewRow *row, MsReviewView view,
                       MsReviewSide *side, GError **error) {
  g_autoptr(MsStage) stage = ms_review_row_stage(row, view, MS_RECORD_EDITS_ONLY, error);
  if (stage)
    judge(review, stage, side);
  return stage != NULL;
}

/* Each side's pass is held to its own input, since the base may be the one that is wrong. Without
 * an input there is only the base's code to hold the head's to. */
static bool judge_sides(const MsFileReview *review, MsReviewRow *row, GError **error) {
  if (ms_review_row_has_passes(row))
    return judge_pass(review, row, MS_REVIEW_BASE_PASS, &row->base, error) &&
           judge_pass(review, row, MS_REVIEW_HEAD_PASS, &row->head, error);
  g_autoptr(MsStage) stage =
      ms_review_row_stage(row, MS_REVIEW_AT_DIVERGENCE, MS_RECORD_EDITS_ONLY, error);
  if (!stage)
    return false;
  judge(review, stage, &row->head);
  if (row->head.verdict == MS_VERDICT_WRONG && row->divergence.pass) {
    g_free(row->head.reason);
    row->head.verdict = MS_VERDICT_UNDECIDED;
    row->head.reason = g_strdup(_("The runs differ, but so may the two compilers’ calling "
                                  "conventions and choices for undefined values."));
  }
  return true;
}

static MsReviewRow *review_function(const MsFileReview *review, MsTrack base, MsTrack head) {
  const char *name = ms_source_function_name(head.source, head.function);
  g_autoptr(MsReviewRow) row = new_row(review, MS_REVIEW_CHANGED, name);
  g_autoptr(GError) error = NULL;
  bool differs;

  row->base = (MsReviewSide){{ms_source_ref(base.source), base.function}, review->base.revision};
  row->head = (MsReviewSide){{ms_source_ref(head.source), head.function}, review->head.revision};
  if (!examine(review, row, &differs, &error) || (differs && !judge_sides(review, row, &error)))
    return new_failure(review, name, error);
  return differs ? g_steal_pointer(&row) : NULL;
}

static MsReviewRow *review_unpaired(const MsFileReview *review, MsTrack track,
                                    MsReviewStatus status) {
  const char *name = ms_source_function_name(track.source, track.function);
  g_autoptr(GError) error = NULL;
  g_autoptr(MsFunction) function =
      ms_track_read(track, ms_source_n_entries(track.source, track.function), &error);
  if (!function)
    return new_failure(review, name, error);
  MsReviewRow *row = new_row(review, status, name);
  row->size = ms_function_count_instrs(function);
  (status == MS_REVIEW_ADDED ? &row->head : &row->base)->n_instrs = row->size;
  return row;
}

static bool is_wanted(const MsFileReview *review, const char *name) {
  const char *chosen = review->head.options.function;
  return (!chosen || g_str_equal(chosen, name)) && !g_cancellable_is_cancelled(review->cancellable);
}

static void review_functions(const MsFileReview *review, MsSource *base, MsSource *head) {
  size_t other;
  for (size_t i = 0; i < ms_source_n_functions(head); i++) {
    const char *name = ms_source_function_name(head, i);
    if (is_wanted(review, name))
      review->report(review->data,
                     ms_source_find_function(base, name, &other)
                         ? review_function(review, (MsTrack){base, other}, (MsTrack){head, i})
                         : review_unpaired(review, (MsTrack){head, i}, MS_REVIEW_ADDED));
  }
  for (size_t i = 0; i < ms_source_n_functions(base); i++) {
    const char *name = ms_source_function_name(base, i);
    if (is_wanted(review, name) && !ms_source_find_function(head, name, &other))
      review->report(review->data, review_unpaired(review, (MsTrack){base, i}, MS_REVIEW_REMOVED));
  }
}

/* Two llc programs each read the input, and a pipe has it only for the first. */
static bool sides_share_pipe(const MsFileReview *review) {
  const char *path = review->head.path;
  return !review->head.revision.pass && g_str_equal(review->base.path, path) &&
         (g_str_equal(path, "-") ||
          (g_file_test(path, G_FILE_TEST_EXISTS) && !g_file_test(path, G_FILE_TEST_IS_REGULAR)));
}

static void report_notices(const MsFileReview *review, const MsSource *base, const MsSource *head) {
  g_autofree char *of_base = base ? ms_notices_format(ms_source_notices(base)) : NULL;
  g_autofree char *of_head = head ? ms_notices_format(ms_source_notices(head)) : NULL;
  if (of_base && g_strcmp0(of_base, of_head) != 0)
    review->notice(review->data, of_base);
  if (of_head)
    review->notice(review->data, of_head);
}

void ms_review_file(const MsFileReview *review) {
  g_autoptr(GError) error = NULL;
  g_autoptr(GBytes) piped =
      sides_share_pipe(review) ? ms_file_read(review->head.path, &error) : NULL;
  if (error) {
    review->report(review->data, new_failure(review, NULL, error));
    return;
  }
  g_auto(Load) base = {&review->base, review->cancellable, piped};
  g_auto(Load) head = {&review->head, review->cancellable, piped};
  bool is_shared = review->head.revision.pass;
  GThread *thread =
      review->load_together && !is_shared ? g_thread_new("review", run_load, &base) : NULL;

  run_load(&head);
  if (thread)
    g_thread_join(thread);
  else if (!is_shared)
    run_load(&base);

  if (g_cancellable_is_cancelled(review->cancellable))
    return;
  report_notices(review, base.source, head.source);
  if (base.error || head.error)
    review->report(review->data, new_load_failure(review, &base, &head));
  else
    review_functions(review, is_shared ? head.source : base.source, head.source);
}
