/* The commands that export and copy what the window shows. */
#include "export/ms-export-dialog.h"
#include "export/ms-export-job.h"
#include "export/ms-window-view.h"
#include "model/ms-job.h"
#include "widgets/ms-style.h"
#include "window/ms-features.h"

#include <glib/gi18n-lib.h>

typedef struct {
  MsWindow *window;
  GCancellable *copying;
} Exporter;

static bool has_graph(void *data) {
  return ms_display_get_stage(ms_window_get_display(((Exporter *)data)->window)) != NULL;
}

static bool has_change(void *data) {
  const MsStage *stage = ms_display_get_stage(ms_window_get_display(((Exporter *)data)->window));
  return stage && ms_stage_changes(stage);
}

static void export(void *data) {
  ms_export_dialog_show(((Exporter *)data)->window);
}

static void copied(void *owner, const MsExportResult *result) {
  MsWindow *window = ((Exporter *)owner)->window;
  GdkClipboard *clipboard = gtk_widget_get_clipboard(GTK_WIDGET(window));
  if (result->error) {
    ms_window_alert(window, _("Could Not Copy"), result->error);
  } else if (result->texture) {
    gdk_clipboard_set_texture(clipboard, result->texture);
    ms_window_toast(window, _("Copied the view as an image"));
  } else {
    g_autofree char *text = g_utf8_make_valid(g_bytes_get_data(result->bytes, NULL),
                                              (gssize)g_bytes_get_size(result->bytes));
    gdk_clipboard_set_text(clipboard, text);
    ms_window_toast(window, _("Copied the change as Markdown"));
  }
}

static void copy_as(Exporter *self, MsFormat format) {
  g_autofree char *font = ms_window_get_code_font(self->window);
  MsSlide slide = {NULL, ms_window_get_view(self->window)};
  /* The change is the whole pass's, at whatever step the player stands. */
  if (format == MS_FORMAT_MARKDOWN) {
    slide.view.first_step = slide.view.last_step = MS_NO_STEP;
    slide.view.primary.options.form = slide.view.compared.options.form = MS_FORM_GRAPH;
  }
  MsExportOrder order = {
      &slide, 1, .options = {.format = format, .page.theme = ms_style_theme(), .font = font}};
  ms_export_start(&self->copying, &order, copied, self);
}

static void copy_image(void *data) {
  copy_as(data, MS_FORMAT_PNG);
}

static void copy_markdown(void *data) {
  copy_as(data, MS_FORMAT_MARKDOWN);
}

static const MsCommand commands[] = {
    {"export", N_("Export…"), "<Control>e", MS_TOPIC_EXPORT, MS_MENU_FILE, export, has_graph},
    {"copy-image", N_("Copy as Image"), "<Control><Shift>c", MS_TOPIC_EXPORT, MS_MENU_FILE,
     copy_image, has_graph},
    {"copy-markdown", N_("Copy Change as Markdown"), "<Control><Shift>m", MS_TOPIC_EXPORT,
     MS_MENU_FILE | MS_MENU_PASS, copy_markdown, has_change},
};

static void release(void *data) {
  ms_job_cancel(&((Exporter *)data)->copying);
  g_free(data);
}

void ms_export_attach(MsWindow *window) {
  Exporter *self = g_new0(Exporter, 1);
  self->window = window;
  ms_window_keep(window, self, release);
  ms_window_add_commands(window, commands, G_N_ELEMENTS(commands), self);
  ms_window_add_header_button(window, g_object_new(GTK_TYPE_BUTTON, "label", _("Export"),
                                                   "action-name", "win.export", "tooltip-text",
                                                   _("Export a Picture (Ctrl+E)"), "focus-on-click",
                                                   FALSE, NULL));
}
