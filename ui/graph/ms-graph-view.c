#include "graph/ms-graph-view.h"

#include "graph/ms-pane-view.h"
#include "model/ms-signals.h"
#include "widgets/ms-player-clock.h"
#include "widgets/ms-style.h"

struct _MsGraphView {
  GtkBox parent_instance;
  MsDisplay *display;
  MsPaneView *panes[MS_MOST_PANES];
  uint32_t n_panes;
  MsCanvas *active;
  GMenuModel *menu_model;
  GtkPopover *menu; /* Made when it is first needed. */
  bool feeding;     /* What the canvases report meanwhile is not the user's doing. */
};

G_DEFINE_FINAL_TYPE(MsGraphView, ms_graph_view, GTK_TYPE_BOX)

MsCanvas *ms_graph_view_get_canvas(MsGraphView *self, uint32_t pane) {
  return ms_pane_view_get_canvas(self->panes[pane]);
}

MsCanvas *ms_graph_view_get_active_canvas(MsGraphView *self) {
  return self->active;
}

/* The picture on screen may still be of the stage before. */
static void report_selection(MsGraphView *self) {
  MsPlacement *placement = ms_canvas_get_placement(self->active);
  MsSelection selection = {0};
  if (placement && self->n_panes > 0)
    selection = (MsSelection){ms_canvas_get_selection(self->active),
                              ms_scene_plan_stage(ms_placement_plan(placement)),
                              ms_canvas_get_selected_instr(self->active)};
  ms_display_set_selection(self->display, selection);
}

static void show_panes(MsGraphView *self) {
  MsPane panes[MS_MOST_PANES];
  uint32_t before = self->n_panes;
  self->n_panes = ms_display_get_panes(self->display, panes);
  MsCanvas *first = ms_graph_view_get_canvas(self, 0);
  if (self->n_panes < MS_MOST_PANES)
    self->active = first;

  self->feeding = true;
  for (uint32_t i = 0; i < MS_MOST_PANES; i++)
    ms_pane_view_show(self->panes[i], self->display, i < self->n_panes ? &panes[i] : NULL);
  if (self->n_panes != before)
    ms_canvas_share_camera(first, self->n_panes > 1 ? ms_graph_view_get_canvas(self, 1) : NULL);
  self->feeding = false;
  report_selection(self);
}

static void start_slide(MsGraphView *self) {
  MsPane panes[MS_MOST_PANES];
  for (uint32_t i = ms_display_get_panes(self->display, panes); i-- > 0;)
    ms_canvas_start_over(ms_graph_view_get_canvas(self, i), &panes[i].side->options,
                         ms_display_get_view(self->display)->framing);
}

/* Before and after show one stage, so a selection means the same in both. */
static void canvas_selected(MsGraphView *self, MsCanvas *canvas) {
  if (self->feeding)
    return;
  MsElement element = ms_canvas_get_selection(canvas);
  MsCanvas *other = ms_graph_view_get_canvas(self, canvas == ms_graph_view_get_canvas(self, 0));
  if (self->n_panes == MS_MOST_PANES) {
    self->active = canvas;
    self->feeding = true;
    ms_canvas_set_selection(other, ms_canvas_get_stage(other) == ms_canvas_get_stage(canvas)
                                       ? element
                                       : (MsElement){0});
    self->feeding = false;
  }
  report_selection(self);
}

static void reveal(MsGraphView *self, const MsElement *element) {
  MsCanvas *canvas = ms_graph_view_get_canvas(self, 0);
  ms_canvas_set_selection(canvas, *element);
  ms_canvas_reveal(canvas, *element);
}

static void show_menu(MsGraphView *self, double x, double y, GtkWidget *canvas) {
  graphene_point_t point;
  if (!gtk_widget_compute_point(canvas, GTK_WIDGET(self), &GRAPHENE_POINT_INIT(x, y), &point))
    return;
  if (!self->menu)
    self->menu = ms_context_menu_new(GTK_BOX(self), self->menu_model);
  gtk_popover_set_pointing_to(self->menu, &(GdkRectangle){(int)point.x, (int)point.y, 1, 1});
  gtk_popover_popup(self->menu);
}

void ms_graph_view_set_display(MsGraphView *self, MsDisplay *display, GMenuModel *menu) {
  self->display = display;
  self->menu_model = menu;
  ms_player_drive(ms_display_get_player(display), GTK_WIDGET(self));
  ms_listen(ms_display_get_player(display), "moved", show_panes, self);
  ms_listen(display, "shown", show_panes, self);
  ms_listen(display, "view-changed", show_panes, self);
  ms_listen(display, "slide-shown", start_slide, self);
  ms_listen(display, "reveal", reveal, self);
  for (uint32_t i = 0; i < MS_MOST_PANES; i++) {
    MsCanvas *canvas = ms_graph_view_get_canvas(self, i);
    ms_listen(canvas, "selection-changed", canvas_selected, self);
    ms_listen(canvas, "ready", report_selection, self);
    ms_listen(canvas, "context-menu", show_menu, self);
  }
  show_panes(self);
}

static void apply_font(MsGraphView *self, const char *key, GSettings *settings) {
  g_autofree char *family = g_settings_get_string(settings, key);
  for (uint32_t i = 0; i < MS_MOST_PANES; i++)
    ms_canvas_set_font(ms_graph_view_get_canvas(self, i), *family ? family : NULL);
}

static void apply_switches(MsGraphView *self, const char *key, GSettings *settings) {
  for (uint32_t i = 0; i < MS_MOST_PANES; i++) {
    MsCanvas *canvas = ms_graph_view_get_canvas(self, i);
    ms_canvas_set_show_minimap(canvas, g_settings_get_boolean(settings, "minimap"));
    ms_canvas_set_follow(canvas, g_settings_get_boolean(settings, "follow-step"));
  }
}

void ms_graph_view_use_settings(MsGraphView *self, GSettings *settings) {
  ms_listen(settings, "changed::font", apply_font, self);
  ms_listen(settings, "changed::minimap", apply_switches, self);
  ms_listen(settings, "changed::follow-step", apply_switches, self);
  apply_font(self, "font", settings);
  apply_switches(self, NULL, settings);
}

static void ms_graph_view_class_init(MsGraphViewClass *klass) {
}

static void ms_graph_view_init(MsGraphView *self) {
  GtkWidget *row = g_object_new(GTK_TYPE_BOX, "homogeneous", TRUE, "hexpand", TRUE, NULL);
  for (uint32_t i = 0; i < MS_MOST_PANES; i++) {
    self->panes[i] = g_object_new(MS_TYPE_PANE_VIEW, NULL);
    gtk_box_append(GTK_BOX(row), GTK_WIDGET(self->panes[i]));
  }
  self->active = ms_graph_view_get_canvas(self, 0);
  gtk_box_append(GTK_BOX(self), row);
}
