#include "scene/output/ms-raster.h"

#include <math.h>

typedef struct {
  int left;
  int top;
  int right;
  int bottom;
} Span;

bool ms_raster_init(MsRaster *raster, cairo_t *cr) {
  cairo_surface_t *image = cairo_get_group_target(cr);
  MsPoint scale, offset, low, high;
  cairo_surface_get_device_scale(image, &scale.x, &scale.y);
  cairo_surface_get_device_offset(image, &offset.x, &offset.y);
  if (cairo_surface_get_type(image) != CAIRO_SURFACE_TYPE_IMAGE || scale.x != 1 || scale.y != 1 ||
      offset.x != 0 || offset.y != 0 || !cairo_image_surface_get_data(image) ||
      cairo_image_surface_get_format(image) > CAIRO_FORMAT_RGB24)
    return false;
  cairo_clip_extents(cr, &low.x, &low.y, &high.x, &high.y);
  *raster = (MsRaster){
      .pixels = (uint32_t *)cairo_image_surface_get_data(image),
      .stride = cairo_image_surface_get_stride(image) / sizeof(uint32_t),
      .left = MAX((int)low.x, 0),
      .top = MAX((int)low.y, 0),
      .right = MIN((int)high.x, cairo_image_surface_get_width(image)),
      .bottom = MIN((int)high.y, cairo_image_surface_get_height(image)),
  };
  return true;
}

/* The nearest edge between pixels, for any number however far out. */
static int snap(double at) {
  enum {
    FAR = 1 << 20
  };
  return (int)(CLAMP(at, -FAR, FAR) + FAR + 0.5) - FAR;
}

static Span snap_rect(MsRect rect) {
  Span span = {snap(rect.x), snap(rect.y), snap(rect.x + rect.width), snap(rect.y + rect.height)};
  return (Span){span.left, span.top, MAX(span.right, span.left + 1),
                MAX(span.bottom, span.top + 1)};
}

/* Multiplies all four channels by `factor` / 256, two at a time. */
static uint32_t scale_pixel(uint32_t pixel, uint32_t factor) {
  return ((pixel & 0xff00ff) * factor >> 8 & 0xff00ff) |
         ((pixel >> 8 & 0xff00ff) * factor & 0xff00ff00);
}

static void fill_span(const MsRaster *raster, Span span, MsColor color) {
  int left = MAX(span.left, raster->left);
  int width = MIN(span.right, raster->right) - left;
  int bottom = MIN(span.bottom, raster->bottom);
  uint32_t alpha = color & 0xff;
  uint32_t source = scale_pixel(color >> 8 | 0xff000000, alpha + 1);
  for (int y = MAX(span.top, raster->top); width > 0 && y < bottom; y++) {
    uint32_t *row = raster->pixels + y * raster->stride + left;
    if (alpha == 0xff)
      for (int x = 0; x < width; x++)
        row[x] = source;
    else
      for (int x = 0; x < width; x++)
        row[x] = source + scale_pixel(row[x], 256 - alpha);
  }
}

void ms_raster_fill(const MsRaster *raster, MsRect rect, MsColor color) {
  fill_span(raster, snap_rect(rect), color);
}

void ms_raster_outline(const MsRaster *raster, MsRect rect, int width, MsColor color) {
  Span out = snap_rect(rect);
  Span in = {out.left + width, out.top + width, out.right - width, out.bottom - width};
  if (in.left >= in.right || in.top >= in.bottom) {
    fill_span(raster, out, color);
    return;
  }
  fill_span(raster, (Span){out.left, out.top, out.right, in.top}, color);
  fill_span(raster, (Span){out.left, in.bottom, out.right, out.bottom}, color);
  fill_span(raster, (Span){out.left, in.top, in.left, in.bottom}, color);
  fill_span(raster, (Span){in.right, in.top, out.right, in.bottom}, color);
}

void ms_raster_line(const MsRaster *raster, MsPoint from, MsPoint to, int width, MsColor color) {
  int x0 = snap(from.x - width / 2.0);
  int y0 = snap(from.y - width / 2.0);
  int x1 = snap(to.x - width / 2.0);
  int y1 = snap(to.y - width / 2.0);
  if (y0 != y1)
    fill_span(raster, (Span){x0, MIN(y0, y1), x0 + width, MAX(y0, y1) + width}, color);
  if (x0 != x1)
    fill_span(raster, (Span){MIN(x0, x1), y1, MAX(x0, x1) + width, y1 + width}, color);
}
