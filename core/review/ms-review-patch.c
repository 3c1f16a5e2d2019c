#include "review/ms-review-patch.h"

#include "base/ms-symbol.h"
#include "patch/checks/ms-checked-test.h"
#include "patch/checks/ms-test-change.h"

#include <glib/gi18n-lib.h>

static MsReviewStatus status_of(bool is_added, bool is_removed) {
  return is_added ? MS_REVIEW_ADDED : is_removed ? MS_REVIEW_REMOVED : MS_REVIEW_CHANGED;
}

static MsTimeline *timeline_of(const char *path, MsFunction *function) {
  g_autoptr(MsSource) source = function ? ms_source_new_of_function(path, function) : NULL;
  return source ? ms_timeline_new(source, 0, NULL, NULL) : NULL;
}

/* The same code has another occupancy on another processor. */
static MsResources count_on(const MsFunction *function, MsTarget *target, bool is_fragment) {
  if (!function)
    return ms_resources_unknown();
  MsFunction retargeted = *function;
  if (target && ms_target_arch(target) == ms_target_arch(function->target))
    retargeted.target = target;
  MsResources resources = ms_resources_count(&retargeted);
  for (MsFigure figure = 0; is_fragment && figure < MS_N_FIGURES; figure++)
    if (figure != MS_FIGURE_INSTRUCTIONS && figure != MS_FIGURE_SPILLS &&
        figure != MS_FIGURE_RELOADS && figure != MS_FIGURE_WAITS)
      resources.figures[figure] = MS_UNKNOWN_FIGURE;
  return resources;
}

static void weigh(MsReviewRow *row, const MsCheckChange *check) {
  MsResources base = {0}, head = {0};
  for (uint32_t i = 0; i < check->n_targets; i++) {
    MsTarget *target = check->targets[i];
    if (i == 0 || ms_arch_is_amdgpu(ms_target_arch(target))) {
      base = count_on(check->before, i > 0 ? target : NULL, check->is_fragment);
      head = count_on(check->after, i > 0 ? target : NULL, check->is_fragment);
    }
    ms_review_row_add_cost(row, ms_target_label(target), &base, &head);
  }
}

/* What is churn in a piece of a function may be a change to the rest of it. */
static void classify(MsReviewRow *row, const MsCheckChange *check) {
  if (check->is_same) {
    row->kind = MS_CHURN_SAME;
  } else if (check->is_fragment || check->differs_in_data) {
    row->remark = g_strdup(check->is_fragment ? NULL : _("A directive changes."));
  } else {
    ms_review_row_classify(row, check->before, check->after);
    /* Then it is a comment, or a directive for the unwinder, that differs. */
    row->kind = row->kind == MS_CHURN_SAME && check->after->header->language == MS_LANGUAGE_ASM
                    ? MS_CHURN_FLAGS
                    : row->kind;
  }
}

static MsReviewRow *review_check(const MsFileChange *file, const MsCheckChange *check) {
  MsReviewRow *row =
      ms_review_row_new(status_of(check->is_added, check->is_removed), file->path, check->function);
  row->prefixes = g_strdup(check->prefixes);
  row->diff = g_strdup(check->diff);
  row->size = row->n_lines = check->n_lines;
  if (check->is_in_both && check->is_removed)
    row->remark =
        g_strdup(_("The function is still in the test, but these checks of it are gone."));
  else if (check->is_in_both && check->is_added)
    row->remark =
        g_strdup(_("The function was in the test already, but these checks of it are new."));
  row->is_fragment = check->is_fragment;
  row->kind = check->is_same ? MS_CHURN_SAME : row->kind;
  row->base.timeline = timeline_of(file->path, check->before);
  row->head.timeline = timeline_of(file->path, check->after);
  row->base.n_instrs = check->before ? ms_function_count_instrs(check->before) : 0;
  row->head.n_instrs = check->after ? ms_function_count_instrs(check->after) : 0;
  if (check->before && check->after) {
    MsComparison comparison = ms_review_row_change(row, MS_REVIEW_AT_END);
    g_autoptr(MsStage) stage = ms_comparison_stage(&comparison, MS_DETAIL_EDITS, NULL);
    row->counts = stage->counts;
    row->size = ms_counts_size(stage->counts, true);
    classify(row, check);
  } else if (check->before || check->after) {
    row->size = row->base.n_instrs + row->head.n_instrs;
  }
  weigh(row, check);
  ms_review_row_seal(row, check->lines);
  return row;
}

static bool is_wanted(const MsFileReview *review, const char *function) {
  const char *chosen = review->head.options.function;
  return !chosen || (function && ms_symbol_is_named(function, chosen));
}

/* Where a hunk stands and what is around it may change while the change is the same. */
static char *list_changed_lines(const char *diff) {
  GString *lines = g_string_new(NULL);
  MsSlice rest = {diff, strlen(diff)};
  for (MsSlice line; ms_slice_next_line(&rest, &line);)
    if (*line.start == '-' || *line.start == '+')
      g_string_append_c(g_string_append_len(lines, line.start, (gssize)line.length), '\n');
  return g_string_free(lines, false);
}

static void report_rest(const MsFileReview *review, const MsFileChange *file,
                        const MsTestChange *change, bool has_functions) {
  uint32_t n_lines = change->n_rest_lines;
  bool is_news = n_lines > 0 || file->old_path || file->remark ||
                 (!has_functions && (file->is_added || file->is_removed));
  if (!is_news || !is_wanted(review, NULL) ||
      (review->ignore_flags && change->rest_is_blank && !file->old_path && !file->remark))
    return;
  MsReviewRow *row =
      ms_review_row_new(status_of(file->is_added, file->is_removed), file->path, NULL);
  g_autofree char *origin =
      file->old_path ? g_strdup_printf(_("It comes from %s."), file->old_path) : NULL;
  row->old_file = g_strdup(file->old_path);
  row->remark = origin ? g_strjoin(" ", origin, file->remark, NULL) : g_strdup(file->remark);
  row->diff = g_strdup(change->rest->str);
  row->kind = change->rest_is_blank && !row->remark && row->kind == MS_CHURN_CHANGED ? MS_CHURN_SAME
                                                                                     : row->kind;
  row->size = row->n_lines = n_lines;
  g_autofree char *lines = list_changed_lines(row->diff);
  ms_review_row_seal(row, lines);
  review->report(review->data, row);
}

static void review_text(const MsFileReview *review, const MsFileChange *file, bool is_test) {
  g_autoptr(MsTestChange) change = ms_test_change_new(file, is_test, &review->head.options.target);
  for (uint32_t i = 0; i < change->functions->len; i++) {
    const MsCheckChange *check = &g_array_index(change->functions, MsCheckChange, i);
    if (g_cancellable_is_cancelled(review->cancellable))
      return;
    if (!is_wanted(review, check->function))
      continue;
    g_autoptr(MsReviewRow) row = review_check(file, check);
    if (!review->ignore_flags || (row->kind != MS_CHURN_FLAGS && row->kind != MS_CHURN_SAME))
      review->report(review->data, g_steal_pointer(&row));
  }
  if (!review->head.options.function)
    review->count(review->data, change->n_functions);
  report_rest(review, file, change, change->functions->len > 0);
}

/* Files of code. */

static bool is_assembly(const char *path) {
  return g_str_has_suffix(path, ".s") || g_str_has_suffix(path, ".S") ||
         g_str_has_suffix(path, ".asm");
}

/* The lines that no function's rows stand for: data in assembly, and in MIR what is not in a body
 * or a list of registers. */
static GArray *list_surroundings(MsSlice text, bool of_assembly) {
  g_autoptr(GArray) lines = ms_lines_split(text);
  GArray *kept = g_array_new(false, false, sizeof(MsNumberedLine));
  bool is_in_code = false;
  for (uint32_t i = 0; i < lines->len; i++) {
    MsSlice line = g_array_index(lines, MsNumberedLine, i).text;
    if (of_assembly)
      is_in_code = !ms_line_is_data(ms_slice_trim(line));
    else if (line.length > 0 && !ms_is_blank(*line.start))
      is_in_code = ms_slice_has_prefix(line, "body:") || ms_slice_has_prefix(line, "registers:");
    if (!is_in_code)
      g_array_append_val(kept, g_array_index(lines, MsNumberedLine, i));
  }
  return kept;
}

static GBytes *copy_text(MsSlice text) {
  return g_bytes_new_take(g_strndup(text.start, text.length), text.length);
}

static void review_code(const MsFileReview *model, const MsFileChange *file) {
  g_autoptr(GBytes) before = file->before.length > 0 ? copy_text(file->before) : NULL;
  g_autoptr(GBytes) after = file->after.length > 0 ? copy_text(file->after) : NULL;
  MsFileReview review = *model;
  review.lists_churn = true;
  review.base.bytes = before;
  review.head.bytes = after;
  review.base.path = before ? file->path : "/dev/null";
  review.head.path = after ? file->path : "/dev/null";
  if (!ms_review_file_if_code(&review)) {
    review_text(model, file, false);
    return;
  }
  g_autoptr(GArray) old_lines = list_surroundings(file->before, is_assembly(file->path));
  g_autoptr(GArray) new_lines = list_surroundings(file->after, is_assembly(file->path));
  g_autoptr(GString) diff = g_string_new(NULL);
  uint32_t n_lines = ms_line_diff(diff, old_lines, new_lines);
  report_rest(model, file, &(MsTestChange){.rest = diff, .n_rest_lines = n_lines}, true);
}

void ms_review_patched_file(const MsFileReview *review, const MsFileChange *file, bool is_test,
                            bool compares_code) {
  bool is_code = compares_code && file->is_whole &&
                 (is_assembly(file->path) || (g_str_has_suffix(file->path, ".mir") &&
                                              !ms_check_lines_differ(file->before, file->after)));
  if (is_code)
    review_code(review, file);
  else
    review_text(review, file, is_test);
}
