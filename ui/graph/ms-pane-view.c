#include "graph/ms-pane-view.h"

#include "widgets/ms-style.h"

struct _MsPaneView {
  GtkBox parent_instance;
  GtkWidget *heading;
  MsCanvas *canvas;
  uint64_t options_serial;
};

G_DEFINE_FINAL_TYPE(MsPaneView, ms_pane_view, GTK_TYPE_BOX)

MsCanvas *ms_pane_view_get_canvas(MsPaneView *self) {
  return self->canvas;
}

/* The user's folds live in the canvas, and all the other options in the display. */
static void apply_options(MsPaneView *self, MsDisplay *display, MsStage *stage) {
  g_autoptr(MsArena) arena = ms_arena_new();
  MsViewOptions options = ms_display_get_options(display, stage, arena);
  options.unfolded = ms_canvas_get_options(self->canvas)->unfolded;
  options.collapsed = ms_canvas_get_options(self->canvas)->collapsed;
  ms_canvas_set_options(self->canvas, &options);
}

void ms_pane_view_show(MsPaneView *self, MsDisplay *display, const MsPane *pane) {
  gtk_widget_set_visible(GTK_WIDGET(self), pane != NULL);
  MsStage *stage = pane ? pane->side->stage : NULL;
  bool new_stage = stage != ms_canvas_get_stage(self->canvas);
  if (new_stage)
    ms_canvas_set_stage(self->canvas, stage);
  if (!pane)
    return;
  uint64_t serial = ms_display_get_options_serial(display);
  if (new_stage || serial != self->options_serial) {
    self->options_serial = serial;
    apply_options(self, display, stage);
  }
  ms_canvas_set_moment(self->canvas, pane->moment);
  ms_label_show(self->heading, pane->heading);
}

static void ms_pane_view_class_init(MsPaneViewClass *klass) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
  g_type_ensure(MS_TYPE_CANVAS);
  gtk_widget_class_set_template_from_resource(widget_class, MS_RESOURCES "/graph/ms-pane-view.ui");
  gtk_widget_class_bind_template_child(widget_class, MsPaneView, heading);
  gtk_widget_class_bind_template_child(widget_class, MsPaneView, canvas);
}

static void ms_pane_view_init(MsPaneView *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
}
