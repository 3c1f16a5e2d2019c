#include "talk/ms-slide-view.h"

#include "model/ms-signals.h"
#include "scene/output/ms-painter.h"
#include "talk/ms-slide-explorer.h"
#include "widgets/ms-frame-buffers.h"
#include "widgets/ms-style.h"

#include <math.h>

#define ZOOM_PER_NOTCH 1.2
#define SCROLL_PER_NOTCH 60.0
#define LONGEST_CLICK 4.0 /* The pointer may move this far. */

struct _MsSlideView {
  GtkWidget parent_instance;
  MsDeck *deck;
  MsTalkPosition position;
  double t;
  bool is_current; /* Whether `slide` is the one at `position`. */
  MsComposedSlide *slide;
  MsSlideMoment moment;
  MsScene *page; /* Of that slide and moment, which is all that an animation does not change. */
  MsSlideExplorer explorer;
  MsPoint pointer; /* In the slide. */
  MsPoint dragged; /* How far the drag has moved the graph so far, in the widget. */
  MsPainter *painter;
  char *painter_font;
  MsFrameBuffers buffers;
  GskRenderNode *node;
};

G_DEFINE_FINAL_TYPE(MsSlideView, ms_slide_view, GTK_TYPE_WIDGET)

static void redraw(MsSlideView *self) {
  g_clear_pointer(&self->node, gsk_render_node_unref);
  gtk_widget_queue_draw(GTK_WIDGET(self));
}

static void describe_for_readers(MsSlideView *self) {
  g_autoptr(GString) words = g_string_new(NULL);
  for (uint32_t i = 0; self->page && i < self->page->items->len; i++)
    if (ms_scene_item(self->page, i)->kind == MS_ITEM_TEXT)
      g_string_append_printf(words, "%s\n", ms_scene_item(self->page, i)->text.string);
  ms_widget_set_name_for_readers(GTK_WIDGET(self), words->str);
}

static bool is_same_page(MsSlideMoment a, MsSlideMoment b) {
  return a.theme == b.theme && a.stop == b.stop && a.number == b.number && a.count == b.count;
}

static void put_up(MsSlideView *self, MsComposedSlide *slide, MsSlideMoment moment) {
  bool is_new = slide != self->slide || !is_same_page(moment, self->moment);
  if (!is_new && moment.t == self->moment.t)
    return;
  self->moment = moment;
  redraw(self);
  if (!is_new)
    return;
  G_GNUC_UNUSED g_autoptr(MsComposedSlide) old = self->slide;
  self->slide = slide ? ms_composed_slide_ref(slide) : NULL;
  self->explorer = (MsSlideExplorer){0};
  g_clear_pointer(&self->page, ms_scene_free);
  self->page = slide ? ms_slide_draw_page(slide, moment) : NULL;
  describe_for_readers(self);
}

static void update(MsSlideView *self) {
  uint32_t count = ms_deck_get_talk(self->deck)->n_slides;
  bool exists = self->position.slide < count;
  MsComposedSlide *slide = exists ? ms_deck_get_slide(self->deck, self->position.slide) : NULL;
  self->is_current = slide || !exists;
  if (self->is_current)
    put_up(self, slide,
           (MsSlideMoment){
               .theme = ms_style_theme(),
               .stop = slide ? MIN(self->position.stop, ms_composed_slide_n_stops(slide) - 1) : 0,
               .t = self->t,
               .number = self->position.slide + 1,
               .count = count});
}

void ms_slide_view_set_deck(MsSlideView *self, MsDeck *deck) {
  self->deck = g_object_ref(deck);
  ms_listen(deck, "composed", update, self);
}

void ms_slide_view_show(MsSlideView *self, MsTalkPosition position, double t) {
  self->position = position;
  self->t = t;
  update(self);
}

/* The page stays the view's. */
static MsPageParts find_parts(MsSlideView *self) {
  MsPageParts parts = {.page = self->page};
  if (self->slide)
    ms_slide_find_graphs(self->slide, self->moment, &parts);
  ms_slide_explorer_apply(&self->explorer, &parts);
  return parts;
}

MsScene *ms_slide_view_draw(MsSlideView *self) {
  MsPageParts parts = find_parts(self);
  return self->is_current && parts.page ? ms_page_parts_flatten(&parts) : NULL;
}

/* Where the slide is in the widget. */
static MsRect slide_rect(MsSlideView *self) {
  double width = gtk_widget_get_width(GTK_WIDGET(self));
  double height = gtk_widget_get_height(GTK_WIDGET(self));
  double scale = MAX(MIN(width / MS_SLIDE_WIDTH, height / MS_SLIDE_HEIGHT), 1.0 / MS_SLIDE_WIDTH);
  return (MsRect){round((width - MS_SLIDE_WIDTH * scale) / 2),
                  round((height - MS_SLIDE_HEIGHT * scale) / 2), MS_SLIDE_WIDTH * scale,
                  MS_SLIDE_HEIGHT * scale};
}

static MsPainter *painter_of(MsSlideView *self) {
  const char *font = ms_deck_get_font(self->deck);
  if (self->painter && g_strcmp0(font, self->painter_font) == 0)
    return self->painter;
  g_clear_pointer(&self->painter, ms_painter_free);
  g_free(self->painter_font);
  self->painter_font = g_strdup(font);
  return self->painter = ms_painter_new(font);
}

static void paint(GtkWidget *widget, cairo_surface_t *image, int scale) {
  MsSlideView *self = MS_SLIDE_VIEW(widget);
  MsPageParts parts = find_parts(self);
  g_autoptr(MsScene) scene = ms_page_parts_flatten(&parts);
  MsRect rect = slide_rect(self);
  cairo_t *cr = cairo_create(image);
  cairo_translate(cr, rect.x * scale, rect.y * scale);
  cairo_scale(cr, scale * rect.width / MS_SLIDE_WIDTH, scale * rect.width / MS_SLIDE_WIDTH);
  ms_painter_draw(painter_of(self), cr, scene);
  cairo_destroy(cr);
}

static void ms_slide_view_snapshot(GtkWidget *widget, GtkSnapshot *snapshot) {
  MsSlideView *self = MS_SLIDE_VIEW(widget);
  if (!self->page || gtk_widget_get_width(widget) <= 0 || gtk_widget_get_height(widget) <= 0)
    return;
  if (!self->node)
    self->node = ms_frame_buffers_paint(&self->buffers, widget, paint);
  gtk_snapshot_append_node(snapshot, self->node);
}

static void point_at(MsSlideView *self, double x, double y) {
  MsRect rect = slide_rect(self);
  self->pointer = (MsPoint){(x - rect.x) * MS_SLIDE_WIDTH / rect.width,
                            (y - rect.y) * MS_SLIDE_WIDTH / rect.width};
}

static void move(MsSlideView *self, MsPoint at, double factor, MsPoint shift) {
  MsPageParts parts = find_parts(self);
  ms_slide_explorer_move(&self->explorer, &parts, at, factor, shift);
  redraw(self);
}

static void drag_began(MsSlideView *self) {
  self->dragged = (MsPoint){0, 0};
}

static bool has_dragged(MsSlideView *self, double x, double y) {
  return self->dragged.x != 0 || self->dragged.y != 0 || hypot(x, y) > LONGEST_CLICK;
}

static void point_at_start(MsSlideView *self, GtkGestureDrag *drag) {
  MsPoint start;
  gtk_gesture_drag_get_start_point(drag, &start.x, &start.y);
  point_at(self, start.x, start.y);
}

static void drag_moved(MsSlideView *self, double x, double y, GtkGestureDrag *drag) {
  if (!has_dragged(self, x, y))
    return;
  double scale = slide_rect(self).width / MS_SLIDE_WIDTH;
  point_at_start(self, drag);
  move(self, self->pointer, 1,
       (MsPoint){(x - self->dragged.x) / scale, (y - self->dragged.y) / scale});
  self->dragged = (MsPoint){x, y};
}

static void drag_ended(MsSlideView *self, double x, double y, GtkGestureDrag *drag) {
  if (has_dragged(self, x, y))
    return;
  point_at_start(self, drag);
  MsPageParts parts = find_parts(self);
  ms_slide_explorer_select(&self->explorer, &parts, self->pointer);
  redraw(self);
}

static gboolean scrolled(MsSlideView *self, double x, double y, GtkEventController *scroll) {
  GdkScrollUnit unit = gtk_event_controller_scroll_get_unit(GTK_EVENT_CONTROLLER_SCROLL(scroll));
  double per_unit = unit == GDK_SCROLL_UNIT_WHEEL ? SCROLL_PER_NOTCH : 1;
  if (gtk_event_controller_get_current_event_state(scroll) & GDK_CONTROL_MASK)
    move(self, self->pointer, pow(ZOOM_PER_NOTCH, -y * per_unit / SCROLL_PER_NOTCH),
         (MsPoint){0, 0});
  else
    move(self, self->pointer, 1, (MsPoint){-x * per_unit, -y * per_unit});
  return TRUE;
}

void ms_slide_view_allow_exploring(MsSlideView *self) {
  GtkEventController *motion = gtk_event_controller_motion_new();
  GtkEventController *scroll =
      gtk_event_controller_scroll_new(GTK_EVENT_CONTROLLER_SCROLL_BOTH_AXES);
  GtkGesture *drag = gtk_gesture_drag_new();
  ms_listen(motion, "motion", point_at, self);
  ms_listen(scroll, "scroll", scrolled, self);
  ms_listen(drag, "drag-begin", drag_began, self);
  ms_listen(drag, "drag-update", drag_moved, self);
  ms_listen(drag, "drag-end", drag_ended, self);
  gtk_widget_add_controller(GTK_WIDGET(self), motion);
  gtk_widget_add_controller(GTK_WIDGET(self), scroll);
  gtk_widget_add_controller(GTK_WIDGET(self), GTK_EVENT_CONTROLLER(drag));
}

void ms_slide_view_stop_exploring(MsSlideView *self) {
  self->explorer = (MsSlideExplorer){0};
  redraw(self);
}

static void ms_slide_view_size_allocate(GtkWidget *widget, int width, int height, int baseline) {
  g_clear_pointer(&MS_SLIDE_VIEW(widget)->node, gsk_render_node_unref);
}

static void ms_slide_view_finalize(GObject *object) {
  MsSlideView *self = MS_SLIDE_VIEW(object);
  g_clear_object(&self->deck);
  g_clear_pointer(&self->slide, ms_composed_slide_unref);
  g_clear_pointer(&self->page, ms_scene_free);
  g_clear_pointer(&self->node, gsk_render_node_unref);
  g_clear_pointer(&self->painter, ms_painter_free);
  g_free(self->painter_font);
  ms_frame_buffers_clear(&self->buffers);
  G_OBJECT_CLASS(ms_slide_view_parent_class)->finalize(object);
}

static void ms_slide_view_class_init(MsSlideViewClass *klass) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
  G_OBJECT_CLASS(klass)->finalize = ms_slide_view_finalize;
  widget_class->snapshot = ms_slide_view_snapshot;
  widget_class->size_allocate = ms_slide_view_size_allocate;
  gtk_widget_class_set_css_name(widget_class, "slide");
  gtk_widget_class_set_accessible_role(widget_class, GTK_ACCESSIBLE_ROLE_IMG);
}

static void ms_slide_view_init(MsSlideView *self) {
  self->position.slide = UINT32_MAX;
}
