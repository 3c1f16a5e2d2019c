#include "window/ms-window-private.h"

#define G_SETTINGS_ENABLE_BACKEND
#include <gio/gsettingsbackend.h>

enum {
  NARROW = 1200, /* Below this width the graph needs all the room that it can get. */
  HANDLE_WIDTH = 1,
};

static void apply_pace(MsWindow *self) {
  gboolean animate = TRUE;
  g_object_get(gtk_widget_get_settings(GTK_WIDGET(self)), "gtk-enable-animations", &animate, NULL);
  ms_player_set_pace(ms_display_get_player(ms_window_get_display(self)),
                     g_settings_get_double(self->settings, "animation-speed"), animate);
}

static void apply_llc(MsWindow *self) {
  g_autofree char *llc = g_settings_get_string(self->settings, "llc");
  ms_document_set_default_llc(self->document, llc, g_settings_get_uint(self->settings, "timeout"));
  g_autofree char *clang = g_settings_get_string(self->settings, "clang");
  ms_document_set_default_clang(self->document, clang);
}

/* A size remembered from a large screen must not overflow a small one. */
static void fit_to_screen(MsWindow *self, int *width, int *height) {
  GListModel *monitors = gdk_display_get_monitors(gtk_widget_get_display(GTK_WIDGET(self)));
  GdkRectangle largest = {0};
  for (unsigned i = 0; i < g_list_model_get_n_items(monitors); i++) {
    g_autoptr(GdkMonitor) monitor = g_list_model_get_item(monitors, i);
    GdkRectangle area;
    gdk_monitor_get_geometry(monitor, &area);
    if (area.width > largest.width)
      largest = area;
  }
  if (largest.width > 0) {
    *width = MIN(*width, largest.width);
    *height = MIN(*height, largest.height);
  }
}

/* A pane's position counts from the left, so this waits until the pane has its width: that of a
 * maximised or tiled window is not the one that was asked for. */
static void restore_inspector_width(MsWindow *self) {
  int room = gtk_widget_get_width(GTK_WIDGET(self->inspector_split));
  int width = g_settings_get_int(self->settings, "inspector-width");
  if (room == 0 || !gtk_widget_get_visible(self->inspector))
    return;
  g_signal_handlers_disconnect_by_func(self->inspector_split, restore_inspector_width, self);
  if (width > 0)
    gtk_paned_set_position(self->inspector_split, room - MIN(width, room / 2) - HANDLE_WIDTH);
}

static void restore_state(MsWindow *self) {
  int width = 0;
  int height = 0;
  g_settings_get(self->settings, "window-size", "(ii)", &width, &height);
  fit_to_screen(self, &width, &height);
  gtk_window_set_default_size(GTK_WINDOW(self), width, height);
  if (g_settings_get_boolean(self->settings, "maximized"))
    gtk_window_maximize(GTK_WINDOW(self));

  int sidebar_width = MIN(g_settings_get_int(self->settings, "sidebar-width"),
                          width < NARROW ? width / 5 : width / 2);
  gtk_widget_set_visible(GTK_WIDGET(self->side), g_settings_get_boolean(self->settings, "sidebar"));
  gtk_widget_set_visible(self->inspector, g_settings_get_boolean(self->settings, "inspector"));
  gtk_paned_set_position(GTK_PANED(self->workspace), sidebar_width);
  g_signal_connect_swapped(self->inspector_split, "notify::max-position",
                           G_CALLBACK(restore_inspector_width), self);
}

void ms_window_give_way(MsWindow *self, GtkWidget *side) {
  int width = gtk_widget_get_width(GTK_WIDGET(self));
  if (width == 0)
    gtk_window_get_default_size(GTK_WINDOW(self), &width, &(int){0});
  if (width >= NARROW || !self->has_companion || !gtk_widget_get_visible(self->inspector) ||
      !gtk_widget_get_visible(GTK_WIDGET(self->side)))
    return;
  gtk_widget_set_visible(side, FALSE);
  self->gave_way = side;
  ms_window_update_commands(self);
}

void ms_window_make_room_for_companion(MsWindow *self) {
  ms_window_give_way(self, self->inspector);
}

static void side_toggled(MsWindow *self, GParamSpec *pspec, GtkWidget *side) {
  if (side == self->gave_way)
    self->gave_way = NULL;
  else if (self->gave_way && side == self->inspector && !gtk_widget_get_visible(side))
    gtk_widget_set_visible(self->gave_way, TRUE);
}

static bool is_wanted(const MsWindow *self, GtkWidget *side) {
  return gtk_widget_get_visible(side) || side == self->gave_way;
}

void ms_window_use_settings(MsWindow *self) {
  ms_window_listen(self, self->inspector, "notify::visible", G_CALLBACK(side_toggled), self);
  ms_window_listen(self, self->side, "notify::visible", G_CALLBACK(side_toggled), self);
  restore_state(self);
  ms_graph_view_use_settings(ms_graph_area_get_view(self->graph_area), self->settings);
  ms_window_listen(self, self->settings, "changed::llc", G_CALLBACK(apply_llc), self);
  ms_window_listen(self, self->settings, "changed::clang", G_CALLBACK(apply_llc), self);
  ms_window_listen(self, self->settings, "changed::timeout", G_CALLBACK(apply_llc), self);
  ms_window_listen(self, self->settings, "changed::animation-speed", G_CALLBACK(apply_pace), self);
  ms_window_listen(self, gtk_widget_get_settings(GTK_WIDGET(self)), "notify::gtk-enable-animations",
                   G_CALLBACK(apply_pace), self);
  apply_llc(self);
  apply_pace(self);
}

void ms_window_save_state(MsWindow *self) {
  /* A second object, whose changes go to the disk in one write. */
  g_autoptr(GSettingsSchema) schema = NULL;
  g_autoptr(GObject) backend = NULL;
  g_object_get(self->settings, "settings-schema", &schema, "backend", &backend, NULL);
  g_autoptr(GSettings) batch = g_settings_new_full(schema, G_SETTINGS_BACKEND(backend), NULL);
  g_settings_delay(batch);

  int width = 0;
  int height = 0;
  gtk_window_get_default_size(GTK_WINDOW(self), &width, &height);
  g_settings_set(batch, "window-size", "(ii)", width, height);
  g_settings_set_boolean(batch, "maximized", gtk_window_is_maximized(GTK_WINDOW(self)));
  g_settings_set_boolean(batch, "sidebar", is_wanted(self, GTK_WIDGET(self->side)));
  g_settings_set_boolean(batch, "inspector", is_wanted(self, self->inspector));
  if (!self->side_panel && gtk_widget_get_width(GTK_WIDGET(self->side)) > 0)
    g_settings_set_int(batch, "sidebar-width", gtk_widget_get_width(GTK_WIDGET(self->side)));
  if (gtk_widget_get_width(self->inspector) > 0)
    g_settings_set_int(batch, "inspector-width", gtk_widget_get_width(self->inspector));
  g_settings_apply(batch);
}
