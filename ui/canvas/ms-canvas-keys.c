/* What the keyboard does on the canvas. */
#include "canvas/ms-canvas-private.h"

enum {
  PAN_STEP = 120,
  HEAD_ROOM = 30,
};

#define ZOOM_STEP 1.25

typedef enum {
  KEY_PAN_ACROSS,
  KEY_PAN_DOWN,
  KEY_ZOOM,
  KEY_FIT,
  KEY_ACTUAL_SIZE,
  KEY_ROW,
  KEY_OPERAND,
  KEY_BLOCK,
  KEY_EDGE,
  KEY_ENTER,
  KEY_COLLAPSE,
  KEY_DESELECT,
  KEY_MENU,
  /* In a listing only. */
  KEY_EXTEND,
  KEY_SELECT_ALL,
  KEY_PAGE,
  KEY_END,
} Action;

static const struct {
  const char *trigger;
  Action action;
  int direction;
} keys[] = {
    {"<Shift>Down|<Shift>j", KEY_EXTEND, 1},
    {"<Shift>Up|<Shift>k", KEY_EXTEND, -1},
    {"<Control>a", KEY_SELECT_ALL},
    {"<Shift>Page_Down", KEY_PAGE, 1},
    {"<Shift>Page_Up", KEY_PAGE, -1},
    {"<Control>End", KEY_END, 1},
    {"<Control>Home", KEY_END, -1},
    {"<Shift>Left", KEY_PAN_ACROSS, -1},
    {"<Shift>Right", KEY_PAN_ACROSS, 1},
    {"<Shift>Up", KEY_PAN_DOWN, -1},
    {"<Shift>Down", KEY_PAN_DOWN, 1},
    {"plus|equal|KP_Add", KEY_ZOOM, 1},
    {"minus|KP_Subtract", KEY_ZOOM, -1},
    {"0|KP_0", KEY_FIT},
    {"1|KP_1", KEY_ACTUAL_SIZE},
    {"j|<Control>Down", KEY_ROW, 1},
    {"k|<Control>Up", KEY_ROW, -1},
    {"l|<Control>Right", KEY_OPERAND, 1},
    {"h|<Control>Left", KEY_OPERAND, -1},
    {"n", KEY_BLOCK, 1},
    {"p", KEY_BLOCK, -1},
    {"e", KEY_EDGE, 1},
    {"Return|KP_Enter", KEY_ENTER},
    {"c", KEY_COLLAPSE},
    {"Escape", KEY_DESELECT},
    {"Menu|<Shift>F10", KEY_MENU},
};

static MsBlockId selected_block(MsCanvas *self) {
  return ms_scene_plan_block_of(ms_placement_plan(self->placement), self->selection, self->shown);
}

/* With nothing selected, the first key selects the block in the middle of the view. */
static void stride(MsCanvas *self, MsStride stride, int direction, bool extends) {
  MsElement next =
      selected_block(self) == MS_NO_ID
          ? ms_locate_nearest(self->placement, self->shown, self->camera.goal.center)
          : ms_navigate(self->placement, self->shown, self->selection, stride, direction < 0);
  MsRect rect;
  (extends ? ms_canvas_extend_selection : ms_canvas_set_selection)(self, next);
  if (!ms_locate_element(self->placement, self->shown, next, &rect))
    return;
  /* Row by row, a block's head is one more line. */
  if (stride == MS_STRIDE_ROW && ms_canvas_shows_text(self))
    rect.height = MIN(rect.height, HEAD_ROOM);
  ms_canvas_bring_into_sight(self, rect, rect);
}

static void enter(MsCanvas *self) {
  MsElement element = self->selection;
  if (element.kind == MS_ELEMENT_EDGE ||
      (element.kind == MS_ELEMENT_OPERAND && element.to != MS_NO_ID))
    ms_canvas_go_to(self, ms_element_block(element.to));
  else
    ms_canvas_toggle_fold(self, selected_block(self));
}

static void open_menu(MsCanvas *self) {
  double width = gtk_widget_get_width(GTK_WIDGET(self));
  double height = gtk_widget_get_height(GTK_WIDGET(self));
  MsRect rect;
  if (!ms_canvas_locate(self, self->selection, &rect))
    rect = (MsRect){0, 0, width, height};
  MsPoint at = ms_rect_center(rect);
  g_signal_emit_by_name(self, "context-menu", CLAMP(at.x, 0, width), CLAMP(at.y, 0, height));
}

static void scroll(MsCanvas *self, double (*length)(GtkAdjustment *), int direction) {
  double by = length(self->adjustments[GTK_ORIENTATION_VERTICAL]) * self->camera.goal.zoom;
  ms_canvas_pan(self, (MsPoint){0, direction * by}, true);
}

static void act(MsCanvas *self, Action action, int direction) {
  switch (action) {
  case KEY_PAN_ACROSS:
    ms_canvas_pan(self, (MsPoint){direction * PAN_STEP, 0}, true);
    break;
  case KEY_PAN_DOWN:
    ms_canvas_pan(self, (MsPoint){0, direction * PAN_STEP}, true);
    break;
  case KEY_ZOOM:
    ms_canvas_zoom_by(self, direction > 0 ? ZOOM_STEP : 1 / ZOOM_STEP);
    break;
  case KEY_FIT:
    ms_canvas_fit(self);
    break;
  case KEY_ACTUAL_SIZE:
    ms_canvas_zoom_by(self, 1 / self->camera.goal.zoom);
    break;
  case KEY_ROW:
  case KEY_OPERAND:
  case KEY_BLOCK:
  case KEY_EDGE:
    stride(self, MS_STRIDE_ROW + (action - KEY_ROW), direction, false);
    break;
  case KEY_ENTER:
    enter(self);
    break;
  case KEY_COLLAPSE:
    ms_canvas_toggle_group(self, selected_block(self));
    break;
  case KEY_DESELECT:
    ms_canvas_show_finding(self, MS_NO_ID);
    ms_canvas_set_selection(self, (MsElement){0});
    break;
  case KEY_MENU:
    open_menu(self);
    break;
  case KEY_EXTEND:
    stride(self, MS_STRIDE_ROW, direction, true);
    break;
  case KEY_SELECT_ALL:
    ms_canvas_select_all(self);
    break;
  case KEY_PAGE:
  case KEY_END:
    scroll(self, action == KEY_PAGE ? gtk_adjustment_get_page_increment : gtk_adjustment_get_upper,
           direction);
    break;
  }
}

/* An Escape that has nothing to undo here is left to the window. */
static gboolean on_key(GtkWidget *widget, GVariant *arguments, void *data) {
  MsCanvas *self = MS_CANVAS(widget);
  size_t index = GPOINTER_TO_SIZE(data);
  bool idle =
      keys[index].action == KEY_DESELECT && !self->selection.kind && self->finding == MS_NO_ID;
  idle |= keys[index].action >= KEY_EXTEND && !ms_canvas_shows_text(self);
  if (idle || !ms_canvas_shows_stage(self))
    return GDK_EVENT_PROPAGATE;
  act(self, keys[index].action, keys[index].direction);
  return GDK_EVENT_STOP;
}

void ms_canvas_init_keys(MsCanvas *self) {
  GtkEventController *controller = gtk_shortcut_controller_new();
  for (size_t i = 0; i < G_N_ELEMENTS(keys); i++)
    gtk_shortcut_controller_add_shortcut(
        GTK_SHORTCUT_CONTROLLER(controller),
        gtk_shortcut_new(gtk_shortcut_trigger_parse_string(keys[i].trigger),
                         gtk_callback_action_new(on_key, GSIZE_TO_POINTER(i), NULL)));
  gtk_widget_add_controller(GTK_WIDGET(self), controller);
}
