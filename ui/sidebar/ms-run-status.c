#include "sidebar/ms-run-status.h"

#include "model/ms-signals.h"
#include "widgets/ms-style.h"

#include <glib/gi18n-lib.h>

struct _MsRunStatus {
  GtkBox parent_instance;
  MsDocument *document;
  GtkWidget *state;
  GtkWidget *copy;
  GtkWidget *stop;
  GtkWidget *progress;
  GtkWidget *command;
};

G_DEFINE_FINAL_TYPE(MsRunStatus, ms_run_status, GTK_TYPE_BOX)

static const char *describe(MsSourceProgress progress, bool runs_llc) {
  switch (progress.state) {
  case MS_SOURCE_LOADING:
    if (progress.is_in_clang)
      return _("Running clang…");
    if (progress.function)
      return progress.function;
    return runs_llc ? _("Running llc…") : _("Reading…");
  case MS_SOURCE_COMPLETE:
    return _("llc finished");
  case MS_SOURCE_CANCELLED:
    return _("llc was stopped");
  default:
    return _("llc failed");
  }
}

static void update(MsRunStatus *self) {
  MsSource *source = ms_document_get_latest_source(self->document);
  bool loading = source && ms_document_is_loading(self->document);
  const char *command = source ? ms_source_command(source) : NULL;
  gtk_widget_set_visible(GTK_WIDGET(self), loading || command);
  if (!source)
    return;

  MsSourceProgress progress = ms_source_progress(source);
  g_autofree char *slow =
      loading && progress.slow_seconds > 0
          ? g_strdup_printf(_("%s is slow: %u s"), progress.is_in_clang ? "clang" : "llc",
                            progress.slow_seconds)
          : NULL;
  g_autofree char *share =
      loading && progress.n_functions > 1 && progress.state == MS_SOURCE_LOADING
          ? g_strdup_printf(_("%zu of %zu functions"), progress.n_done, progress.n_functions)
          : NULL;
  ms_label_show(self->state, slow ? slow : share ? share : describe(progress, command != NULL));
  ms_label_show(self->command, command);
  ms_widget_set_tooltip(self->command, command);
  gtk_widget_set_visible(self->copy, command != NULL);
  gtk_widget_set_visible(self->stop, loading);
  gtk_widget_set_visible(self->progress, loading);
  if (progress.fraction < 0)
    gtk_progress_bar_pulse(GTK_PROGRESS_BAR(self->progress));
  else
    gtk_progress_bar_set_fraction(GTK_PROGRESS_BAR(self->progress), progress.fraction);
}

static void copy_command(MsRunStatus *self) {
  MsSource *source = ms_document_get_latest_source(self->document);
  g_autofree char *command = g_utf8_make_valid(ms_source_command(source), -1);
  gdk_clipboard_set_text(gtk_widget_get_clipboard(GTK_WIDGET(self)), command);
}

void ms_run_status_set_document(MsRunStatus *self, MsDocument *document) {
  self->document = document;
  ms_listen(document, "status-changed", update, self);
}

static void ms_run_status_class_init(MsRunStatusClass *klass) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
  gtk_widget_class_set_template_from_resource(widget_class,
                                              MS_RESOURCES "/sidebar/ms-run-status.ui");
  gtk_widget_class_bind_template_child(widget_class, MsRunStatus, state);
  gtk_widget_class_bind_template_child(widget_class, MsRunStatus, copy);
  gtk_widget_class_bind_template_child(widget_class, MsRunStatus, stop);
  gtk_widget_class_bind_template_child(widget_class, MsRunStatus, progress);
  gtk_widget_class_bind_template_child(widget_class, MsRunStatus, command);
  gtk_widget_class_bind_template_callback(widget_class, copy_command);
}

static void ms_run_status_init(MsRunStatus *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
}
