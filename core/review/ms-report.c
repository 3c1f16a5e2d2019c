#include "review/ms-report.h"

#include "base/ms-file.h"
#include "review/ms-report-html.h"
#include "scene/frame/ms-page.h"
#include "scene/output/ms-svg.h"

#include <errno.h>
#include <glib/gi18n-lib.h>

/* A larger function is drawn with all but its changes folded away. */
enum {
  MOST_ROWS_IN_FULL = 80
};

typedef struct {
  MsReview *review;
  const char *folder;
  const GPtrArray *rows;
  uint32_t last_pictured; /* A row's number. */
  GCancellable *cancellable;
  GError *error; /* The first, set atomically. */
} Report;

static bool write_file(const Report *report, const char *name, const GString *text,
                       GError **error) {
  g_autofree char *path = g_build_filename(report->folder, name, NULL);
  return ms_file_write(path, text->str, text->len, error);
}

static bool write_picture(const Report *report, const MsReportPage *page, const char *format,
                          const MsPanel *panels, uint32_t n_panels, GError **error) {
  g_autofree char *name = g_strdup_printf(format, page->number);
  g_autoptr(MsScene) scene = ms_page_new(panels, n_panels, &(MsPageOptions){.no_title = true});
  g_autoptr(GString) svg = g_string_new(NULL);
  ms_svg_write(svg, scene, page->row->function);
  return write_file(report, name, svg, error);
}

static bool write_pictures(const Report *report, const MsReportPage *page, GError **error) {
  MsViewOptions options = {.hide_flag_changes = page->row->size > 0,
                           .changes_only = ms_function_count_instrs(page->at_divergence->after) >
                                           MOST_ROWS_IN_FULL};
  g_autoptr(MsScenePlan) plan = ms_scene_plan_new(page->at_divergence, &options);
  g_autoptr(MsPlacement) placement = ms_placement_new(plan, NULL, report->cancellable, error);
  const MsPanel merged = {placement, MS_MOMENT_FINISHED};
  const MsPanel sides[] = {{placement,
                            {MS_VIEW_BEFORE, MS_NO_STEP, 1},
                            {.compared = true},
                            ms_review_label(report->review, false)},
                           {placement,
                            {MS_VIEW_AFTER, MS_NO_STEP, 1},
                            {.compared = true},
                            ms_review_label(report->review, true)}};
  return placement && write_picture(report, page, MS_REPORT_SIDE_BY_SIDE, sides, 2, error) &&
         write_picture(report, page, MS_REPORT_MERGED, &merged, 1, error);
}

static bool write_page(const Report *report, uint32_t number, GError **error) {
  const MsReviewRow *row = report->rows->pdata[number - 1];
  g_autoptr(MsStage) first =
      ms_review_row_stage(row, MS_REVIEW_AT_DIVERGENCE, MS_RECORD_STEPS, error);
  g_autoptr(MsStage) last =
      first ? ms_review_row_stage(row, MS_REVIEW_AT_END, MS_RECORD_EDITS_ONLY, error) : NULL;
  if (!last)
    return false;

  bool ends_there = ms_function_equal(first->before, last->before) &&
                    ms_function_equal(first->after, last->after);
  MsReportPage page = {report->review,
                       row,
                       number,
                       first,
                       ends_there ? NULL : last,
                       number <= report->last_pictured};
  g_autofree char *name = g_strdup_printf(MS_REPORT_PAGE, number);
  g_autoptr(GString) html = g_string_new(NULL);
  ms_report_print_page(html, &page);
  return (!page.has_pictures || write_pictures(report, &page, error)) &&
         write_file(report, name, html, error);
}

static void run_task(void *number, void *data) {
  Report *report = data;
  GError *error = NULL;
  if (g_atomic_pointer_get(&report->error) ||
      (!g_cancellable_set_error_if_cancelled(report->cancellable, &error) &&
       write_page(report, GPOINTER_TO_UINT(number), &error)))
    return;
  if (!g_atomic_pointer_compare_and_exchange(&report->error, NULL, error))
    g_error_free(error);
}

bool ms_report_write(MsReview *review, const char *folder, uint32_t n_pictured,
                     GCancellable *cancellable, GError **error) {
  if (g_mkdir_with_parents(folder, 0777) != 0) {
    int code = errno;
    g_autofree char *name = g_filename_display_name(folder);
    g_set_error(error, G_FILE_ERROR, g_file_error_from_errno(code),
                _("Cannot make the folder %s: %s"), name, g_strerror(code));
    return false;
  }
  g_autoptr(GPtrArray) rows = ms_review_rows(review);
  Report report = {review, folder, rows,
                   ms_review_progress(review).n_failures + MIN(n_pictured, rows->len), cancellable};
  GThreadPool *pool =
      g_thread_pool_new(run_task, &report, (int)g_get_num_processors(), false, NULL);
  for (uint32_t i = 0; i < rows->len; i++)
    if (((const MsReviewRow *)rows->pdata[i])->status == MS_REVIEW_CHANGED)
      g_thread_pool_push(pool, GUINT_TO_POINTER(i + 1), NULL);
  g_thread_pool_free(pool, false, true);
  if (report.error) {
    g_propagate_error(error, report.error);
    return false;
  }

  g_autoptr(GString) html = g_string_new(NULL);
  ms_report_print_index(html, review, rows);
  return write_file(&report, "index.html", html, error);
}
