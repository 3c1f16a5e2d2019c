#include "graph/ms-graph-view.h"

#include "graph/ms-pane-view.h"
#include "model/ms-signals.h"
#include "widgets/ms-player-clock.h"
#include "widgets/ms-style.h"

/* The least heights, whose ratio is also how the height is shared until the user drags the handle.
 */
enum {
  PANES_HEIGHT = 120,
  OUTLINE_HEIGHT = 90,
  MAP_HEIGHT = 45, /* Of an outline that stands in for the minimap, or has only */
  FEW_BLOCKS = 4,
  WHEREABOUTS_DELAY_MS = 100,
};

struct _MsGraphView {
  GtkBox parent_instance;
  MsDisplay *display;
  MsPaneView *panes[MS_N_CANVASES];
  GtkPaned *split;
  uint32_t n_panes;
  bool has_map; /* The minimap, or the outline in its place. Not until the settings say so. */
  guint whereabouts_timeout;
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

GtkPaned *ms_graph_view_get_split(MsGraphView *self) {
  return self->split;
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

static MsCanvas *outline_of(MsGraphView *self) {
  return ms_graph_view_get_canvas(self, MS_OUTLINE_CANVAS);
}

/* Over Before and After there is one outline, of the diff. */
static void show_outline(MsGraphView *self, MsPane pane) {
  MsCanvas *first = ms_graph_view_get_canvas(self, 0);
  bool split = ms_display_is_split(self->display);
  bool shown = self->n_panes > 0 && (split || (self->has_map && ms_canvas_shows_strip(first)));
  ms_canvas_set_show_minimap(first, self->has_map && !shown);
  bool is_new = !ms_canvas_get_stage(outline_of(self));
  pane.heading = NULL;
  if (self->n_panes > 1)
    pane.moment.mode = MS_VIEW_DIFF;
  MsPaneView *view = self->panes[MS_OUTLINE_CANVAS];
  const MsStage *stage = shown ? pane.side->stage : NULL;
  bool is_tall =
      split && stage && MAX(stage->before->n_blocks, stage->after->n_blocks) > FEW_BLOCKS;
  gtk_widget_set_size_request(GTK_WIDGET(view), -1, is_tall ? OUTLINE_HEIGHT : MAP_HEIGHT);
  ms_pane_view_show(view, self->display, shown ? &pane : NULL, MS_FORM_OUTLINE);
  if (shown && is_new)
    ms_canvas_set_selection(outline_of(self), ms_canvas_get_selection(first));
}

static void show_panes(MsGraphView *self) {
  MsPane panes[MS_MOST_PANES] = {0};
  MsForm form =
      ms_display_is_split(self->display) ? MS_FORM_LISTING : ms_display_get_form(self->display);
  uint32_t before = self->n_panes;
  self->n_panes = ms_display_get_panes(self->display, panes);
  MsCanvas *first = ms_graph_view_get_canvas(self, 0);
  if (self->n_panes < MS_MOST_PANES)
    self->active = first;

  self->feeding = true;
  for (uint32_t i = 0; i < MS_MOST_PANES; i++)
    ms_pane_view_show(self->panes[i], self->display, i < self->n_panes ? &panes[i] : NULL, form);
  if (self->n_panes != before)
    ms_canvas_share_camera(first, self->n_panes > 1 ? ms_graph_view_get_canvas(self, 1) : NULL);
  show_outline(self, panes[0]);
  self->feeding = false;
  report_selection(self);
}

static void start_slide(MsGraphView *self) {
  MsPane panes[MS_MOST_PANES];
  for (uint32_t i = ms_display_get_panes(self->display, panes); i-- > 0;)
    ms_canvas_start_over(ms_graph_view_get_canvas(self, i), &panes[i].side->options,
                         ms_display_get_view(self->display)->framing);
}

/* A selection means the same in all canvases that show one stage. The panes share a camera, so it
 * is only between them and the outline that it has to be brought into sight. */
static void canvas_selected(MsGraphView *self, MsCanvas *canvas) {
  if (self->feeding)
    return;
  MsElement element = ms_canvas_get_selection(canvas);
  MsCanvas *outline = outline_of(self);
  self->active = canvas == outline ? ms_graph_view_get_canvas(self, 0) : canvas;
  self->feeding = true;
  for (uint32_t i = 0; i < MS_N_CANVASES; i++) {
    MsCanvas *other = ms_graph_view_get_canvas(self, i);
    bool same_stage = ms_canvas_get_stage(other) == ms_canvas_get_stage(canvas);
    if (other != canvas)
      ms_canvas_set_selection(other, same_stage ? element : (MsElement){0});
  }
  self->feeding = false;
  if (canvas == outline)
    ms_canvas_reveal(self->active, element);
  else
    ms_canvas_show_selection(outline);
  report_selection(self);
}

static void show_whereabouts(void *data) {
  MsGraphView *self = data;
  self->whereabouts_timeout = 0;
  ms_canvas_set_whereabouts(outline_of(self),
                            ms_canvas_block_in_view(ms_graph_view_get_canvas(self, 0)));
}

/* Not for each frame, in which both canvases would then be painted. */
static void camera_moved(MsGraphView *self) {
  g_clear_handle_id(&self->whereabouts_timeout, g_source_remove);
  if (ms_canvas_get_stage(outline_of(self)))
    self->whereabouts_timeout = g_timeout_add_once(WHEREABOUTS_DELAY_MS, show_whereabouts, self);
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
  g_set_weak_pointer(&self->display, display);
  self->menu_model = menu;
  ms_player_drive(ms_display_get_player(display), GTK_WIDGET(self));
  ms_listen(ms_display_get_player(display), "moved", show_panes, self);
  ms_listen(display, "shown", show_panes, self);
  ms_listen(display, "view-changed", show_panes, self);
  ms_listen(display, "slide-shown", start_slide, self);
  ms_listen(display, "reveal", reveal, self);
  for (uint32_t i = 0; i < MS_N_CANVASES; i++) {
    MsCanvas *canvas = ms_graph_view_get_canvas(self, i);
    ms_listen(canvas, "selection-changed", canvas_selected, self);
    ms_listen(canvas, "ready", show_panes, self);
    ms_listen(canvas, "context-menu", show_menu, self);
  }
  ms_listen(ms_graph_view_get_canvas(self, 0), "camera-changed", camera_moved, self);
  show_panes(self);
}

static void apply_font(MsGraphView *self, const char *key, GSettings *settings) {
  g_autofree char *family = g_settings_get_string(settings, key);
  for (uint32_t i = 0; i < MS_N_CANVASES; i++)
    ms_canvas_set_font(ms_graph_view_get_canvas(self, i), *family ? family : NULL);
}

static void apply_switches(MsGraphView *self, const char *key, GSettings *settings) {
  for (uint32_t i = 0; i < MS_N_CANVASES; i++)
    ms_canvas_set_follow(ms_graph_view_get_canvas(self, i),
                         g_settings_get_boolean(settings, "follow-step"));
  self->has_map = g_settings_get_boolean(settings, "minimap");
  if (self->display)
    show_panes(self);
}

void ms_graph_view_use_settings(MsGraphView *self, GSettings *settings) {
  ms_listen(settings, "changed::font", apply_font, self);
  ms_listen(settings, "changed::minimap", apply_switches, self);
  ms_listen(settings, "changed::follow-step", apply_switches, self);
  apply_font(self, "font", settings);
  apply_switches(self, NULL, settings);
}

static void ms_graph_view_dispose(GObject *object) {
  MsGraphView *self = MS_GRAPH_VIEW(object);
  g_clear_handle_id(&self->whereabouts_timeout, g_source_remove);
  g_clear_weak_pointer(&self->display);
  G_OBJECT_CLASS(ms_graph_view_parent_class)->dispose(object);
}

static void ms_graph_view_class_init(MsGraphViewClass *klass) {
  G_OBJECT_CLASS(klass)->dispose = ms_graph_view_dispose;
}

static void ms_graph_view_init(MsGraphView *self) {
  GtkWidget *row = g_object_new(GTK_TYPE_BOX, "homogeneous", TRUE, NULL);
  self->split = g_object_new(GTK_TYPE_PANED, "start-child", row, "height-request", PANES_HEIGHT,
                             "shrink-start-child", FALSE, "shrink-end-child", FALSE, NULL);
  for (uint32_t i = 0; i < MS_N_CANVASES; i++)
    self->panes[i] = g_object_new(MS_TYPE_PANE_VIEW, "visible", i == 0, NULL);
  for (uint32_t i = 0; i < MS_MOST_PANES; i++)
    gtk_box_append(GTK_BOX(row), GTK_WIDGET(self->panes[i]));
  self->active = ms_graph_view_get_canvas(self, 0);
  ms_canvas_set_fills_room(outline_of(self), true);
  gtk_box_append(GTK_BOX(self),
                 g_object_new(GTK_TYPE_PANED, "orientation", GTK_ORIENTATION_VERTICAL, "hexpand",
                              TRUE, "start-child", self->panes[MS_OUTLINE_CANVAS], "end-child",
                              self->split, "shrink-start-child", FALSE, "shrink-end-child", FALSE,
                              NULL));
}
