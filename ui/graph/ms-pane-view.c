#include "graph/ms-pane-view.h"

#include "widgets/ms-style.h"

struct _MsPaneView {
  GtkBox parent_instance;
  GtkWidget *heading;
  MsCanvas *canvas;
  GtkScrollbar *across;
  GtkScrollbar *down;
  uint64_t options_serial;
};

G_DEFINE_FINAL_TYPE(MsPaneView, ms_pane_view, GTK_TYPE_BOX)

MsCanvas *ms_pane_view_get_canvas(MsPaneView *self) {
  return self->canvas;
}

static bool can_scroll(GtkScrollbar *bar) {
  GtkAdjustment *adjustment = gtk_scrollbar_get_adjustment(bar);
  return gtk_adjustment_get_upper(adjustment) > gtk_adjustment_get_page_size(adjustment) + 1;
}

/* The upright bar keeps its room, or the rows would wrap anew as it came and went. */
static void update_bars(MsPaneView *self) {
  bool lists = gtk_widget_get_visible(GTK_WIDGET(self->down));
  gtk_widget_set_visible(GTK_WIDGET(self->across), lists && can_scroll(self->across));
  gtk_widget_set_opacity(GTK_WIDGET(self->down), can_scroll(self->down));
}

static void attach_bar(MsPaneView *self, GtkScrollbar *bar, GtkOrientation orientation) {
  GtkAdjustment *adjustment = ms_canvas_get_adjustment(self->canvas, orientation);
  gtk_scrollbar_set_adjustment(bar, adjustment);
  g_signal_connect_object(adjustment, "changed", G_CALLBACK(update_bars), self, G_CONNECT_SWAPPED);
}

static bool is_aligned(MsDisplay *display, MsForm form) {
  return ms_display_get_mode(display) == MS_VIEW_SIDE_BY_SIDE && form == MS_FORM_LISTING;
}

/* The user's folds live in the canvas, and all the other options in the display. */
static void apply_options(MsPaneView *self, MsDisplay *display, MsStage *stage, MsForm form) {
  g_autoptr(MsArena) arena = ms_arena_new();
  MsViewOptions options = ms_display_get_options(display, stage, arena);
  options.unfolded = ms_canvas_get_options(self->canvas)->unfolded;
  options.collapsed = ms_canvas_get_options(self->canvas)->collapsed;
  options.form = form;
  options.aligned = is_aligned(display, form);
  ms_canvas_set_options(self->canvas, &options);
  gtk_widget_set_visible(GTK_WIDGET(self->down), options.form == MS_FORM_LISTING);
  update_bars(self);
}

void ms_pane_view_show(MsPaneView *self, MsDisplay *display, const MsPane *pane, MsForm form) {
  gtk_widget_set_visible(GTK_WIDGET(self), pane != NULL);
  MsStage *stage = pane ? pane->side->stage : NULL;
  bool new_stage = stage != ms_canvas_get_stage(self->canvas);
  if (new_stage)
    ms_canvas_set_stage(self->canvas, stage);
  if (!pane)
    return;
  const MsViewOptions *shown = ms_canvas_get_options(self->canvas);
  uint64_t serial = ms_display_get_options_serial(display);
  if (new_stage || serial != self->options_serial || form != shown->form ||
      is_aligned(display, form) != shown->aligned) {
    self->options_serial = serial;
    apply_options(self, display, stage, form);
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
  gtk_widget_class_bind_template_child(widget_class, MsPaneView, across);
  gtk_widget_class_bind_template_child(widget_class, MsPaneView, down);
}

static void ms_pane_view_init(MsPaneView *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
  attach_bar(self, self->across, GTK_ORIENTATION_HORIZONTAL);
  attach_bar(self, self->down, GTK_ORIENTATION_VERTICAL);
}
