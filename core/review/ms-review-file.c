#include "review/ms-review-file.h"

#include "base/ms-error.h"
#include "base/ms-file.h"
#include "diff/ms-text-diff.h"
#include "mir/ms-printer.h"
#include "source/costs/ms-costs.h"

#include <glib/gi18n-lib.h>

typedef struct {
  const MsReviewInput *input;
  GCancellable *cancellable;
  GBytes *piped; /* The input, if it is one that can be read only once. Not owned. */
  MsSource *source;
  GError *error;
  MsCosts *costs; /* NULL until they are needed, and if llc gives none. */
  bool was_asked;
} Load;

static void load_clear(Load *load) {
  g_clear_pointer(&load->source, ms_source_unref);
  g_clear_pointer(&load->costs, ms_costs_unref);
  g_clear_error(&load->error);
}

static void *run_load(void *data) {
  Load *load = data;
  const MsReviewInput *input = load->input;
  const char *name = g_str_equal(input->path, "-") ? "<stdin>" : input->path;
  load->source = load->piped ? ms_source_new(name, load->piped, &input->options, &load->error)
                             : ms_source_open_side(input->path, &input->options, &load->error);
  if (load->source)
    ms_source_load(load->source, load->cancellable, &load->error);
  return NULL;
}

static MsReviewRow *new_row(const MsFileReview *review, MsReviewStatus status,
                            const char *function) {
  bool is_deleted = g_str_equal(review->head.path, "/dev/null");
  g_autofree char *file =
      g_filename_display_name(is_deleted ? review->base.path : review->head.path);
  return ms_review_row_new(status, file, function);
}

static MsReviewRow *new_failure(const MsFileReview *review, const char *function,
                                const GError *error) {
  MsReviewRow *row = new_row(review, MS_REVIEW_FAILED, function);
  row->failure = ms_error_format(error);
  ms_review_row_seal(row, row->failure);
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

/* A pass whose dump could not be read would pass for one that changed nothing, and a built-in pass
 * that llc does not run for one that agrees with itself. */
static bool is_whole(const MsTimeline *timeline, GError **error) {
  const char *failure = NULL;
  for (size_t i = 0; i < timeline->n_entries && !failure; i++)
    failure = timeline->entries[i].about.failure;
  const MsPass *pass = timeline->entries[timeline->last].choice.pass;
  if (failure)
    g_set_error_literal(error, MS_ERROR, MS_ERROR_CHILD, failure);
  else if (timeline->error)
    g_propagate_error(error, g_error_copy(timeline->error));
  else if (pass && timeline->n_source_entries > 1 && !timeline->stands_in)
    g_set_error(error, MS_ERROR, MS_ERROR_USAGE, _("llc does not run %s on this function"),
                pass->llc_pass);
  else
    return true;
  return false;
}

/* What llc says of its own result is surer than a count, which does not know a callee's needs. */
static MsResources count_resources(Load *load, const MsFunction *function) {
  if (!load->was_asked && !load->input->revision.pass && load->source &&
      ms_source_has_costs(load->source))
    load->costs = ms_costs_new(load->source, load->cancellable, NULL);
  load->was_asked = true;
  MsResources resources;
  size_t index;
  return load->costs && ms_costs_find_function(load->costs, function->name, &index) &&
                 ms_costs_get(load->costs, index, &resources, NULL)
             ? resources
             : ms_resources_count(function);
}

/* `function` may be NULL. */
static void put_rows(GString *out, const char *sign, const MsFunction *function) {
  for (uint32_t b = 0; function && b < function->n_blocks; b++) {
    g_string_append_printf(out, "%s%s\n", sign, function->blocks[b]->label);
    for (uint32_t i = 0; i < function->blocks[b]->n_instrs; i++) {
      ms_print_instr(out, function->blocks[b]->instrs[i], NULL);
      g_string_append_c(out, '\n');
    }
  }
}

static void put_objects(GString *out, MsObjects objects) {
  for (uint32_t i = 0; i < objects.count; i++) {
    g_autofree char *text = ms_object_to_string(&objects.items[i]);
    g_string_append_printf(out, "%s\n", text);
  }
}

static void weigh(MsReviewRow *row, Load *sides, const MsFunction *base, const MsFunction *head) {
  MsResources of_base = base ? count_resources(&sides[0], base) : ms_resources_unknown();
  MsResources of_head = head ? count_resources(&sides[1], head) : ms_resources_unknown();
  ms_review_row_add_cost(row, ms_target_label((head ?: base)->target), &of_base, &of_head);
}

static void seal(MsReviewRow *row, const MsFunction *base, const MsFunction *head) {
  g_autoptr(GString) code = g_string_new(NULL);
  put_rows(code, "-", base);
  put_rows(code, "+", head);
  if (base && head && !ms_objects_equal(base->objects, head->objects)) {
    put_objects(code, base->objects);
    put_objects(code, head->objects);
  }
  for (MsFigure figure = 0; row->kind == MS_CHURN_SAME && figure < MS_N_FIGURES; figure++)
    g_string_append_printf(code, " %" G_GINT64_FORMAT, ms_cost_delta(row->costs, figure));
  ms_review_row_seal(row, code->str);
}

/* A kernel with the same code may need more LDS, or have a callee that needs more registers. */
static bool costs_otherwise(Load *sides, MsReviewRow *row, const MsStage *result) {
  if (!ms_arch_is_amdgpu(ms_target_arch(result->after->target)) || !sides[0].source ||
      !ms_source_has_costs(sides[0].source) || !ms_source_has_costs(sides[1].source))
    return false;
  row->kind = MS_CHURN_SAME;
  row->base.n_instrs = row->head.n_instrs = ms_function_count_instrs(result->after);
  weigh(row, sides, result->before, result->after);
  if (row->balance >= MS_BALANCE_EVEN)
    return false;
  seal(row, result->before, result->after);
  return true;
}

/* Fills in the row, unless the sides agree. */
static bool examine(const MsFileReview *review, Load *sides, MsReviewRow *row, bool *differs,
                    GError **error) {
  const MsTimeline *base = row->base.timeline;
  const MsTimeline *head = row->head.timeline;
  if (!is_whole(base, error) || !is_whole(head, error))
    return false;
  const MsEntry *built_in = review->head.revision.pass ? &head->entries[head->last] : NULL;
  MsComparison at_end = ms_review_row_change(row, MS_REVIEW_AT_END);
  g_autoptr(MsStage) result = ms_comparison_stage(&at_end, MS_DETAIL_EDITS, error);
  /* A revision that would crash or hang llc leaves the code alone, and says so in a finding. */
  *differs =
      result &&
      (ms_stage_differs(result, review->ignore_flags) ||
       (built_in && built_in->stage->n_findings != base->entries[base->last].stage->n_findings));
  if (!result)
    return false;
  if (!*differs && (!review->lists_churn || ms_function_equal(result->before, result->after))) {
    *differs = costs_otherwise(sides, row, result);
    return true;
  }

  g_autoptr(MsFunction) last = ms_timeline_read(head, head->n_entries - 1, error);
  if (!last)
    return false;
  ms_review_row_classify(row, result->before, last);
  *differs |= row->kind != MS_CHURN_SAME && !(review->ignore_flags && row->kind == MS_CHURN_FLAGS);
  weigh(row, sides, result->before, last);
  seal(row, result->before, last);
  row->counts = result->counts;
  row->size = ms_counts_size(result->counts, true);
  row->base.n_instrs = ms_function_count_instrs(result->before);
  row->head.n_instrs = ms_function_count_instrs(result->after);
  if (built_in) {
    MsStretch own = {.start = head->last, .end = head->n_entries};
    row->divergence =
        (MsDivergence){.base = own, .head = own, .pass = g_strdup(built_in->about.pass)};
  }
  /* A flag that differs early on is not the cause of code that differs in the end. */
  return built_in || !(ms_source_has_passes(base->source) || ms_source_has_passes(head->source)) ||
         ms_divergence_find(base, head, row->size > 0, &row->divergence, error);
}

static void take_verdict(MsReviewSide *side, const MsVerdict *verdict) {
  g_free(side->reason);
  side->verdict = verdict->kind;
  side->reason = g_strdup(verdict->summary);
}

static bool judge(const MsFileReview *review, MsReviewRow *row, MsReviewChange change,
                  GError **error) {
  MsComparison comparison = ms_review_row_change(row, change);
  g_autoptr(MsVerdict) verdict = ms_comparison_check(&comparison, review->cancellable, error);
  if (verdict)
    take_verdict(change == MS_REVIEW_BASE_PASS ? &row->base : &row->head, verdict);
  return !*error;
}

/* This reaches instruction selection, and the passes after the one where the sides part. */
static bool judge_results(const MsFileReview *review, MsReviewRow *row, GError **error) {
  MsComparison results = ms_review_row_change(row, MS_REVIEW_AT_END);
  g_autoptr(MsVerdict) verdict =
      ms_comparison_check_compilers(&results, review->cancellable, error);
  bool differs = verdict && verdict->kind == MS_VERDICT_DIFFERS;
  if (differs || (verdict && !row->head.reason))
    take_verdict(&row->head, verdict);
  if (differs)
    row->outputs = g_steal_pointer(&verdict);
  return !*error;
}

/* Each side's pass is held to its own input, since the base may be the one that is wrong. Two files
 * of MIR have no pass, and the head is taken for a rewrite of the base. */
static bool judge_sides(const MsFileReview *review, MsReviewRow *row, GError **error) {
  if (!ms_timeline_can_check(row->head.timeline))
    return true;
  if (!row->divergence.pass)
    return judge(review, row, MS_REVIEW_AT_DIVERGENCE, error);
  if (ms_review_row_has_passes(row) && !(judge(review, row, MS_REVIEW_BASE_PASS, error) &&
                                         judge(review, row, MS_REVIEW_HEAD_PASS, error)))
    return false;
  bool is_explained =
      row->base.verdict == MS_VERDICT_WRONG || row->head.verdict == MS_VERDICT_WRONG;
  return is_explained || review->head.revision.pass || judge_results(review, row, error);
}

static MsTimeline *new_timeline(const MsReviewInput *input, MsSource *source, size_t function) {
  MsTimelineRequest request = {.passes = &input->revision,
                               .n_passes = input->revision.pass != NULL};
  return ms_timeline_new(source, function, &request, NULL);
}

/* Takes over the timelines. */
static MsReviewRow *review_function(const MsFileReview *review, Load *sides, MsTimeline *base,
                                    MsTimeline *head) {
  const char *name = ms_source_function_name(head->source, head->function);
  g_autoptr(MsReviewRow) row = new_row(review, MS_REVIEW_CHANGED, name);
  g_autoptr(GError) error = NULL;
  bool differs;

  row->base.timeline = base;
  row->head.timeline = head;
  if (!examine(review, sides, row, &differs, &error) ||
      (differs && !judge_sides(review, row, &error)))
    return new_failure(review, name, error);
  return differs ? g_steal_pointer(&row) : NULL;
}

static MsReviewRow *review_unpaired(const MsFileReview *review, Load *sides, size_t index,
                                    MsReviewStatus status) {
  bool is_added = status == MS_REVIEW_ADDED;
  MsSource *source = sides[is_added].source;
  const char *name = ms_source_function_name(source, index);
  g_autoptr(GError) error = NULL;
  g_autoptr(MsTimeline) timeline = ms_timeline_new(source, index, NULL, NULL);
  g_autoptr(MsFunction) function = ms_timeline_read(timeline, timeline->last, &error);
  if (!function)
    return new_failure(review, name, error);
  MsReviewRow *row = new_row(review, status, name);
  row->size = row->n_lines = ms_function_count_instrs(function);
  *(is_added ? &row->head : &row->base) =
      (MsReviewSide){.timeline = g_steal_pointer(&timeline), .n_instrs = row->size};
  const MsFunction *base = is_added ? NULL : function, *head = is_added ? function : NULL;
  weigh(row, sides, base, head);
  seal(row, base, head);
  return row;
}

static bool is_wanted(const MsFileReview *review, MsSource *source, size_t function) {
  return ms_source_is_chosen(source, function, review->head.options.function) &&
         !g_cancellable_is_cancelled(review->cancellable);
}

/* `row` is NULL for a function that is the same on both sides. */
static void report_function(const MsFileReview *review, MsReviewRow *row) {
  review->count(review->data, 1);
  if (row)
    review->report(review->data, row);
}

static void review_functions(const MsFileReview *review, Load *sides) {
  MsSource *head = sides[1].source;
  MsSource *base = sides[0].source ?: head;
  size_t other;
  for (size_t i = 0; i < ms_source_n_functions(head); i++) {
    const char *name = ms_source_function_name(head, i);
    if (is_wanted(review, head, i))
      report_function(review,
                      ms_source_find_function(base, name, &other)
                          ? review_function(review, sides, new_timeline(&review->base, base, other),
                                            new_timeline(&review->head, head, i))
                          : review_unpaired(review, sides, i, MS_REVIEW_ADDED));
  }
  for (size_t i = 0; i < ms_source_n_functions(base); i++) {
    const char *name = ms_source_function_name(base, i);
    if (is_wanted(review, base, i) && !ms_source_find_function(head, name, &other))
      report_function(review, review_unpaired(review, sides, i, MS_REVIEW_REMOVED));
  }
}

/* Two llc programs each read the input, and a pipe has it only for the first. */
static bool sides_share_pipe(const MsFileReview *review) {
  const char *path = review->head.path;
  return !review->head.revision.pass && !review->head.bytes &&
         g_str_equal(review->base.path, path) &&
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

static void load_sides(const MsFileReview *review, Load *sides) {
  bool is_shared = review->head.revision.pass;
  GThread *thread =
      review->load_together && !is_shared ? g_thread_new("review", run_load, &sides[0]) : NULL;
  run_load(&sides[1]);
  if (thread)
    g_thread_join(thread);
  else if (!is_shared)
    run_load(&sides[0]);
}

static bool review_sides(const MsFileReview *review, GBytes *piped, bool must_be_code) {
  Load sides[] = {{&review->base, review->cancellable, piped ?: review->base.bytes},
                  {&review->head, review->cancellable, piped ?: review->head.bytes}};
  load_sides(review, sides);
  bool fails = sides[0].error || sides[1].error;
  bool is_taken = !must_be_code || (!fails && ms_source_n_functions(sides[0].source) +
                                                      ms_source_n_functions(sides[1].source) >
                                                  0);
  if (is_taken && !g_cancellable_is_cancelled(review->cancellable)) {
    report_notices(review, sides[0].source, sides[1].source);
    if (fails)
      review->report(review->data, new_load_failure(review, &sides[0], &sides[1]));
    else
      review_functions(review, sides);
  }
  load_clear(&sides[0]);
  load_clear(&sides[1]);
  return is_taken;
}

void ms_review_file(const MsFileReview *review) {
  g_autoptr(GError) error = NULL;
  g_autoptr(GBytes) piped =
      sides_share_pipe(review) ? ms_file_read(review->head.path, &error) : NULL;
  if (error)
    review->report(review->data, new_failure(review, NULL, error));
  else
    review_sides(review, piped, false);
}

bool ms_review_file_if_code(const MsFileReview *review) {
  return review_sides(review, NULL, true);
}
