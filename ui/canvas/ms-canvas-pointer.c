/* What the mouse, the touchpad and fingers do on the canvas. */
#include "canvas/ms-canvas-private.h"

#include <math.h>

enum {
  DRAG_THRESHOLD = 4,
  WHEEL_STEP = 70,
};

#define WHEEL_ZOOM 1.2

/* A listing's edges are the names of blocks in its heads. */
static bool is_link(MsCanvas *self, MsElement element) {
  return (element.kind == MS_ELEMENT_OPERAND && element.to != MS_NO_ID) ||
         (element.kind == MS_ELEMENT_EDGE && ms_canvas_shows_text(self));
}

static void follow_link(MsCanvas *self, MsElement link, MsPoint at) {
  bool leads_here =
      link.kind == MS_ELEMENT_EDGE &&
      ms_locate_nearest(self->placement, self->shown, ms_canvas_to_graph(self, at)).block ==
          link.to;
  ms_canvas_go_to(self, ms_element_block(leads_here ? link.block : link.to));
}

static bool holds_shift(void *controller) {
  return gtk_event_controller_get_current_event_state(controller) & GDK_SHIFT_MASK;
}

static void update_hover(MsCanvas *self) {
  MsCanvasPointer *pointer = &self->pointer;
  bool pointing = pointer->inside && !pointer->dragging;
  MsElement element = pointing ? ms_canvas_pick(self, pointer->position) : (MsElement){0};
  bool acts =
      is_link(self, element) || element.kind == MS_ELEMENT_FOLD || element.kind == MS_ELEMENT_GROUP;
  const char *cursor = pointer->dragging && !pointer->selects ? "grabbing"
                       : acts                                 ? "pointer"
                                                              : NULL;
  if (g_strcmp0(cursor, pointer->cursor) != 0)
    gtk_widget_set_cursor_from_name(GTK_WIDGET(self), pointer->cursor = cursor);
  if (ms_element_equal(element, self->hover))
    return;
  self->hover = element;
  ms_canvas_redraw(self);
}

static void on_motion(MsCanvas *self, double x, double y) {
  self->pointer.position = (MsPoint){x, y};
  self->pointer.inside = true;
  update_hover(self);
}

static void on_leave(MsCanvas *self) {
  self->pointer.inside = false;
  update_hover(self);
}

static void click(MsCanvas *self, MsPoint at) {
  MsElement element = ms_canvas_pick(self, at);
  if (element.kind == MS_ELEMENT_FOLD)
    ms_canvas_toggle_fold(self, element.block);
  else if (element.kind == MS_ELEMENT_GROUP)
    ms_canvas_toggle_group(self, element.block);
  else if (is_link(self, element))
    follow_link(self, element, at);
  else
    ms_canvas_set_selection(self, element);
}

/* Goes along an edge, or in close to anything else. */
static void double_click(MsCanvas *self, MsPoint at) {
  MsElement element = ms_canvas_pick(self, at);
  if (element.kind == MS_ELEMENT_EDGE)
    ms_canvas_go_to(self, ms_element_block(element.to));
  else if (self->camera.goal.zoom < 1)
    ms_canvas_zoom_to(self, 1, at, true);
}

static void on_pressed(MsCanvas *self, int n_press, double x, double y, GtkGestureSingle *gesture) {
  gtk_widget_grab_focus(GTK_WIDGET(self));
  if (gtk_gesture_single_get_current_button(gesture) != GDK_BUTTON_SECONDARY)
    return;
  MsElement element = ms_canvas_pick(self, (MsPoint){x, y});
  /* The menu for a range of rows is that of any of them. */
  if (!ms_canvas_has_range(self))
    ms_canvas_set_selection(self, element.kind >= MS_ELEMENT_FOLD ? ms_element_block(element.block)
                                                                  : element);
  gtk_gesture_set_state(GTK_GESTURE(gesture), GTK_EVENT_SEQUENCE_CLAIMED);
  g_signal_emit_by_name(self, "context-menu", x, y);
}

static void on_released(MsCanvas *self, int n_press, double x, double y,
                        GtkGestureSingle *gesture) {
  if (gtk_gesture_single_get_current_button(gesture) != GDK_BUTTON_PRIMARY ||
      self->pointer.dragged || self->pointer.on_minimap ||
      ms_canvas_turn_card(self, (MsPoint){x, y}))
    return;
  if (holds_shift(gesture) && ms_canvas_shows_text(self))
    ms_canvas_extend_selection_to(self, y);
  else if (n_press == 2 && !ms_canvas_shows_text(self))
    double_click(self, (MsPoint){x, y});
  else
    click(self, (MsPoint){x, y});
}

static void on_drag_begin(MsCanvas *self, double x, double y, GtkGestureSingle *gesture) {
  MsRect minimap = ms_canvas_minimap_rect(self);
  /* A finger has a sequence, and scrolls. */
  self->pointer.selects = ms_canvas_shows_text(self) &&
                          gtk_gesture_single_get_button(gesture) == GDK_BUTTON_PRIMARY &&
                          !gtk_gesture_single_get_current_sequence(gesture);
  self->pointer.grabbed = self->camera.now;
  self->pointer.dragged = false;
  self->pointer.on_minimap = !ms_rect_is_empty(minimap) && ms_rect_holds(minimap, (MsPoint){x, y});
  if (self->pointer.on_minimap)
    ms_canvas_go_by_minimap(self, (MsPoint){x, y});
}

static void on_drag_update(MsCanvas *self, double dx, double dy, GtkGestureDrag *gesture) {
  MsCanvasPointer *pointer = &self->pointer;
  if (!pointer->dragged && hypot(dx, dy) < DRAG_THRESHOLD)
    return;
  MsPoint start;
  gtk_gesture_drag_get_start_point(gesture, &start.x, &start.y);
  bool selects = pointer->selects && ms_canvas_shows_text(self);
  if (selects && !pointer->dragged && !holds_shift(gesture)) {
    ms_canvas_set_selection(self, (MsElement){0});
    ms_canvas_extend_selection_to(self, start.y);
  }
  pointer->dragged = pointer->dragging = true;
  update_hover(self);
  MsCamera camera = pointer->grabbed;
  camera.center = (MsPoint){camera.center.x - dx / camera.zoom, camera.center.y - dy / camera.zoom};
  if (selects)
    ms_canvas_extend_selection_to(self, start.y + dy);
  else if (pointer->on_minimap)
    ms_canvas_go_by_minimap(self, (MsPoint){start.x + dx, start.y + dy});
  else
    ms_canvas_steer(self, camera, false);
}

static void on_drag_end(MsCanvas *self) {
  self->pointer.dragging = false;
  update_hover(self);
}

static void on_pinch_begin(MsCanvas *self) {
  self->pointer.grabbed = self->camera.now;
}

static void on_pinch(MsCanvas *self, double scale, GtkGesture *gesture) {
  MsPoint pivot = self->pointer.position;
  gtk_gesture_get_bounding_box_center(gesture, &pivot.x, &pivot.y);
  ms_canvas_zoom_to(self, self->pointer.grabbed.zoom * scale, pivot, false);
}

/* A wheel's clicks glide. A touchpad's pixels are followed as they come. */
static gboolean on_scroll(MsCanvas *self, double dx, double dy, GtkEventControllerScroll *scroll) {
  GdkModifierType state =
      gtk_event_controller_get_current_event_state(GTK_EVENT_CONTROLLER(scroll));
  bool wheel = gtk_event_controller_scroll_get_unit(scroll) == GDK_SCROLL_UNIT_WHEEL;
  double pixels = wheel ? WHEEL_STEP : 1;
  if (state & GDK_CONTROL_MASK)
    ms_canvas_zoom_to(self, self->camera.goal.zoom * pow(WHEEL_ZOOM, -dy * pixels / WHEEL_STEP),
                      self->pointer.position, wheel);
  else if (state & GDK_SHIFT_MASK)
    ms_canvas_pan(self, (MsPoint){dy * pixels, dx * pixels}, wheel);
  else
    ms_canvas_pan(self, (MsPoint){dx * pixels, dy * pixels}, wheel);
  self->hover = (MsElement){0};
  return GDK_EVENT_STOP;
}

static gboolean on_query_tooltip(MsCanvas *self, int x, int y, gboolean by_keyboard,
                                 GtkTooltip *tooltip) {
  MsElement element = by_keyboard ? self->selection : ms_canvas_pick(self, (MsPoint){x, y});
  g_autofree char *text = self->pointer.dragging ? NULL : ms_canvas_describe(self, element);
  if (text)
    gtk_tooltip_set_text(tooltip, text);
  self->pointer.gave_tooltip = text != NULL;
  return text != NULL;
}

/* GTK keeps a tooltip until the pointer moves. Asking the window, which has none, hides it. */
void ms_canvas_drop_tooltip(MsCanvas *self) {
  GtkRoot *root = gtk_widget_get_root(GTK_WIDGET(self));
  if (self->pointer.gave_tooltip && root)
    gtk_widget_trigger_tooltip_query(GTK_WIDGET(root));
  self->pointer.gave_tooltip = false;
}

static void *add(MsCanvas *self, void *controller) {
  gtk_widget_add_controller(GTK_WIDGET(self), controller);
  return controller;
}

void ms_canvas_init_pointer(MsCanvas *self) {
  void *motion = add(self, gtk_event_controller_motion_new());
  g_signal_connect_swapped(motion, "motion", G_CALLBACK(on_motion), self);
  g_signal_connect_swapped(motion, "leave", G_CALLBACK(on_leave), self);
  GtkGestureSingle *clicks = add(self, gtk_gesture_click_new());
  gtk_gesture_single_set_button(clicks, 0);
  g_signal_connect_swapped(clicks, "pressed", G_CALLBACK(on_pressed), self);
  g_signal_connect_swapped(clicks, "released", G_CALLBACK(on_released), self);
  for (unsigned button = GDK_BUTTON_PRIMARY; button <= GDK_BUTTON_MIDDLE; button++) {
    GtkGestureSingle *drag = add(self, gtk_gesture_drag_new());
    gtk_gesture_single_set_button(drag, button);
    g_signal_connect_swapped(drag, "drag-begin", G_CALLBACK(on_drag_begin), self);
    g_signal_connect_swapped(drag, "drag-update", G_CALLBACK(on_drag_update), self);
    g_signal_connect_swapped(drag, "drag-end", G_CALLBACK(on_drag_end), self);
  }
  GtkGesture *pinch = add(self, gtk_gesture_zoom_new());
  g_signal_connect_swapped(pinch, "begin", G_CALLBACK(on_pinch_begin), self);
  g_signal_connect_swapped(pinch, "scale-changed", G_CALLBACK(on_pinch), self);
  void *scroll = add(self, gtk_event_controller_scroll_new(GTK_EVENT_CONTROLLER_SCROLL_BOTH_AXES));
  g_signal_connect_swapped(scroll, "scroll", G_CALLBACK(on_scroll), self);
  gtk_widget_set_has_tooltip(GTK_WIDGET(self), true);
  g_signal_connect(self, "query-tooltip", G_CALLBACK(on_query_tooltip), NULL);
}
