#include "review/report/ms-report-html.h"

#include "base/ms-error.h"
#include "base/ms-file.h"
#include "export/ms-export.h"

#include <errno.h>
#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>

enum {
  MOST_ROWS_IN_FULL = 80, /* A larger function is drawn with all but its changes folded away. */
  /* A patch to thousands of tests should not become thousands of files. */
  ROWS_WITH_OWN_PAGES = 300,
  ROWS_ON_SHARED_PAGE = 40,
};

static const char *const row_files[] = {MS_REPORT_PAGE, MS_REPORT_SIDE_BY_SIDE, MS_REPORT_MERGED};

typedef struct {
  MsReport report;
  const char *folder;
  GCancellable *cancellable;
  GError *error; /* The first, set atomically. */
} Writer;

uint32_t ms_report_page_of(const MsReport *report, uint32_t number) {
  return number <= report->last_alone
             ? number
             : number - (number - report->last_alone - 1) % ROWS_ON_SHARED_PAGE;
}

/* In a patch, where rows are many, a picture of churn or of one block would only repeat the text.
 */
bool ms_report_has_pictures(const MsReport *report, uint32_t number) {
  const MsReviewRow *row = report->digest->rows[number - 1].row;
  if (number > report->last_pictured || !row->base.timeline || !row->head.timeline)
    return false;
  return !row->diff || (row->kind == MS_CHURN_CHANGED && row->size > 0 &&
                        ms_source_count_blocks(row->head.timeline->source, 0) > 1);
}

static bool write_file(const Writer *writer, const char *name, GBytes *bytes, GError **error) {
  g_autofree char *path = g_build_filename(writer->folder, name, NULL);
  return ms_file_write(path, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), error);
}

static bool write_text(const Writer *writer, const char *name, const GString *text,
                       GError **error) {
  g_autoptr(GBytes) bytes = g_bytes_new_static(text->str, text->len);
  return write_file(writer, name, bytes, error);
}

static bool write_picture(const Writer *writer, const MsView *view, const char *format,
                          uint32_t number, GError **error) {
  g_autofree char *name = g_strdup_printf(format, number);
  MsExportOptions options = {.format = MS_FORMAT_SVG,
                             .page = {.no_title = true},
                             .title = view->primary.stage->after->name};
  g_autoptr(GBytes) svg = ms_export(view, 1, &options, NULL, writer->cancellable, error);
  return svg && write_file(writer, name, svg, error);
}

static bool write_pictures(const Writer *writer, uint32_t number, GError **error) {
  const MsReviewRow *row = writer->report.digest->rows[number - 1].row;
  g_autoptr(MsStage) stage =
      ms_review_row_stage(row, MS_REVIEW_AT_DIVERGENCE, MS_DETAIL_STEPS, error);
  if (!stage)
    return false;
  MsView view = ms_review_view(writer->report.review, stage, NULL);
  view.first_step = MS_NO_STEP;
  view.primary.options =
      (MsViewOptions){.engine = MS_ENGINE_STEADY,
                      .hide_flag_changes = row->size > 0,
                      .changes_only = ms_function_count_instrs(stage->after) > MOST_ROWS_IN_FULL};
  if (!write_picture(writer, &view, MS_REPORT_SIDE_BY_SIDE, number, error))
    return false;
  view.mode = MS_VIEW_DIFF;
  return write_picture(writer, &view, MS_REPORT_MERGED, number, error);
}

static bool write_page(const Writer *writer, uint32_t number, GError **error) {
  g_autofree char *name = g_strdup_printf(MS_REPORT_PAGE, number);
  g_autoptr(GString) html = g_string_new(NULL);
  return ms_report_print_page(html, &writer->report, number, error) &&
         write_text(writer, name, html, error) &&
         (!ms_report_has_pictures(&writer->report, number) ||
          write_pictures(writer, number, error));
}

static void run_task(void *number, void *data) {
  Writer *writer = data;
  GError *error = NULL;
  if (g_atomic_pointer_get(&writer->error) ||
      (!g_cancellable_set_error_if_cancelled(writer->cancellable, &error) &&
       write_page(writer, GPOINTER_TO_UINT(number), &error)))
    return;
  if (!g_atomic_pointer_compare_and_exchange(&writer->error, NULL, error))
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
static size_t count_files(const Writer *writer, uint32_t number) {
  const MsReport *report = &writer->report;
  if (number == 0 || number > report->digest->n_rows ||
      report->digest->rows[number - 1].row->status == MS_REVIEW_FAILED ||
      ms_report_page_of(report, number) != number)
    return 0;
  return ms_report_has_pictures(report, number) ? G_N_ELEMENTS(row_files) : 1;
}

static bool may_write_rows(const Writer *writer, GError **error) {
  for (uint32_t number = 1; number <= writer->report.digest->n_rows; number++) {
    g_autofree char *page = g_strdup_printf(MS_REPORT_PAGE, number);
    for (size_t i = 0; i < count_files(writer, number); i++) {
      g_autofree char *name = g_strdup_printf(row_files[i], number);
      if (!may_write(writer->folder, name, page, error))
        return false;
    }
  }
  return true;
}

static void remove_stale_files(const Writer *writer) {
  g_autoptr(GDir) folder = g_dir_open(writer->folder, 0, NULL);
  for (const char *found; folder && (found = g_dir_read_name(folder));) {
    uint32_t number = (uint32_t)g_ascii_strtoull(found + strcspn(found, "123456789"), NULL, 10);
    g_autofree char *page = g_strdup_printf(MS_REPORT_PAGE, number);
    if (!g_str_equal(found, page) || !is_of_a_report(writer->folder, page))
      continue;
    for (size_t i = G_N_ELEMENTS(row_files); i-- > count_files(writer, number);) {
      g_autofree char *name = g_strdup_printf(row_files[i], number);
      g_autofree char *path = g_build_filename(writer->folder, name, NULL);
      g_unlink(path);
    }
  }
}

static bool write_pages(Writer *writer, GError **error) {
  GThreadPool *pool = g_thread_pool_new(run_task, writer, (int)g_get_num_processors(), false, NULL);
  for (uint32_t number = 1; number <= writer->report.digest->n_rows; number++)
    if (count_files(writer, number) > 0)
      g_thread_pool_push(pool, GUINT_TO_POINTER(number), NULL);
  g_thread_pool_free(pool, false, true);
  if (writer->error)
    g_propagate_error(error, writer->error);
  return !writer->error;
}

bool ms_report_write(MsReview *review, const MsReviewMarks *marks, const char *folder,
                     uint32_t n_pictured, GCancellable *cancellable, GError **error) {
  if (g_mkdir_with_parents(folder, 0777) != 0) {
    int code = errno;
    g_autofree char *name = g_filename_display_name(folder);
    g_set_error(error, G_FILE_ERROR, g_file_error_from_errno(code),
                _("Cannot make the folder %s: %s"), name, g_strerror(code));
    return false;
  }
  g_autoptr(MsDigest) digest = ms_review_digest(review);
  uint32_t n_failures = ms_review_progress(review).n_failures;
  uint32_t last_pictured = n_failures + MIN(n_pictured, digest->n_rows);
  Writer writer = {.report = {.review = review,
                              .digest = digest,
                              .marks = marks,
                              .last_pictured = last_pictured,
                              .last_alone = MAX(last_pictured, n_failures + ROWS_WITH_OWN_PAGES)},
                   .folder = folder,
                   .cancellable = cancellable};
  if (!ms_report_check_folder(folder, error) || !may_write_rows(&writer, error) ||
      !write_pages(&writer, error))
    return false;
  g_autoptr(GString) html = g_string_new(NULL);
  ms_report_print_index(html, &writer.report);
  if (!write_text(&writer, "index.html", html, error))
    return false;
  remove_stale_files(&writer);
  return true;
}
