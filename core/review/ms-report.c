#include "review/ms-report.h"

#include "base/ms-error.h"
#include "base/ms-file.h"
#include "review/ms-report-html.h"
#include "scene/output/ms-svg.h"
#include "view/ms-page.h"

#include <errno.h>
#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>

/* A larger function is drawn with all but its changes folded away. */
enum {
  MOST_ROWS_IN_FULL = 80
};

static const char *const row_files[] = {MS_REPORT_PAGE, MS_REPORT_SIDE_BY_SIDE, MS_REPORT_MERGED};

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
                          const MsPane *panes, uint32_t n_panes, GError **error) {
  g_autofree char *name = g_strdup_printf(format, page->number);
  g_autoptr(MsScene) scene = ms_page_new(panes, n_panes, &(MsPageOptions){.no_title = true});
  g_autoptr(GString) svg = g_string_new(NULL);
  ms_svg_write(svg, scene, page->row->function);
  return write_file(report, name, svg, error);
}

static bool write_pictures(const Report *report, const MsReportPage *page, GError **error) {
  MsView view = ms_review_view(report->review, page->at_divergence, NULL);
  view.primary.options = (MsViewOptions){
      .hide_flag_changes = page->row->size > 0,
      .changes_only = ms_function_count_instrs(page->at_divergence->after) > MOST_ROWS_IN_FULL};
  g_autoptr(MsArena) arena = ms_arena_new();
  MsPane panes[MS_MOST_PANES] = {0};
  uint32_t n_panes = ms_view_panes(&view, NULL, MS_NO_STEP, 1, panes);
  if (!ms_panes_lay_out(panes, n_panes, arena, report->cancellable, error) ||
      !write_picture(report, page, MS_REPORT_SIDE_BY_SIDE, panes, n_panes, error))
    return false;
  view.mode = MS_VIEW_DIFF;
  n_panes = ms_view_panes(&view, NULL, MS_NO_STEP, 1, panes);
  return write_picture(report, page, MS_REPORT_MERGED, panes, n_panes, error);
}

static bool write_page(const Report *report, uint32_t number, GError **error) {
  const MsReviewRow *row = report->rows->pdata[number - 1];
  MsComparison parting = ms_review_row_change(row, MS_REVIEW_AT_DIVERGENCE);
  MsComparison ending = ms_review_row_change(row, MS_REVIEW_AT_END);
  g_autoptr(MsStage) first = ms_comparison_stage(&parting, MS_DETAIL_STEPS, error);
  g_autoptr(MsStage) last = first ? ms_comparison_stage(&ending, MS_DETAIL_EDITS, error) : NULL;
  if (!last)
    return false;

  bool ends_there = ms_function_equal(first->before, last->before) &&
                    ms_function_equal(first->after, last->after);
  MsReportPage page = {.review = report->review,
                       .row = row,
                       .number = number,
                       .at_divergence = first,
                       .at_end = ends_there ? NULL : last,
                       .has_pictures = number <= report->last_pictured};
  g_autofree char *name = g_strdup_printf(MS_REPORT_PAGE, number);
  g_autoptr(GString) html = g_string_new(NULL);
  ms_report_print_page(html, &page);
  return write_file(report, name, html, error) &&
         (!page.has_pictures || write_pictures(report, &page, error));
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

/* A picture is known for a report's by its page, so a page is written first and removed last. */
static bool is_of_a_report(const char *folder, const char *page) {
  g_autofree char *path = g_build_filename(folder, page, NULL);
  g_autoptr(GBytes) html =
      g_file_test(path, G_FILE_TEST_IS_REGULAR) ? ms_file_read(path, NULL) : NULL;
  return html && g_bytes_get_size(html) > 0 && ms_report_wrote(g_bytes_get_data(html, NULL));
}

static bool may_write(const char *folder, const char *name, const char *page, GError **error) {
  g_autofree char *path = g_build_filename(folder, name, NULL);
  if (!g_file_test(path, G_FILE_TEST_EXISTS) || is_of_a_report(folder, page))
    return true;
  g_autofree char *shown = g_filename_display_name(path);
  return ms_fail(error, MS_ERROR_USAGE,
                 _("%s is not part of a Mirscope report, and would be lost; choose another folder"),
                 shown);
}

bool ms_report_check_folder(const char *folder, GError **error) {
  return may_write(folder, "index.html", "index.html", error);
}

/* How many of `row_files` the row with that number has, counting from the first. */
static size_t count_files(const Report *report, uint32_t number) {
  const MsReviewRow *row =
      number > 0 && number <= report->rows->len ? report->rows->pdata[number - 1] : NULL;
  if (!row || row->status != MS_REVIEW_CHANGED)
    return 0;
  return number <= report->last_pictured ? G_N_ELEMENTS(row_files) : 1;
}

static bool may_write_rows(const Report *report, GError **error) {
  for (uint32_t number = 1; number <= report->rows->len; number++) {
    g_autofree char *page = g_strdup_printf(MS_REPORT_PAGE, number);
    for (size_t i = 0; i < count_files(report, number); i++) {
      g_autofree char *name = g_strdup_printf(row_files[i], number);
      if (!may_write(report->folder, name, page, error))
        return false;
    }
  }
  return true;
}

static void remove_stale_files(const Report *report) {
  g_autoptr(GDir) folder = g_dir_open(report->folder, 0, NULL);
  for (const char *found; folder && (found = g_dir_read_name(folder));) {
    uint32_t number = (uint32_t)g_ascii_strtoull(found + strcspn(found, "123456789"), NULL, 10);
    g_autofree char *page = g_strdup_printf(MS_REPORT_PAGE, number);
    if (!g_str_equal(found, page) || !is_of_a_report(report->folder, page))
      continue;
    for (size_t i = G_N_ELEMENTS(row_files); i-- > count_files(report, number);) {
      g_autofree char *name = g_strdup_printf(row_files[i], number);
      g_autofree char *path = g_build_filename(report->folder, name, NULL);
      g_unlink(path);
    }
  }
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
  if (!ms_report_check_folder(folder, error) || !may_write_rows(&report, error))
    return false;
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
  if (!write_file(&report, "index.html", html, error))
    return false;
  remove_stale_files(&report);
  return true;
}
