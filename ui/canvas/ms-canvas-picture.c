/* Paints the canvas into an image and hands that to GTK as a texture. The cost is then the same
 * under every renderer, and nothing is painted again until something changes. */
#include "canvas/ms-canvas-private.h"
#include "scene/ms-clock.h"
#include "scene/ms-lane-pictures.h"

enum { CARD_MARGIN = 12 };

#define CARD_SHARE 0.42 /* Of the widget's height, at most. */

void ms_canvas_redraw(MsCanvas *self) {
  g_clear_pointer(&self->picture.scene, ms_scene_free);
  self->picture.stale = true;
  gtk_widget_queue_draw(GTK_WIDGET(self));
}

void ms_canvas_redraw_all(MsCanvas *self) {
  g_clear_pointer(&self->picture.card, cairo_surface_destroy);
  ms_canvas_clear_minimap(self);
  ms_canvas_redraw(self);
}

void ms_canvas_clear_picture(MsCanvas *self) {
  ms_canvas_redraw_all(self);
  g_clear_object(&self->picture.texture);
  for (size_t i = 0; i < G_N_ELEMENTS(self->picture.images); i++)
    g_clear_pointer(&self->picture.images[i], cairo_surface_destroy);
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
  return self->picture.scene = ms_frame_new(self->placement, self->shown, &look);
}

MsSpot ms_canvas_pick(MsCanvas *self, MsPoint at) {
  if (!ms_canvas_shows_stage(self) || ms_rect_holds(ms_canvas_card_rect(self), at) ||
      ms_rect_holds(ms_canvas_minimap_rect(self), at))
    return (MsSpot){0};
  return ms_scene_pick(current_scene(self), ms_canvas_to_graph(self, at));
}

static cairo_surface_t *current_card(MsCanvas *self) {
  const MsStep *step =
      self->placement ? ms_scene_plan_step(ms_placement_plan(self->placement), self->shown) : NULL;
  GtkWidget *widget = GTK_WIDGET(self);
  MsSize room = {gtk_widget_get_width(widget) - 2 * CARD_MARGIN,
                 gtk_widget_get_height(widget) * CARD_SHARE};
  if (self->picture.card || !step || !step->diagram || room.width <= 0 || room.height <= 0)
    return self->picture.card;
  double zoom = self->camera.reading_zoom;
  g_autoptr(MsScene) lanes =
      ms_lane_diagram_new(step->diagram, ms_canvas_get_look(self).theme, room.width / zoom);
  zoom = MIN(zoom, MIN(room.width / lanes->bounds.width, room.height / lanes->bounds.height));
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

/* A card fades in, unless it takes the place of another. */
static void draw_card(MsCanvas *self, cairo_t *cr, int scale) {
  MsRect rect = ms_canvas_card_rect(self);
  if (!self->picture.card)
    return;
  const MsStage *stage = ms_scene_plan_stage(ms_placement_plan(self->placement));
  bool replaces = self->shown.step > 0 && stage->steps[self->shown.step - 1].diagram;
  cairo_set_source_surface(cr, self->picture.card, rect.x * scale, rect.y * scale);
  cairo_paint_with_alpha(cr, replaces ? 1 : ms_clock_at(stage, self->shown).marks);
}

static void paint(MsCanvas *self, cairo_surface_t *image, int scale) {
  cairo_t *cr = cairo_create(image);
  MsRect view = ms_canvas_viewport(self);
  cairo_scale(cr, scale * self->camera.now.zoom, scale * self->camera.now.zoom);
  cairo_translate(cr, -view.x, -view.y);
  ms_painter_draw(self->picture.painter, cr, current_scene(self));
  cairo_identity_matrix(cr);
  draw_card(self, cr, scale);
  ms_canvas_draw_minimap(self, cr);
  cairo_destroy(cr);
  cairo_surface_flush(image);
}

/* GTK may still hold the last frame's image, so two take turns. A new one for each frame would
 * cost a page fault for every thousand pixels. */
static cairo_surface_t *spare_image(MsCanvas *self, int width, int height) {
  cairo_surface_t **images = self->picture.images;
  cairo_surface_t *spare = images[0];
  if (spare && (cairo_surface_get_reference_count(spare) > 1 ||
                cairo_image_surface_get_width(spare) != width ||
                cairo_image_surface_get_height(spare) != height))
    g_clear_pointer(&spare, cairo_surface_destroy);
  images[0] = images[1];
  return images[1] = spare ? spare : cairo_image_surface_create(CAIRO_FORMAT_ARGB32, width, height);
}

static GdkTexture *paint_texture(MsCanvas *self, int width, int height, int scale) {
  cairo_surface_t *image = spare_image(self, width * scale, height * scale);
  if (cairo_surface_status(image) != CAIRO_STATUS_SUCCESS)
    return NULL;
  paint(self, image, scale);
  size_t stride = cairo_image_surface_get_stride(image);
  g_autoptr(GBytes) bytes = g_bytes_new_with_free_func(
      cairo_image_surface_get_data(image), stride * height * scale,
      (GDestroyNotify)cairo_surface_destroy, cairo_surface_reference(image));
  return gdk_memory_texture_new(width * scale, height * scale, GDK_MEMORY_DEFAULT, bytes, stride);
}

void ms_canvas_snapshot(GtkWidget *widget, GtkSnapshot *snapshot) {
  MsCanvas *self = MS_CANVAS(widget);
  int width = gtk_widget_get_width(widget);
  int height = gtk_widget_get_height(widget);
  if (!self->placement || width <= 0 || height <= 0)
    return;
  if (self->picture.stale) {
    g_clear_object(&self->picture.texture);
    self->picture.texture = paint_texture(self, width, height, gtk_widget_get_scale_factor(widget));
    self->picture.stale = false;
  }
  if (self->picture.texture)
    gtk_snapshot_append_texture(snapshot, self->picture.texture,
                                &GRAPHENE_RECT_INIT(0, 0, width, height));
}
