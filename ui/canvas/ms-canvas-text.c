/* What makes a listing a text view: scroll bars, and a selection of several rows. */
#include "canvas/ms-canvas-private.h"
#include "scene/listing/ms-listing-range.h"

enum {
  LINE_STEP = 22
};

#define PAGE_STEP 0.9

bool ms_canvas_shows_text(MsCanvas *self) {
  return self->placement && ms_placement_form(self->placement) == MS_FORM_LISTING;
}

GtkAdjustment *ms_canvas_get_adjustment(MsCanvas *self, GtkOrientation orientation) {
  return self->adjustments[orientation];
}

static void on_scrolled(MsCanvas *self, GtkAdjustment *adjustment) {
  MsRect view = ms_canvas_viewport(self);
  double value = gtk_adjustment_get_value(adjustment);
  MsCamera camera = self->camera.now;
  if (adjustment == self->adjustments[GTK_ORIENTATION_VERTICAL])
    camera.center.y = value + view.height / 2;
  else
    camera.center.x = value + view.width / 2;
  ms_canvas_steer(self, camera, false);
}

static void adjust(MsCanvas *self, GtkOrientation orientation, double start, double page,
                   double whole) {
  GtkAdjustment *adjustment = self->adjustments[orientation];
  g_signal_handlers_block_by_func(adjustment, on_scrolled, self);
  gtk_adjustment_configure(adjustment, start, 0, MAX(whole, page), LINE_STEP, page * PAGE_STEP,
                           page);
  g_signal_handlers_unblock_by_func(adjustment, on_scrolled, self);
}

static gboolean adjust_both(void *data) {
  MsCanvas *self = data;
  self->adjusting = 0;
  if (!ms_canvas_shows_text(self))
    return G_SOURCE_REMOVE;
  MsViewfinder finder = ms_canvas_viewfinder(self);
  MsRect view = ms_canvas_viewport(self);
  adjust(self, GTK_ORIENTATION_HORIZONTAL, view.x, view.width, finder.graph.width);
  adjust(self, GTK_ORIENTATION_VERTICAL, view.y, finder.clear_height / self->camera.now.zoom,
         finder.graph.height);
  return G_SOURCE_REMOVE;
}

/* The camera moves while widgets are given their sizes too, when a scroll bar must not change. */
void ms_canvas_update_adjustments(MsCanvas *self) {
  if (!self->adjusting && ms_canvas_shows_text(self))
    self->adjusting = g_idle_add_full(G_PRIORITY_DEFAULT, adjust_both, self, NULL);
}

void ms_canvas_init_text(MsCanvas *self) {
  for (size_t i = 0; i < G_N_ELEMENTS(self->adjustments); i++) {
    self->adjustments[i] = g_object_ref_sink(gtk_adjustment_new(0, 0, 1, 1, 1, 1));
    g_signal_connect_object(self->adjustments[i], "value-changed", G_CALLBACK(on_scrolled), self,
                            G_CONNECT_SWAPPED);
  }
}

static MsElement line_of(MsElement element) {
  return ms_element_has_instr(element) ? ms_element_instr(element.block, element.instr)
         : element.kind                ? ms_element_block(element.block)
                                       : element;
}

void ms_canvas_extend_selection(MsCanvas *self, MsElement element) {
  MsElement start = self->range_start.kind ? self->range_start : line_of(self->selection);
  element = line_of(element);
  ms_canvas_select(self, ms_element_equal(start, element) ? (MsElement){0} : start, element);
}

void ms_canvas_extend_selection_to(MsCanvas *self, double y) {
  double inside = CLAMP(y, 1, ms_canvas_viewfinder(self).clear_height - 1);
  if (y != inside)
    ms_canvas_pan(self, (MsPoint){0, y - inside}, false);
  MsPoint at = ms_canvas_to_graph(self, (MsPoint){0, inside});
  MsElement row = ms_row_range_end_at(ms_placement_plan(self->placement), self->shown, at.y);
  if (row.kind)
    ms_canvas_extend_selection(self, row);
}

void ms_canvas_select_all(MsCanvas *self) {
  MsRowRange all = ms_row_range_all(ms_placement_plan(self->placement), self->shown);
  ms_canvas_select(self, all.to, all.from);
}

bool ms_canvas_has_range(MsCanvas *self) {
  return self->range_start.kind && ms_canvas_shows_text(self);
}

char *ms_canvas_get_range_text(MsCanvas *self) {
  MsRowRange range = {.from = self->range_start, .to = self->selection};
  return ms_canvas_has_range(self)
             ? ms_row_range_text(ms_placement_plan(self->placement), self->shown, range)
             : NULL;
}

uint32_t ms_canvas_get_wrap_width(MsCanvas *self) {
  return self->build.wrap_width;
}
