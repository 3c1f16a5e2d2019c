#include "window/welcome/ms-welcome.h"

#include "widgets/ms-style.h"
#include "window/welcome/ms-recent.h"

enum {
  MAX_RECENT_SHOWN = 5,
  COLUMNS = 2,
};

struct _MsWelcome {
  AdwBin parent_instance;
  GtkWidget *open;
  GtkWidget *recent_section;
  GtkBox *recent;
  GtkGrid *examples;
  int n_examples;
};

G_DEFINE_FINAL_TYPE(MsWelcome, ms_welcome, ADW_TYPE_BIN)

static GtkWidget *new_recent_button(GFile *file) {
  g_autofree char *name = g_filename_display_basename(g_file_peek_path(file));
  g_autofree char *action = ms_recent_action(file);
  GtkWidget *label = ms_line_label_new(NULL);
  gtk_label_set_max_width_chars(GTK_LABEL(label), 1);
  ms_label_show(label, name);
  GtkWidget *button = g_object_new(GTK_TYPE_BUTTON, "child", label, "has-frame", FALSE, NULL);
  gtk_widget_add_css_class(button, "choice");
  gtk_actionable_set_detailed_action_name(GTK_ACTIONABLE(button), action);
  ms_widget_set_tooltip(button, g_file_peek_path(file));
  return button;
}

void ms_welcome_show_recent(MsWelcome *self, const GPtrArray *files) {
  ms_box_empty(self->recent);
  for (unsigned i = 0; i < MIN(files->len, MAX_RECENT_SHOWN); i++)
    gtk_box_append(self->recent, new_recent_button(files->pdata[i]));
  gtk_widget_set_visible(self->recent_section, files->len > 0);
}

static GtkWidget *new_tile(const char *title, const char *subtitle) {
  GtkWidget *tile = ms_choice_button_new(title, subtitle);
  gtk_widget_set_css_classes(tile, (const char *[]){"card", "choice", NULL});
  return tile;
}

GtkWidget *ms_welcome_add_first_example(MsWelcome *self, const char *title, const char *subtitle) {
  GtkWidget *tile = new_tile(title, subtitle);
  gtk_grid_attach(self->examples, tile, 0, -1, COLUMNS, 1);
  return tile;
}

void ms_welcome_add_example(MsWelcome *self, const char *title, const char *subtitle,
                            const char *action) {
  GtkWidget *tile = new_tile(title, subtitle);
  gtk_actionable_set_detailed_action_name(GTK_ACTIONABLE(tile), action);
  gtk_grid_attach(self->examples, tile, self->n_examples % COLUMNS, self->n_examples / COLUMNS, 1,
                  1);
  self->n_examples++;
}

static gboolean ms_welcome_grab_focus(GtkWidget *widget) {
  return gtk_widget_grab_focus(MS_WELCOME(widget)->open);
}

static void ms_welcome_class_init(MsWelcomeClass *klass) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
  widget_class->grab_focus = ms_welcome_grab_focus;
  gtk_widget_class_set_template_from_resource(widget_class,
                                              MS_RESOURCES "/window/welcome/ms-welcome.ui");
  gtk_widget_class_bind_template_child(widget_class, MsWelcome, open);
  gtk_widget_class_bind_template_child(widget_class, MsWelcome, recent_section);
  gtk_widget_class_bind_template_child(widget_class, MsWelcome, recent);
  gtk_widget_class_bind_template_child(widget_class, MsWelcome, examples);
}

static void ms_welcome_init(MsWelcome *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
}
