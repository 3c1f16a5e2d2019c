#include "graph/ms-find-bar.h"

#include "model/ms-signals.h"
#include "widgets/ms-style.h"

#include <glib/gi18n-lib.h>

struct _MsFindBar {
  GtkBox parent_instance;
  MsGraphView *view;
  GtkEditable *entry;
  GtkLabel *count;
  bool wants_first; /* The user has typed, and no match is in sight yet. */
};

G_DEFINE_FINAL_TYPE(MsFindBar, ms_find_bar, GTK_TYPE_BOX)

static MsCanvas *canvas_of(MsFindBar *self) {
  return ms_graph_view_get_active_canvas(self->view);
}

bool ms_find_bar_has_matches(MsFindBar *self) {
  return ms_canvas_count_matches(canvas_of(self), NULL) > 0;
}

void ms_find_bar_move(MsFindBar *self, bool backwards) {
  ms_canvas_next_match(canvas_of(self), backwards);
}

static void next_match(MsFindBar *self) {
  ms_find_bar_move(self, false);
}

static void previous_match(MsFindBar *self) {
  ms_find_bar_move(self, true);
}

static void matches_changed(MsFindBar *self) {
  uint32_t current = 0;
  uint32_t total = ms_canvas_count_matches(canvas_of(self), &current);
  bool searching = gtk_editable_get_text(self->entry)[0] != '\0';
  g_autofree char *text =
      current > 0
          ? g_strdup_printf(_("%u of %u"), current, total)
          : g_strdup_printf(g_dngettext(GETTEXT_PACKAGE, "%u match", "%u matches", total), total);
  gtk_label_set_text(self->count, searching ? text : "");
  ms_widget_set_class(GTK_WIDGET(self->entry), "error", searching && total == 0);

  if (self->wants_first && total > 0) {
    self->wants_first = false;
    if (current == 0)
      next_match(self);
  }
}

/* A closed bar keeps its text for next time, but lights nothing up. */
static void search(MsFindBar *self) {
  bool open = gtk_widget_get_visible(GTK_WIDGET(self));
  for (uint32_t pane = 0; pane < MS_N_CANVASES; pane++)
    ms_canvas_set_search(ms_graph_view_get_canvas(self->view, pane),
                         open ? gtk_editable_get_text(self->entry) : NULL);
}

static void search_changed(MsFindBar *self) {
  self->wants_first = true;
  search(self);
}

static void close_bar(MsFindBar *self) {
  gtk_widget_grab_focus(GTK_WIDGET(canvas_of(self)));
  gtk_widget_set_visible(GTK_WIDGET(self), FALSE);
  search(self);
}

void ms_find_bar_open(MsFindBar *self, const char *text) {
  gtk_widget_set_visible(GTK_WIDGET(self), TRUE);
  if (text) {
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    gtk_editable_set_text(self->entry, valid);
  }
  gtk_widget_grab_focus(GTK_WIDGET(self->entry));
  gtk_editable_select_region(self->entry, 0, -1);
  search(self);
}

void ms_find_bar_set_view(MsFindBar *self, MsGraphView *view) {
  self->view = view;
  for (uint32_t pane = 0; pane < 2; pane++)
    ms_listen(ms_graph_view_get_canvas(view, pane), "matches-changed", matches_changed, self);
}

static void ms_find_bar_class_init(MsFindBarClass *klass) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
  gtk_widget_class_set_template_from_resource(widget_class, MS_RESOURCES "/graph/ms-find-bar.ui");
  gtk_widget_class_bind_template_child(widget_class, MsFindBar, entry);
  gtk_widget_class_bind_template_child(widget_class, MsFindBar, count);
  gtk_widget_class_bind_template_callback(widget_class, close_bar);
  gtk_widget_class_bind_template_callback(widget_class, search_changed);
  gtk_widget_class_bind_template_callback(widget_class, next_match);
  gtk_widget_class_bind_template_callback(widget_class, previous_match);
}

static void ms_find_bar_init(MsFindBar *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
}
