#include "source/ms-source-pane.h"

#include "mir/debug/ms-debug-loc.h"
#include "widgets/ms-style.h"

#include <glib/gi18n-lib.h>

enum {
  MOST_FILES = 100
};

struct _MsSourcePane {
  GtkBox parent_instance;
  GtkMenuButton *chooser;
  GtkWidget *name;
  GMenu *files;
  GtkWidget *notice;
  GtkWidget *heading;
  GtkWidget *words;
  GtkWidget *locate;
  GtkWidget *scroller;
  MsCodeView *view;
  GtkWidget *footer;
  GtkWidget *status;
  GtkWidget *calls;
  GPtrArray *names; /* Those in `files`. */
};

G_DEFINE_FINAL_TYPE(MsSourcePane, ms_source_pane, GTK_TYPE_BOX)

static unsigned chosen_signal;

MsSourcePane *ms_source_pane_new(void) {
  gtk_source_init();
  return g_object_new(MS_TYPE_SOURCE_PANE, NULL);
}

MsCodeView *ms_source_pane_get_view(MsSourcePane *self) {
  return self->view;
}

void ms_source_pane_show(MsSourcePane *self, const MsPaneContent *content) {
  const char *path = content->text ? content->text->path : content->file;
  ms_label_show(self->name, path ? ms_debug_file_base(path) : _("Source"));
  ms_widget_set_tooltip(GTK_WIDGET(self->chooser), path);
  ms_code_view_set_text(self->view, content->text);
  gtk_widget_set_visible(self->scroller, content->text || !content->notice);
  gtk_widget_set_visible(self->footer, content->text != NULL);

  ms_label_show(self->heading, content->heading);
  ms_label_show(self->words, content->notice);
  gtk_widget_set_visible(self->locate, content->offers_locating);
  gtk_widget_set_visible(self->notice, content->notice != NULL);
  ms_widget_set_class(self->notice, "notice", content->text != NULL);
  ms_widget_set_class(self->notice, "absence", content->text == NULL);
}

static bool lists(const MsSourcePane *self, const char *const *files, unsigned count) {
  for (unsigned i = 0; count == self->names->len && i < count; i++)
    if (!g_str_equal(files[i], self->names->pdata[i]))
      return false;
  return count == self->names->len;
}

/* A name that two files share comes with its folders. An underscore would mark a mnemonic. */
static char *label_file(const char *const *files, unsigned count, unsigned index) {
  const char *name = ms_debug_file_base(files[index]);
  bool is_shared = false;
  for (unsigned i = 0; i < count; i++)
    is_shared |= i != index && g_str_equal(name, ms_debug_file_base(files[i]));
  g_autofree char *valid = g_utf8_make_valid(is_shared ? files[index] : name, -1);
  GString *label = g_string_new(valid);
  g_string_replace(label, "_", "__", 0);
  return g_string_free(label, FALSE);
}

void ms_source_pane_set_files(MsSourcePane *self, const char *const *files) {
  unsigned count = files ? MIN(g_strv_length((char **)files), MOST_FILES) : 0;
  if (lists(self, files, count))
    return;
  g_ptr_array_set_size(self->names, 0);
  g_menu_remove_all(self->files);
  for (unsigned i = 0; i < count; i++) {
    g_autofree char *label = label_file(files, count, i);
    g_autofree char *action = g_strdup_printf("source.choose-file(uint32 %u)", i);
    g_menu_append(self->files, label, action);
    g_ptr_array_add(self->names, g_strdup(files[i]));
  }
}

void ms_source_pane_set_status(MsSourcePane *self, const char *status, bool has_calls) {
  gtk_label_set_text(GTK_LABEL(self->status), status);
  gtk_widget_set_visible(self->calls, has_calls);
}

static void choose_file(GtkWidget *widget, const char *action, GVariant *parameter) {
  MsSourcePane *self = MS_SOURCE_PANE(widget);
  uint32_t index = g_variant_get_uint32(parameter);
  g_autofree char *file = index < self->names->len ? g_strdup(self->names->pdata[index]) : NULL;
  if (file)
    g_signal_emit(self, chosen_signal, 0, file);
}

static gboolean yield_to_user(MsSourcePane *self, GdkEvent *event) {
  GdkEventType type = gdk_event_get_event_type(event);
  if (type == GDK_SCROLL || type == GDK_BUTTON_PRESS || type == GDK_TOUCH_BEGIN)
    ms_code_view_scroll_to(self->view, 0);
  return GDK_EVENT_PROPAGATE;
}

static void ms_source_pane_finalize(GObject *object) {
  g_ptr_array_unref(MS_SOURCE_PANE(object)->names);
  G_OBJECT_CLASS(ms_source_pane_parent_class)->finalize(object);
}

static void ms_source_pane_class_init(MsSourcePaneClass *klass) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
  G_OBJECT_CLASS(klass)->finalize = ms_source_pane_finalize;
  chosen_signal = g_signal_new("file-chosen", MS_TYPE_SOURCE_PANE, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                               NULL, G_TYPE_NONE, 1, G_TYPE_POINTER);
  g_type_ensure(MS_TYPE_CODE_VIEW);
  gtk_widget_class_install_action(widget_class, "source.choose-file", "u", choose_file);
  gtk_widget_class_set_template_from_resource(widget_class,
                                              MS_RESOURCES "/source/ms-source-pane.ui");
  gtk_widget_class_bind_template_child(widget_class, MsSourcePane, chooser);
  gtk_widget_class_bind_template_child(widget_class, MsSourcePane, name);
  gtk_widget_class_bind_template_child(widget_class, MsSourcePane, files);
  gtk_widget_class_bind_template_child(widget_class, MsSourcePane, notice);
  gtk_widget_class_bind_template_child(widget_class, MsSourcePane, heading);
  gtk_widget_class_bind_template_child(widget_class, MsSourcePane, words);
  gtk_widget_class_bind_template_child(widget_class, MsSourcePane, locate);
  gtk_widget_class_bind_template_child(widget_class, MsSourcePane, scroller);
  gtk_widget_class_bind_template_child(widget_class, MsSourcePane, view);
  gtk_widget_class_bind_template_child(widget_class, MsSourcePane, footer);
  gtk_widget_class_bind_template_child(widget_class, MsSourcePane, status);
  gtk_widget_class_bind_template_child(widget_class, MsSourcePane, calls);
}

static void ms_source_pane_init(MsSourcePane *self) {
  self->names = g_ptr_array_new_with_free_func(g_free);
  gtk_widget_init_template(GTK_WIDGET(self));
  /* Highlighting makes the view measure lines while it is drawn. Bars that were drawn after it
   * would have lost their allocation by then. */
  gtk_widget_insert_before(GTK_WIDGET(self->view), self->scroller, NULL);
  GtkEventController *watcher = gtk_event_controller_legacy_new();
  gtk_event_controller_set_propagation_phase(watcher, GTK_PHASE_CAPTURE);
  g_signal_connect_swapped(watcher, "event", G_CALLBACK(yield_to_user), self);
  gtk_widget_add_controller(self->scroller, watcher);
}
