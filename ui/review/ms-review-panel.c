#include "review/ms-review-panel.h"

#include "model/ms-job.h"
#include "model/ms-signals.h"
#include "review/ms-review-overview.h"
#include "review/ms-review-show.h"
#include "review/ms-review-text.h"
#include "review/report/ms-report.h"
#include "widgets/ms-style.h"
#include "window/ms-file-chooser.h"

#include <glib/gi18n-lib.h>

enum {
  PULSE_MILLISECONDS = 250,
  LONGEST_DETAILS = 500,
  VIEW_OF_LINES = 1, /* In the menu for a patch. */
};

struct _MsReviewPanel {
  AdwBin parent_instance;
  GtkLabel *title;
  GtkLabel *summary;
  GtkWidget *busy;
  GtkProgressBar *progress;
  GtkWidget *fragments;
  AdwBin *overview;
  GtkWidget *details;
  GtkWidget *witness;
  GtkDropDown *view;
  MsWindow *window; /* NULL once it is stopped. */
  MsReview *review;
  MsReviewState *state;
  MsReviewTable *table;
  unsigned pulse;
  GCancellable *opening;
  GCancellable *saving;
};

G_DEFINE_FINAL_TYPE(MsReviewPanel, ms_review_panel, ADW_TYPE_BIN)

static void append_line(GString *text, const char *label, const char *line) {
  if (line && *line)
    g_string_append_printf(text, "%s%s%s%s", text->len ? "\n" : "", label ?: "", label ? ": " : "",
                           line);
}

static void show_details(MsReviewPanel *self, const MsReviewRow *row) {
  g_autoptr(GString) text = g_string_new(NULL);
  append_line(text, NULL, ms_review_file_label(self->review, row));
  append_line(text, NULL, row->prefixes);
  append_line(text, ms_review_label(self->review, false), row->base.reason);
  append_line(text, ms_review_label(self->review, true), row->head.reason);
  if (text->len > LONGEST_DETAILS)
    g_string_append(g_string_truncate(text, LONGEST_DETAILS), "…");
  ms_label_show(self->details, text->str);
  gtk_widget_set_visible(self->witness, row->outputs != NULL);
}

static void show_code(MsReviewPanel *self, MsReviewShow what) {
  ms_window_set_cover(self->window, NULL);
  ms_review_show(self->window, &self->opening, self->state, what);
}

static void show_witness(MsReviewPanel *self) {
  const MsDigestRow *chosen = self->window ? ms_review_state_get_chosen(self->state) : NULL;
  if (chosen && chosen->row->outputs)
    show_code(self, MS_REVIEW_SHOW_WITNESS);
}

static void open_chosen(MsReviewPanel *self) {
  const MsDigestRow *chosen = self->window ? ms_review_state_get_chosen(self->state) : NULL;
  if (!chosen)
    return;
  const MsReviewRow *row = chosen->row;
  unsigned view = gtk_drop_down_get_selected(self->view);
  show_details(self, row);
  /* A comment or a directive makes no row of code, and so shows only in the lines. */
  bool has_choice =
      row->diff ? ms_review_row_has_code(row) &&
                      (row->size > 0 || row->counts.changed > 0 || row->kind < MS_CHURN_FLAGS)
                : row->divergence.pass != NULL;
  gtk_widget_set_sensitive(GTK_WIDGET(self->view), has_choice);
  if (row->diff ? has_choice && view != VIEW_OF_LINES : ms_review_row_has_code(row)) {
    show_code(self, has_choice && !row->diff ? view : MS_REVIEW_SHOW_DIVERGENCE);
    return;
  }
  ms_job_cancel(&self->opening);
  ms_display_dismiss_guest(ms_window_get_display(self->window));
  ms_window_set_cover(self->window, ms_review_text_new(row));
}

static void offer_views(MsReviewPanel *self, const MsDigest *digest) {
  const char *const of_passes[] = {_("Where They First Differ"), _("What Each Does There"),
                                   _("After the Last Pass"), NULL};
  const char *const of_patch[] = {_("As Code"), _("As CHECK Lines"), NULL};
  bool has_lines = false;
  for (uint32_t i = 0; i < digest->n_rows; i++)
    has_lines |= digest->rows[i].row->prefixes != NULL;
  if (gtk_widget_get_visible(GTK_WIDGET(self->view)) || !(has_lines || digest->has_passes))
    return;
  gtk_string_list_splice(GTK_STRING_LIST(gtk_drop_down_get_model(self->view)), 0, 0,
                         has_lines ? of_patch : of_passes);
  gtk_widget_set_visible(GTK_WIDGET(self->view), true);
}

static void take_digest(MsReviewPanel *self) {
  const MsDigest *digest = ms_review_state_get_digest(self->state);
  bool has_fragments = false;
  for (uint32_t i = 0; i < digest->n_rows; i++)
    has_fragments |= digest->rows[i].row->is_fragment;
  gtk_widget_set_visible(self->fragments, has_fragments);
  offer_views(self, digest);
}

static void show_summary(MsReviewPanel *self, MsReviewProgress progress) {
  bool is_running = ms_review_state_is_running(self->state);
  g_autofree char *summary = ms_review_summary(self->review);
  g_autofree char *outcome =
      ms_review_outcome(self->review, ms_review_state_get_digest(self->state));
  g_autofree char *notices = g_strchomp(ms_review_notices(self->review));
  g_autoptr(GString) text = g_string_new(
      is_running && progress.n_functions == 0 ? _("Waiting for the first file…") : summary);
  /* A count must not end a line, apart from its word. */
  g_autoptr(GRegex) count = g_regex_new("(?<=\\d) (?=\\pL)", 0, 0, NULL);
  g_autofree char *joined = g_regex_replace_literal(count, outcome, -1, 0, "\u00a0", 0, NULL);
  append_line(text, NULL, joined);
  append_line(text, NULL, *notices ? _("Some input was left out: point here to see which.") : NULL);
  if (!is_running && progress.n_files_done < progress.n_files)
    append_line(text, NULL, _("The review was stopped."));
  gtk_label_set_text(self->summary, text->str);
  ms_widget_set_tooltip(GTK_WIDGET(self->summary), *notices ? notices : NULL);
}

static gboolean pulse(void *data) {
  gtk_progress_bar_pulse(((MsReviewPanel *)data)->progress);
  return G_SOURCE_CONTINUE;
}

/* Call it whenever the review goes on, and when the report starts or ends. */
static void update(MsReviewPanel *self) {
  MsReviewProgress progress = ms_review_progress(self->review);
  bool is_busy = ms_review_state_is_running(self->state) || self->saving;
  g_autofree char *files = g_strdup_printf(
      g_dngettext(GETTEXT_PACKAGE, "%u of %u file", "%u of %u files", progress.n_files),
      progress.n_files_done, progress.n_files);
  show_summary(self, progress);
  gtk_progress_bar_set_text(self->progress, self->saving ? _("Writing the report") : files);
  g_clear_handle_id(&self->pulse, g_source_remove);
  if (self->saving)
    self->pulse = g_timeout_add(PULSE_MILLISECONDS, pulse, self);
  else if (progress.n_files <= 1)
    pulse(self);
  else
    gtk_progress_bar_set_fraction(self->progress, (double)progress.n_files_done / progress.n_files);
  gtk_widget_set_visible(self->busy, is_busy);
  gtk_widget_action_set_enabled(GTK_WIDGET(self), "review.save", !is_busy);
}

static void tell_failure(MsReviewPanel *self, const GError *error) {
  ms_window_alert(self->window, _("Marks and Notes Are Not Saved"), error);
}

static void cancel(GtkWidget *widget, const char *action, GVariant *parameter) {
  MsReviewPanel *self = MS_REVIEW_PANEL(widget);
  ms_job_cancel(&self->saving);
  ms_review_state_cancel(self->state);
  update(self);
}

static void close_panel(GtkWidget *widget, const char *action, GVariant *parameter) {
  g_signal_emit_by_name(widget, "closed");
}

typedef struct {
  MsReview *review;
  char *folder;
  MsReviewMarks *marks; /* May be NULL. */
  GError *error;
} Saving;

static void write_report(void *data, GCancellable *cancellable) {
  Saving *saving = data;
  ms_report_write(saving->review, saving->marks, saving->folder, MS_REPORT_DEFAULT_PICTURES,
                  cancellable, &saving->error);
}

static void finish_report(void *owner, void *data) {
  MsReviewPanel *self = owner;
  const Saving *saving = data;
  g_autofree char *name = g_filename_display_name(saving->folder);
  update(self);
  if (saving->error)
    ms_window_alert(self->window, _("Cannot Save the Report"), saving->error);
  else
    ms_window_toast(self->window, _("The report is index.html in %s"), name);
}

static void saving_free(void *data) {
  Saving *saving = data;
  ms_review_unref(saving->review);
  g_clear_pointer(&saving->marks, ms_review_marks_free);
  g_clear_error(&saving->error);
  g_free(saving->folder);
  g_free(saving);
}

void ms_review_panel_save_report(MsReviewPanel *self, const char *folder) {
  static const MsJobType type = {write_report, finish_report, saving_free};
  const MsReviewMarks *marks = ms_review_state_get_marks(self->state);
  Saving saving = {ms_review_ref(self->review), g_strdup(folder),
                   marks ? ms_review_marks_copy(marks) : NULL};
  ms_job_start(&self->saving, &type, self, g_memdup2(&saving, sizeof saving));
  update(self);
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

/* On a small screen the table would leave the code a few lines. */
static void make_room_for_code(MsReviewPanel *self) {
  GtkPaned *split = GTK_PANED(gtk_widget_get_ancestor(GTK_WIDGET(self->table), GTK_TYPE_PANED));
  int height = gtk_widget_get_height(GTK_WIDGET(self->window));
  if (height == 0)
    gtk_window_get_default_size(GTK_WINDOW(self->window), &(int){0}, &height);
  if (height > 0)
    gtk_paned_set_position(split, MIN(gtk_paned_get_position(split), height * 3 / 8));
}

MsReviewPanel *ms_review_panel_new(MsWindow *window, MsReview *review) {
  MsReviewPanel *self = g_object_new(MS_TYPE_REVIEW_PANEL, NULL);
  self->window = window;
  self->review = ms_review_ref(review);
  self->state = ms_review_state_new(review);
  self->table = g_object_ref_sink(ms_review_table_new(self->state));
  adw_bin_set_child(self->overview, ms_review_overview_new(self->state));
  gtk_label_set_text(self->title, ms_review_title(review));
  ms_widget_set_tooltip(GTK_WIDGET(self->title), ms_review_title(review));
  ms_listen(self->state, "progressed", update, self);
  ms_listen(self->state, "digested", take_digest, self);
  ms_listen(self->state, "chosen", open_chosen, self);
  ms_listen(self->state, "failed", tell_failure, self);
  ms_window_set_top_panel(window, GTK_WIDGET(self->table));
  make_room_for_code(self);
  take_digest(self);
  update(self);
  return self;
}

void ms_review_panel_stop(MsReviewPanel *self) {
  MsWindow *window = g_steal_pointer(&self->window);
  if (!window)
    return;
  g_clear_handle_id(&self->pulse, g_source_remove);
  ms_job_cancel(&self->opening);
  ms_job_cancel(&self->saving);
  ms_window_set_cover(window, NULL);
  ms_window_set_top_panel(window, NULL);
  ms_review_state_stop(self->state);
}

MsReviewState *ms_review_panel_get_state(MsReviewPanel *self) {
  return self->state;
}

MsReviewTable *ms_review_panel_get_table(MsReviewPanel *self) {
  return self->table;
}

static void ms_review_panel_dispose(GObject *object) {
  ms_review_panel_stop(MS_REVIEW_PANEL(object));
  G_OBJECT_CLASS(ms_review_panel_parent_class)->dispose(object);
}

static void ms_review_panel_finalize(GObject *object) {
  MsReviewPanel *self = MS_REVIEW_PANEL(object);
  g_object_unref(self->table);
  g_object_unref(self->state);
  ms_review_unref(self->review);
  G_OBJECT_CLASS(ms_review_panel_parent_class)->finalize(object);
}

static void ms_review_panel_class_init(MsReviewPanelClass *klass) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
  G_OBJECT_CLASS(klass)->dispose = ms_review_panel_dispose;
  G_OBJECT_CLASS(klass)->finalize = ms_review_panel_finalize;
  ms_signal_new(klass, "closed");

  gtk_widget_class_set_template_from_resource(widget_class,
                                              MS_RESOURCES "/review/ms-review-panel.ui");
  gtk_widget_class_bind_template_child(widget_class, MsReviewPanel, title);
  gtk_widget_class_bind_template_child(widget_class, MsReviewPanel, summary);
  gtk_widget_class_bind_template_child(widget_class, MsReviewPanel, details);
  gtk_widget_class_bind_template_child(widget_class, MsReviewPanel, busy);
  gtk_widget_class_bind_template_child(widget_class, MsReviewPanel, progress);
  gtk_widget_class_bind_template_child(widget_class, MsReviewPanel, view);
  gtk_widget_class_bind_template_child(widget_class, MsReviewPanel, fragments);
  gtk_widget_class_bind_template_child(widget_class, MsReviewPanel, overview);
  gtk_widget_class_bind_template_child(widget_class, MsReviewPanel, witness);
  gtk_widget_class_bind_template_callback(widget_class, show_witness);
  gtk_widget_class_bind_template_callback(widget_class, open_chosen);

  gtk_widget_class_install_action(widget_class, "review.cancel", NULL, cancel);
  gtk_widget_class_install_action(widget_class, "review.save", NULL, choose_folder);
  gtk_widget_class_install_action(widget_class, "review.close", NULL, close_panel);
}

static void ms_review_panel_init(MsReviewPanel *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
}
