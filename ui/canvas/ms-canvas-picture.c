/* Paints the canvas into an image of its own, which lets the painter set pixels directly, and hands
 * that to GTK. Nothing is painted again until something changes. */
#include "canvas/ms-canvas-private.h"
#include "scene/ms-draw.h"
#include "scene/ms-lane-pictures.h"
#include "scene/plan/ms-clock.h"

#include <malloc.h>

enum {
  CARD_MARGIN = 12,
  HALO_WIDTH = 4,
};

#define HALO_OPACITY 0.25
#define CARD_SHARE 0.42 /* Of the widget's height, at most. */

/* cairo and the scene allocate megabytes for each frame. Left to itself, glibc may hand them back
 * to the kernel every time, and faulting them in again doubles the cost of a frame. */
void ms_canvas_keep_frame_memory(void) {
#ifdef __GLIBC__
  mallopt(M_MMAP_THRESHOLD, 32 << 20);
  mallopt(M_TRIM_THRESHOLD, 40 << 20);
#endif
}

void ms_canvas_redraw(MsCanvas *self) {
  g_clear_pointer(&self->picture.scene, ms_scene_free);
  g_clear_pointer(&self->picture.node, gsk_render_node_unref);
  gtk_widget_queue_draw(GTK_WIDGET(self));
  ms_canvas_drop_tooltip(self);
}

void ms_canvas_redraw_all(MsCanvas *self) {
  g_clear_pointer(&self->picture.card, cairo_surface_destroy);
  ms_canvas_clear_minimap(self);
  ms_canvas_redraw(self);
}

void ms_canvas_clear_picture(MsCanvas *self) {
  ms_canvas_redraw_all(self);
  ms_frame_buffers_clear(&self->picture.buffers);
}

static void draw_whereabouts(MsCanvas *self, MsScene *scene, MsTheme theme) {
  MsRect rect;
  if (self->glide.from ||
      !ms_locate_element(self->placement, self->shown, self->whereabouts, &rect))
    return;
  MsColor ink = ms_color_fade(ms_palette(theme)->tones[MS_TONE_FOCUS].ink, HALO_OPACITY);
  ms_draw_outline(scene, ms_rect_grow(rect, HALO_WIDTH / 2.0, HALO_WIDTH / 2.0), 2 * HALO_WIDTH,
                  ink, HALO_WIDTH);
}

static const MsScene *current_scene(MsCanvas *self) {
  if (self->picture.scene)
    return self->picture.scene;
  MsLook look = ms_canvas_get_look(self);
  look.interactive = true;
  look.hover = self->hover;
  look.glide_from = self->glide.from;
  look.glide = adw_animation_get_value(self->glide.animation);
  look.glide_offset = self->glide.offset;
  self->picture.scene = ms_frame_new(self->placement, self->shown, &look);
  draw_whereabouts(self, self->picture.scene, look.theme);
  return self->picture.scene;
}

MsElement ms_canvas_pick(MsCanvas *self, MsPoint at) {
  if (!ms_canvas_shows_stage(self) || ms_rect_holds(ms_canvas_card_rect(self), at) ||
      ms_rect_holds(ms_canvas_minimap_rect(self), at))
    return (MsElement){0};
  return ms_scene_pick(current_scene(self), ms_canvas_to_graph(self, at));
}

static cairo_surface_t *current_card(MsCanvas *self) {
  const MsStep *step =
      self->placement ? ms_scene_plan_step(ms_placement_plan(self->placement), self->shown) : NULL;
  GtkWidget *widget = GTK_WIDGET(self);
  MsSize room = {gtk_widget_get_width(widget) - 2 * CARD_MARGIN,
                 gtk_widget_get_height(widget) * CARD_SHARE};
  /* Above a listing, an outline leaves the lanes to that. */
  if (self->picture.card || self->build.fills_room || !step || !step->diagram || room.width <= 0 ||
      room.height <= 0)
    return self->picture.card;
  g_autoptr(MsScene) lanes = ms_lane_card_new(step->diagram, ms_canvas_get_look(self).theme, room,
                                              self->picture.card_page);
  double zoom = MIN(1, MIN(room.width / lanes->bounds.width, room.height / lanes->bounds.height));
  return self->picture.card = ms_painter_render(self->picture.painter, lanes,
                                                zoom * gtk_widget_get_scale_factor(widget));
}

MsRect ms_canvas_card_rect(MsCanvas *self) {
  cairo_surface_t *card = current_card(self);
  if (!card)
    return (MsRect){0};
  GtkWidget *widget = GTK_WIDGET(self);
  int scale = gtk_widget_get_scale_factor(widget);
  int width = cairo_image_surface_get_width(card) / scale;
  int height = cairo_image_surface_get_height(card) / scale;
  int x = (gtk_widget_get_width(widget) - width) / 2;
  return (MsRect){x, gtk_widget_get_height(widget) - height - CARD_MARGIN, width, height};
}

bool ms_canvas_turn_card(MsCanvas *self, MsPoint at) {
  MsRect rect = ms_canvas_card_rect(self);
  if (ms_rect_is_empty(rect) || !ms_rect_holds(rect, at))
    return false;
  self->picture.card_page++;
  ms_canvas_redraw_all(self);
  if (self->partner) {
    self->partner->picture.card_page = self->picture.card_page;
    ms_canvas_redraw_all(self->partner);
  }
  return true;
}

/* Fades the graph out behind the card, so that no scraps of it show around the sides. */
static void draw_scrim(MsCanvas *self, cairo_t *cr, double top, double depth, double opacity) {
  MsColor color = ms_palette(ms_canvas_get_look(self).theme)->background;
  cairo_pattern_t *scrim = cairo_pattern_create_linear(0, top - depth, 0, top + depth / 2);
  for (int stop = 0; stop < 2; stop++)
    cairo_pattern_add_color_stop_rgba(scrim, stop, (color >> 24) / 255.0,
                                      (color >> 16 & 0xff) / 255.0, (color >> 8 & 0xff) / 255.0,
                                      stop * opacity);
  cairo_surface_t *image = cairo_get_target(cr);
  cairo_rectangle(cr, 0, top - depth, cairo_image_surface_get_width(image),
                  cairo_image_surface_get_height(image));
  cairo_set_source(cr, scrim);
  cairo_fill(cr);
  cairo_pattern_destroy(scrim);
}

/* A card fades in, unless it takes the place of another. */
static void draw_card(MsCanvas *self, cairo_t *cr, int scale) {
  MsRect rect = ms_canvas_card_rect(self);
  if (!self->picture.card)
    return;
  const MsStage *stage = ms_scene_plan_stage(ms_placement_plan(self->placement));
  bool replaces = self->shown.step > 0 && stage->steps[self->shown.step - 1].diagram;
  double opacity = replaces ? 1 : ms_clock_at(stage, self->shown).marks;
  draw_scrim(self, cr, rect.y * scale, 2 * CARD_MARGIN * scale, opacity);
  cairo_set_source_surface(cr, self->picture.card, rect.x * scale, rect.y * scale);
  cairo_paint_with_alpha(cr, opacity);
}

static void paint(GtkWidget *widget, cairo_surface_t *image, int scale) {
  MsCanvas *self = MS_CANVAS(widget);
  cairo_t *cr = cairo_create(image);
  MsRect view = ms_canvas_viewport(self);
  cairo_scale(cr, scale * self->camera.now.zoom, scale * self->camera.now.zoom);
  cairo_translate(cr, -view.x, -view.y);
  ms_painter_draw(self->picture.painter, cr, current_scene(self));
  cairo_identity_matrix(cr);
  draw_card(self, cr, scale);
  ms_canvas_draw_minimap(self, cr);
  cairo_destroy(cr);
}

void ms_canvas_snapshot(GtkWidget *widget, GtkSnapshot *snapshot) {
  MsCanvas *self = MS_CANVAS(widget);
  int width = gtk_widget_get_width(widget);
  int height = gtk_widget_get_height(widget);
  if (!self->placement || width <= 0 || height <= 0)
    return;
  if (!self->picture.node)
    self->picture.node = ms_frame_buffers_paint(&self->picture.buffers, widget, paint);
  gtk_snapshot_append_node(snapshot, self->picture.node);
}
