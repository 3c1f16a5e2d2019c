#include "scene/output/ms-painter.h"

#include "scene/output/ms-raster.h"
#include "scene/output/ms-typesetter.h"

#include <math.h>
#include <string.h>

#define ROUNDING 1e-6 /* Of a scale that was meant to give a whole number of pixels. */

enum {
  MOST_KEPT_IMAGES = 16
};

struct MsPainter {
  MsTypesetter *typesetter;
  GHashTable *images; /* From the GBytes of a PNG to its surface. */
};

/* Items are drawn in the target's own coordinates. That way lines can be put on whole pixels, and
 * cairo's fixed-point numbers never meet the millions that a large graph's coordinates reach. */
typedef struct {
  MsPainter *painter;
  cairo_t *cr;
  cairo_matrix_t matrix;
  MsRect clip;
  MsColor background;
  bool on_pixels;
  MsRaster raster;
} Pass;

MsPainter *ms_painter_new(const char *mono_family) {
  MsPainter *painter = g_new(MsPainter, 1);
  painter->typesetter = ms_typesetter_new(mono_family);
  painter->images = g_hash_table_new_full(NULL, NULL, (GDestroyNotify)g_bytes_unref,
                                          (GDestroyNotify)cairo_surface_destroy);
  return painter;
}

void ms_painter_free(MsPainter *painter) {
  ms_typesetter_free(painter->typesetter);
  g_hash_table_unref(painter->images);
  g_free(painter);
}

static MsPoint map_point(const Pass *pass, MsPoint point) {
  return (MsPoint){point.x * pass->matrix.xx + pass->matrix.x0,
                   point.y * pass->matrix.yy + pass->matrix.y0};
}

static MsRect map_rect(const Pass *pass, MsRect rect) {
  MsPoint corner = map_point(pass, (MsPoint){rect.x, rect.y});
  return (MsRect){corner.x, corner.y, rect.width * pass->matrix.xx, rect.height * pass->matrix.yy};
}

/* Moves a line's middle so that one of its sides lies between pixels, which keeps it crisp. */
static double snap(const Pass *pass, double at, double line_width) {
  return pass->on_pixels ? round(at - line_width / 2) + line_width / 2 : at;
}

static double pen_width(const Pass *pass, const MsItem *item) {
  double width = item->stroke ? item->line_width * pass->matrix.xx : 0;
  return pass->on_pixels && width > 0 ? MAX(width, 1) : width;
}

static void stroke(const Pass *pass, const MsItem *item) {
  const double *pattern = ms_dash_pattern(item->dash);
  double dashes[] = {pattern[0] * pass->matrix.xx, pattern[1] * pass->matrix.xx};
  cairo_set_dash(pass->cr, dashes, item->dash ? 2 : 0, ms_dash_offset(item) * pass->matrix.xx);
  cairo_set_line_width(pass->cr, pen_width(pass, item));
  ms_cairo_set_color(pass->cr, item->stroke);
  cairo_stroke(pass->cr);
}

static void trace_rounded(cairo_t *cr, MsRect rect, double radius) {
  double right = rect.x + rect.width;
  double bottom = rect.y + rect.height;
  radius = MIN(radius, MIN(rect.width, rect.height) / 2);
  if (radius < 1) {
    cairo_rectangle(cr, rect.x, rect.y, rect.width, rect.height);
    return;
  }
  double handle = radius * 0.448; /* Of the curve that is nearest to a quarter circle. */
  cairo_move_to(cr, rect.x + radius, rect.y);
  cairo_line_to(cr, right - radius, rect.y);
  cairo_curve_to(cr, right - handle, rect.y, right, rect.y + handle, right, rect.y + radius);
  cairo_line_to(cr, right, bottom - radius);
  cairo_curve_to(cr, right, bottom - handle, right - handle, bottom, right - radius, bottom);
  cairo_line_to(cr, rect.x + radius, bottom);
  cairo_curve_to(cr, rect.x + handle, bottom, rect.x, bottom - handle, rect.x, bottom - radius);
  cairo_line_to(cr, rect.x, rect.y + radius);
  cairo_curve_to(cr, rect.x, rect.y + handle, rect.x + handle, rect.y, rect.x + radius, rect.y);
  cairo_close_path(cr);
}

static void draw_box(const Pass *pass, const MsItem *item, MsRect rect) {
  double radius = item->radius * pass->matrix.xx;
  double width = pen_width(pass, item);
  MsRect limit = ms_rect_grow(pass->clip, radius + width + 2, radius + width + 2);
  double left = snap(pass, MAX(rect.x, limit.x), width);
  double top = snap(pass, MAX(rect.y, limit.y), width);
  double right = snap(pass, MIN(rect.x + rect.width, limit.x + limit.width), -width);
  double bottom = snap(pass, MIN(rect.y + rect.height, limit.y + limit.height), -width);
  double least = pass->on_pixels && rect.width > 0 && rect.height > 0 ? 1 : 0;
  trace_rounded(pass->cr, (MsRect){left, top, MAX(right - left, least), MAX(bottom - top, least)},
                radius);
  if (item->fill) {
    ms_cairo_set_color(pass->cr, item->fill);
    cairo_fill_preserve(pass->cr);
  }
  if (item->stroke)
    stroke(pass, item);
  cairo_new_path(pass->cr);
}

static MsPoint path_point(const Pass *pass, const MsItem *item, uint32_t index) {
  MsPoint point = map_point(pass, item->path.points[index]);
  double width = pen_width(pass, item);
  /* A line's sides can go on the grid; a slant or an arrowhead would be bent by it. */
  return item->path.from ? (MsPoint){snap(pass, point.x, width), snap(pass, point.y, width)}
                         : point;
}

static void draw_path(const Pass *pass, const MsItem *item) {
  MsPoint points[3] = {{0}, path_point(pass, item, 0), path_point(pass, item, 1)};
  cairo_move_to(pass->cr, points[1].x, points[1].y);
  for (uint32_t i = 2; i < item->path.n_points; i++) {
    points[0] = points[1];
    points[1] = points[2];
    points[2] = path_point(pass, item, i);
    MsPoint enter, leave;
    ms_corner_round(&points[1], item->radius * pass->matrix.xx, &enter, &leave);
    MsPoint first = ms_point_lerp(enter, points[1], 2 / 3.0);
    MsPoint second = ms_point_lerp(leave, points[1], 2 / 3.0);
    cairo_line_to(pass->cr, enter.x, enter.y);
    if (item->radius > 0)
      cairo_curve_to(pass->cr, first.x, first.y, second.x, second.y, leave.x, leave.y);
  }
  cairo_line_to(pass->cr, points[2].x, points[2].y);
  if (item->fill) {
    ms_cairo_set_color(pass->cr, item->fill);
    cairo_fill(pass->cr);
  } else {
    stroke(pass, item);
  }
}

typedef struct {
  const unsigned char *at;
  size_t left;
} Unread;

static cairo_status_t read_bytes(void *data, unsigned char *into, unsigned length) {
  Unread *unread = data;
  if (length > unread->left)
    return CAIRO_STATUS_READ_ERROR;
  memcpy(into, unread->at, length);
  *unread = (Unread){unread->at + length, unread->left - length};
  return CAIRO_STATUS_SUCCESS;
}

/* One surface for all the pages that show a picture also puts it into a PDF only once. */
static cairo_surface_t *decode(MsPainter *painter, GBytes *png) {
  cairo_surface_t *image = g_hash_table_lookup(painter->images, png);
  if (image)
    return image;
  if (g_hash_table_size(painter->images) == MOST_KEPT_IMAGES)
    g_hash_table_remove_all(painter->images);
  Unread unread = {g_bytes_get_data(png, NULL), g_bytes_get_size(png)};
  image = cairo_image_surface_create_from_png_stream(read_bytes, &unread);
  g_hash_table_insert(painter->images, g_bytes_ref(png), image);
  return image;
}

static void draw_image(const Pass *pass, const MsItem *item, MsRect rect) {
  cairo_surface_t *image = decode(pass->painter, item->image.bytes);
  if (cairo_surface_status(image) != CAIRO_STATUS_SUCCESS || rect.width < 1 || rect.height < 1)
    return;
  cairo_save(pass->cr);
  cairo_rectangle(pass->cr, rect.x, rect.y, rect.width, rect.height);
  cairo_translate(pass->cr, rect.x, rect.y);
  cairo_scale(pass->cr, rect.width / cairo_image_surface_get_width(image),
              rect.height / cairo_image_surface_get_height(image));
  cairo_set_source_surface(pass->cr, image, 0, 0);
  cairo_pattern_set_extend(cairo_get_source(pass->cr), CAIRO_EXTEND_PAD);
  cairo_fill(pass->cr);
  cairo_restore(pass->cr);
}

/* A hairline stands for a line that is thinner still, so it is paler; unless it is stressed. */
static void draw_coarse(const Pass *pass, const MsItem *item, MsRect rect) {
  int width = MAX((int)(item->line_width * pass->matrix.xx), item->line_width >= 2.5 ? 2 : 1);
  if (item->kind == MS_ITEM_BOX) {
    if (item->fill)
      ms_raster_fill(&pass->raster, rect, item->fill);
    if (item->stroke)
      ms_raster_outline(&pass->raster, rect, width, item->stroke);
    return;
  }
  double cover = item->line_width >= 2 ? 1 : MIN(0.35 + 2 * pass->matrix.xx, 1);
  MsColor color = ms_color_mix(pass->background, item->stroke, cover);
  for (uint32_t i = 0; i + 1 < item->path.n_points; i++)
    ms_raster_line(&pass->raster, map_point(pass, item->path.points[i]),
                   map_point(pass, item->path.points[i + 1]), width, color);
}

static void read_clip(Pass *pass) {
  MsPoint low, high;
  cairo_clip_extents(pass->cr, &low.x, &low.y, &high.x, &high.y);
  pass->clip = (MsRect){low.x, low.y, high.x - low.x, high.y - low.y};
  pass->on_pixels = ms_raster_init(&pass->raster, pass->cr);
  ms_typesetter_begin(pass->painter->typesetter, pass->cr, pass->on_pixels);
}

static void change_clip(Pass *pass, const MsItem *item, MsRect rect) {
  if (item->kind == MS_ITEM_BEGIN) {
    cairo_save(pass->cr);
    /* A side between pixels would have cairo draw every item through a mask. */
    MsPoint low = {snap(pass, rect.x, 0), snap(pass, rect.y, 0)};
    MsPoint high = {snap(pass, rect.x + rect.width, 0), snap(pass, rect.y + rect.height, 0)};
    cairo_rectangle(pass->cr, low.x, low.y, high.x - low.x, high.y - low.y);
    cairo_clip(pass->cr);
  } else {
    cairo_restore(pass->cr);
  }
  read_clip(pass);
}

static void draw_item(Pass *pass, const MsItem *item) {
  MsRect rect = map_rect(pass, item->bounds);
  double reach = 2 + item->line_width * pass->matrix.xx;
  if (item->kind == MS_ITEM_BEGIN || item->kind == MS_ITEM_END) {
    if (!ms_rect_is_empty(item->bounds))
      change_clip(pass, item, rect);
  } else if (!ms_rect_meets(ms_rect_grow(rect, reach, reach), pass->clip)) {
    return;
  } else if (item->coarse && pass->on_pixels) {
    draw_coarse(pass, item, rect);
  } else if (item->kind == MS_ITEM_BOX) {
    draw_box(pass, item, rect);
  } else if (item->kind == MS_ITEM_PATH) {
    draw_path(pass, item);
  } else if (item->kind == MS_ITEM_IMAGE) {
    draw_image(pass, item, rect);
  } else {
    ms_typesetter_draw(pass->painter->typesetter, pass->cr, item, rect, pass->matrix.xx);
  }
}

void ms_painter_draw(MsPainter *painter, cairo_t *cr, const MsScene *scene) {
  Pass pass = {.painter = painter, .cr = cr, .background = scene->background};
  cairo_save(cr);
  cairo_get_matrix(cr, &pass.matrix);
  cairo_identity_matrix(cr);
  cairo_set_line_join(cr, CAIRO_LINE_JOIN_ROUND);
  read_clip(&pass);
  if (scene->background) {
    ms_cairo_set_color(cr, scene->background);
    cairo_paint(cr);
  }
  /* cairo draws on an image at once and keeps no copy, so it and the raster can take turns. */
  cairo_surface_flush(cairo_get_group_target(cr));
  for (size_t i = 0; i < scene->items->len; i++)
    draw_item(&pass, ms_scene_item(scene, i));
  if (pass.on_pixels)
    cairo_surface_mark_dirty(cairo_get_group_target(cr));
  cairo_restore(cr);
}

cairo_surface_t *ms_painter_render(MsPainter *painter, const MsScene *scene, double scale) {
  cairo_surface_t *image = cairo_image_surface_create(
      CAIRO_FORMAT_ARGB32, (int)MIN(ceil(scene->bounds.width * scale - ROUNDING), G_MAXINT),
      (int)MIN(ceil(scene->bounds.height * scale), G_MAXINT));
  if (cairo_surface_status(image) != CAIRO_STATUS_SUCCESS)
    return image;
  cairo_t *cr = cairo_create(image);
  cairo_scale(cr, scale, scale);
  cairo_translate(cr, -scene->bounds.x, -scene->bounds.y);
  ms_painter_draw(painter, cr, scene);
  cairo_destroy(cr);
  return image;
}
