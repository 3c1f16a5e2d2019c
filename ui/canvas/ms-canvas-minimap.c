/* The minimap: the whole graph in a corner, with a frame around the part that is in sight. */
#include "canvas/ms-canvas-private.h"
#include "scene/ms-draw.h"

#include <math.h>

enum {
  MOST_WIDTH = 112,
  MOST_HEIGHT = 150,
  LEAST_SIDE = 48, /* A graph that is far taller than wide is stretched to this. */
  PADDING = 5,
  MARGIN = 12,
  LEAST_FRAME = 6,
  STRIP_RATIO = 5,     /* A graph that is this many times as long as it is broad is a strip, */
  STRIP_LENGTH = 3000, /* if it is this long. */
  STRIP_BLOCKS = 8,
  REFRESH_MS = 400, /* Drawing a large graph anew for each step would cost frames. */
};

/* A graph that is no more than this share of the view out of sight needs no map. */
#define NEARLY 0.15
/* The level of detail is that of a view from afar, however small the graph is. */
#define MOST_ZOOM 0.2

bool ms_canvas_shows_strip(MsCanvas *self) {
  if (!self->placement || self->options.form != MS_FORM_GRAPH ||
      ms_placement_form(self->placement) != MS_FORM_GRAPH)
    return false;
  MsRect graph = ms_placement_bounds(self->placement);
  double length = MAX(graph.width, graph.height);
  /* The outline of a few blocks would say no more than the strip. */
  return length > STRIP_LENGTH && length > STRIP_RATIO * MIN(graph.width, graph.height) &&
         ms_scene_plan_stage(ms_placement_plan(self->placement))->after->n_blocks >= STRIP_BLOCKS;
}

MsElement ms_canvas_block_in_view(MsCanvas *self) {
  return self->placement ? ms_locate_nearest(self->placement, self->shown, self->camera.now.center)
                         : (MsElement){0};
}

void ms_canvas_set_whereabouts(MsCanvas *self, MsElement block) {
  if (ms_element_equal(block, self->whereabouts))
    return;
  self->whereabouts = block;
  ms_canvas_redraw(self);
}

MsRect ms_canvas_minimap_rect(MsCanvas *self) {
  /* It gives way to a card of lanes, and wherever it would lie over the code that is being read. */
  if (!self->placement || !self->minimap.enabled ||
      ms_placement_form(self->placement) != MS_FORM_GRAPH || ms_canvas_is_cramped(self) ||
      !ms_rect_is_empty(ms_canvas_card_rect(self)))
    return (MsRect){0};
  MsRect graph = ms_placement_bounds(self->placement);
  MsRect view = ms_canvas_viewport(self);
  view = ms_rect_grow(view, view.width * NEARLY, view.height * NEARLY);
  MsSize room = {gtk_widget_get_width(GTK_WIDGET(self)), gtk_widget_get_height(GTK_WIDGET(self))};
  MsRect both = ms_rect_union(view, graph);
  bool all_in_sight = both.width < view.width + 1 && both.height < view.height + 1;
  if (all_in_sight || room.height < 2 * MOST_HEIGHT)
    return (MsRect){0};
  double scale = MIN(MOST_WIDTH / graph.width, MOST_HEIGHT / graph.height);
  MsSize size = {round(MAX(graph.width * scale, LEAST_SIDE)),
                 round(MAX(graph.height * scale, LEAST_SIDE))};
  return (MsRect){room.width - size.width - MARGIN - PADDING,
                  room.height - size.height - MARGIN - PADDING, size.width, size.height};
}

void ms_canvas_clear_minimap(MsCanvas *self) {
  g_clear_handle_id(&self->minimap.refresh_timeout, g_source_remove);
  g_clear_pointer(&self->minimap.image, cairo_surface_destroy);
}

static void refresh(void *data) {
  MsCanvas *self = data;
  self->minimap.refresh_timeout = 0;
  ms_canvas_clear_minimap(self);
  ms_canvas_redraw(self);
}

static cairo_surface_t *render_map(MsCanvas *self, int width, int height) {
  MsLook shown = ms_canvas_get_look(self);
  MsRect graph = ms_placement_bounds(self->placement);
  MsLook look = {
      .theme = shown.theme,
      .zoom = MIN(MIN(width / graph.width, height / graph.height), MOST_ZOOM),
      .compared = shown.compared,
      .nameless = true,
  };
  self->minimap.moment = (MsMoment){self->shown.mode, self->shown.step, 1};
  g_autoptr(MsScene) scene = ms_frame_new(self->placement, self->minimap.moment, &look);
  cairo_surface_t *image = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, width, height);
  cairo_t *cr = cairo_create(image);
  cairo_scale(cr, width / scene->bounds.width, height / scene->bounds.height);
  ms_painter_draw(self->picture.painter, cr, scene);
  cairo_destroy(cr);
  return image;
}

static MsRect view_frame(MsCanvas *self, MsRect map) {
  MsRect graph = ms_placement_bounds(self->placement);
  MsRect view = ms_canvas_viewport(self);
  double left = CLAMP(view.x / graph.width, 0, 1) * map.width;
  double right = CLAMP((view.x + view.width) / graph.width, 0, 1) * map.width;
  double top = CLAMP(view.y / graph.height, 0, 1) * map.height;
  double bottom = CLAMP((view.y + view.height) / graph.height, 0, 1) * map.height;
  MsRect frame = {map.x + left, map.y + top, right - left, bottom - top};
  return ms_rect_grow(frame, MAX(LEAST_FRAME - frame.width, 0) / 2,
                      MAX(LEAST_FRAME - frame.height, 0) / 2);
}

static void draw_outline(MsCanvas *self, cairo_t *cr, MsRect rect, double radius,
                         MsToneColors colors) {
  g_autoptr(MsScene) scene = ms_scene_new();
  int scale = gtk_widget_get_scale_factor(GTK_WIDGET(self));
  ms_draw_outline(scene, rect, radius, colors.ink, 1)->fill = colors.wash;
  cairo_scale(cr, scale, scale);
  ms_painter_draw(self->picture.painter, cr, scene);
  cairo_identity_matrix(cr);
}

void ms_canvas_draw_minimap(MsCanvas *self, cairo_t *cr) {
  MsCanvasMinimap *minimap = &self->minimap;
  MsRect rect = ms_canvas_minimap_rect(self);
  if (ms_rect_is_empty(rect))
    return;
  int scale = gtk_widget_get_scale_factor(GTK_WIDGET(self));
  if (!minimap->image)
    minimap->image = render_map(self, (int)rect.width * scale, (int)rect.height * scale);
  bool behind =
      minimap->moment.mode != self->shown.mode || minimap->moment.step != self->shown.step;
  if (behind && !minimap->refresh_timeout)
    minimap->refresh_timeout = g_timeout_add_once(REFRESH_MS, refresh, self);

  const MsPalette *palette = ms_palette(ms_canvas_get_look(self).theme);
  MsColor focus = palette->tones[MS_TONE_FOCUS].ink;
  draw_outline(self, cr, ms_rect_grow(rect, PADDING, PADDING), 8,
               (MsToneColors){palette->outline, palette->background});
  cairo_set_source_surface(cr, minimap->image, rect.x * scale, rect.y * scale);
  cairo_paint(cr);
  draw_outline(self, cr, view_frame(self, rect), 3,
               (MsToneColors){focus, ms_color_fade(focus, 0.06)});
}

void ms_canvas_go_by_minimap(MsCanvas *self, MsPoint at) {
  MsRect map = ms_canvas_minimap_rect(self);
  if (ms_rect_is_empty(map))
    return;
  MsRect graph = ms_placement_bounds(self->placement);
  MsPoint center = {(at.x - map.x) / map.width * graph.width,
                    (at.y - map.y) / map.height * graph.height};
  ms_canvas_steer(self, (MsCamera){center, self->camera.now.zoom}, false);
}

void ms_canvas_set_show_minimap(MsCanvas *self, bool show) {
  if (show == self->minimap.enabled)
    return;
  self->minimap.enabled = show;
  ms_canvas_redraw(self);
}
