#include "review/ms-review-panel.h"

#include "model/ms-job.h"
#include "model/ms-signals.h"
#include "review/ms-report.h"
#include "review/ms-review-cells.h"
#include "review/ms-review-show.h"
#include "widgets/ms-row-list.h"
#include "widgets/ms-style.h"
#include "window/ms-file-chooser.h"

#include <glib/gi18n-lib.h>
#include <string.h>

enum {
  POLL_MILLISECONDS = 250,
  LONGEST_DETAILS = 500,
};

struct _MsReviewPanel {
  AdwBin parent_instance;
  GtkLabel *title;
  GtkLabel *summary;
  GtkWidget *details;
  GtkWidget *witness;
  GtkWidget *busy;
  GtkProgressBar *progress;
  GtkDropDown *view;
  GtkEditable *search;
  MsRowList *list;
  MsWindow *window; /* NULL once it is stopped. */
  MsReview *review;
  GPtrArray *rows;     /* Those that pass the filter. */
  uint32_t n_rows;     /* How many the review had when they were listed. */
  MsReviewRow *chosen; /* The review keeps it alive. May be NULL. */
  unsigned poll;
  GCancellable *running;
  GCancellable *opening;
  GCancellable *saving;
};

G_DEFINE_FINAL_TYPE(MsReviewPanel, ms_review_panel, ADW_TYPE_BIN)

static void append_reason(GString *text, const char *label, const MsReviewSide *side) {
  if (side->reason)
    g_string_append_printf(text, "%s%s: %s", text->len ? "\n" : "", label, side->reason);
}

static void show_details(MsReviewPanel *self, const MsReviewRow *row) {
  g_autoptr(GString) text = g_string_new(row->failure);
  append_reason(text, ms_review_label(self->review, false), &row->base);
  append_reason(text, ms_review_label(self->review, true), &row->head);
  if (text->len > LONGEST_DETAILS)
    g_string_append(g_string_truncate(text, LONGEST_DETAILS), "…");
  ms_label_show(self->details, text->str);
  gtk_widget_set_visible(self->witness, row->outputs != NULL);
}

static void show_witness(MsReviewPanel *self) {
  if (!self->window || !self->chosen || !self->chosen->outputs)
    return;
  ms_job_cancel(&self->opening);
  ms_review_show(self->window, &self->opening, self->review, self->chosen, MS_REVIEW_SHOW_WITNESS);
}

static void open_chosen(MsReviewPanel *self) {
  if (!self->window || !self->chosen)
    return;
  show_details(self, self->chosen);
  gtk_widget_set_sensitive(GTK_WIDGET(self->view), self->chosen->divergence.pass != NULL);
  ms_job_cancel(&self->opening);
  if (self->chosen->status == MS_REVIEW_CHANGED)
    ms_review_show(self->window, &self->opening, self->review, self->chosen,
                   gtk_drop_down_get_selected(self->view));
  else
    ms_display_dismiss_guest(ms_window_get_display(self->window));
}

static GtkWidget *create_row(void *owner) {
  return ms_review_cells_new();
}

static bool fill_row(void *owner, GtkWidget *row, uint32_t position) {
  const MsReviewPanel *self = owner;
  if (position < self->rows->len)
    ms_review_cells_fill(row, self->rows->pdata[position]);
  return position < self->rows->len;
}

static void pick_row(void *owner, uint32_t position) {
  MsReviewPanel *self = owner;
  self->chosen = self->rows->pdata[position];
  ms_row_list_update(self->list, self->rows->len, position);
  open_chosen(self);
}

static bool mentions(const MsReviewRow *row, const char *text) {
  g_autofree char *words = g_strjoin(" ", row->file, row->function, row->divergence.pass, NULL);
  return strcasestr(words, text) != NULL;
}

static void list_rows(MsReviewPanel *self) {
  if (!self->window)
    return;
  g_autoptr(GPtrArray) all = ms_review_rows(self->review);
  unsigned position = MS_NO_ROW;
  self->n_rows = all->len;
  g_ptr_array_set_size(self->rows, 0);
  for (uint32_t i = 0; i < all->len; i++)
    if (mentions(all->pdata[i], gtk_editable_get_text(self->search)))
      g_ptr_array_add(self->rows, all->pdata[i]);
  g_ptr_array_find(self->rows, self->chosen, &position);
  ms_row_list_update(self->list, self->rows->len, position);
}

static void choose_largest_change(MsReviewPanel *self) {
  for (uint32_t i = 0; i < self->rows->len && !self->chosen; i++)
    if (((const MsReviewRow *)self->rows->pdata[i])->status == MS_REVIEW_CHANGED)
      pick_row(self, i);
}

static gboolean update(void *data) {
  MsReviewPanel *self = data;
  MsReviewProgress progress = ms_review_progress(self->review);
  bool is_cut_short = !self->running && progress.n_files_done < progress.n_files;
  g_autofree char *summary = ms_review_summary(self->review);
  g_autofree char *notices = g_strchomp(ms_review_notices(self->review));
  g_autofree char *noted = g_strjoin(
      " ", summary, *notices ? _("Some input was left out: point here to see which.") : NULL, NULL);
  g_autofree char *whole =
      g_strjoin(" ", noted, is_cut_short ? _("The review was stopped.") : NULL, NULL);
  g_autofree char *files = g_strdup_printf(
      g_dngettext(GETTEXT_PACKAGE, "%u of %u file", "%u of %u files", progress.n_files),
      progress.n_files_done, progress.n_files);

  gtk_label_set_text(self->summary, self->running && progress.n_functions == 0
                                        ? _("Waiting for the first file…")
                                        : whole);
  ms_widget_set_tooltip(GTK_WIDGET(self->summary), *notices ? notices : NULL);
  gtk_progress_bar_set_text(self->progress, self->saving ? _("Writing the report") : files);
  if (self->saving || progress.n_files == 1)
    gtk_progress_bar_pulse(self->progress);
  else
    gtk_progress_bar_set_fraction(self->progress, (double)progress.n_files_done / progress.n_files);
  if (progress.n_rows != self->n_rows)
    list_rows(self);
  return G_SOURCE_CONTINUE;
}

/* Call it whenever the review or the report starts or ends. */
static void settle(MsReviewPanel *self) {
  bool is_busy = self->running || self->saving;
  g_clear_handle_id(&self->poll, g_source_remove);
  if (is_busy)
    self->poll = g_timeout_add(POLL_MILLISECONDS, update, self);
  gtk_widget_set_visible(self->busy, is_busy);
  gtk_widget_action_set_enabled(GTK_WIDGET(self), "review.save", !is_busy);
  update(self);
  if (!is_busy)
    choose_largest_change(self);
}

static void run_review(void *review, GCancellable *cancellable) {
  ms_review_run(review, cancellable);
}

static void finish_review(void *self, void *review) {
  settle(self);
}

static void cancel(GtkWidget *widget, const char *action, GVariant *parameter) {
  MsReviewPanel *self = MS_REVIEW_PANEL(widget);
  ms_job_cancel(&self->running);
  ms_job_cancel(&self->saving);
  settle(self);
}

static void close_panel(GtkWidget *widget, const char *action, GVariant *parameter) {
  g_signal_emit_by_name(widget, "closed");
}

typedef struct {
  MsReview *review;
  char *folder;
  GError *error;
} Saving;

static void write_report(void *data, GCancellable *cancellable) {
  Saving *saving = data;
  ms_report_write(saving->review, saving->folder, MS_REPORT_DEFAULT_PICTURES, cancellable,
                  &saving->error);
}

static void finish_report(void *owner, void *data) {
  MsReviewPanel *self = owner;
  const Saving *saving = data;
  g_autofree char *name = g_filename_display_name(saving->folder);
  settle(self);
  if (saving->error)
    ms_window_alert(self->window, _("Cannot Save the Report"), saving->error);
  else
    ms_window_toast(self->window, _("The report is index.html in %s"), name);
}

static void saving_free(void *data) {
  Saving *saving = data;
  ms_review_unref(saving->review);
  g_clear_error(&saving->error);
  g_free(saving->folder);
  g_free(saving);
}

void ms_review_panel_save_report(MsReviewPanel *self, const char *folder) {
  static const MsJobType type = {write_report, finish_report, saving_free};
  Saving saving = {ms_review_ref(self->review), g_strdup(folder)};
  ms_job_start(&self->saving, &type, self, g_memdup2(&saving, sizeof saving));
  settle(self);
}

/* The chooser is modal, so the panel cannot be closed while it is up. */
static void take_folder(void *self, const char *const *paths) {
  ms_review_panel_save_report(self, paths[0]);
}

static void choose_folder(GtkWidget *widget, const char *action, GVariant *parameter) {
  MsFileRequest request = {.title = _("Name a Folder for the Report"),
                           .action = GTK_FILE_CHOOSER_ACTION_SAVE,
                           .suggested_name = "review"};
  ms_choose_files(GTK_WINDOW(MS_REVIEW_PANEL(widget)->window), &request, take_folder, widget);
}

MsReviewPanel *ms_review_panel_new(MsWindow *window, MsReview *review) {
  static const MsJobType type = {run_review, finish_review, (GDestroyNotify)ms_review_unref};
  MsReviewPanel *self = g_object_new(MS_TYPE_REVIEW_PANEL, NULL);
  g_autofree char *title =
      g_strdup_printf("%s → %s", ms_review_label(review, false), ms_review_label(review, true));
  self->window = window;
  self->review = ms_review_ref(review);
  gtk_label_set_text(self->title, title);
  ms_job_start(&self->running, &type, self, ms_review_ref(review));
  settle(self);
  return self;
}

void ms_review_panel_stop(MsReviewPanel *self) {
  self->window = NULL;
  g_clear_handle_id(&self->poll, g_source_remove);
  ms_job_cancel(&self->running);
  ms_job_cancel(&self->opening);
  ms_job_cancel(&self->saving);
}

static void ms_review_panel_dispose(GObject *object) {
  ms_review_panel_stop(MS_REVIEW_PANEL(object));
  G_OBJECT_CLASS(ms_review_panel_parent_class)->dispose(object);
}

static void ms_review_panel_finalize(GObject *object) {
  MsReviewPanel *self = MS_REVIEW_PANEL(object);
  g_ptr_array_unref(self->rows);
  ms_review_unref(self->review);
  G_OBJECT_CLASS(ms_review_panel_parent_class)->finalize(object);
}

static void ms_review_panel_class_init(MsReviewPanelClass *klass) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
  G_OBJECT_CLASS(klass)->dispose = ms_review_panel_dispose;
  G_OBJECT_CLASS(klass)->finalize = ms_review_panel_finalize;
  ms_signal_new(klass, "closed");
  g_type_ensure(MS_TYPE_ROW_LIST);

  gtk_widget_class_set_template_from_resource(widget_class,
                                              MS_RESOURCES "/review/ms-review-panel.ui");
  gtk_widget_class_bind_template_child(widget_class, MsReviewPanel, title);
  gtk_widget_class_bind_template_child(widget_class, MsReviewPanel, summary);
  gtk_widget_class_bind_template_child(widget_class, MsReviewPanel, details);
  gtk_widget_class_bind_template_child(widget_class, MsReviewPanel, busy);
  gtk_widget_class_bind_template_child(widget_class, MsReviewPanel, progress);
  gtk_widget_class_bind_template_child(widget_class, MsReviewPanel, view);
  gtk_widget_class_bind_template_child(widget_class, MsReviewPanel, search);
  gtk_widget_class_bind_template_child(widget_class, MsReviewPanel, list);
  gtk_widget_class_bind_template_child(widget_class, MsReviewPanel, witness);
  gtk_widget_class_bind_template_callback(widget_class, show_witness);
  gtk_widget_class_bind_template_callback(widget_class, open_chosen);
  gtk_widget_class_bind_template_callback(widget_class, list_rows);

  gtk_widget_class_install_action(widget_class, "review.cancel", NULL, cancel);
  gtk_widget_class_install_action(widget_class, "review.save", NULL, choose_folder);
  gtk_widget_class_install_action(widget_class, "review.close", NULL, close_panel);
}

static void ms_review_panel_init(MsReviewPanel *self) {
  static const MsRowListType type = {create_row, fill_row, pick_row};
  self->rows = g_ptr_array_new();
  gtk_widget_init_template(GTK_WIDGET(self));
  ms_row_list_set_up(self->list, &type, self, _("Changed functions"));
}
