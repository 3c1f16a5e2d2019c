/* Draws in whole pixels straight into a cairo image, for the painter. From afar a graph is tens of
 * thousands of specks and hairlines, and cairo's cost for each would take many frames. */
#pragma once

#include "scene/ms-scene.h"

#include <cairo.h>

/* Refers to the image and owns nothing. */
typedef struct {
  uint32_t *pixels;
  size_t stride; /* In pixels. */
  int left;      /* The part that may be drawn on. */
  int top;
  int right;
  int bottom;
} MsRaster;

/* False if `cr` does not draw on an image of 32-bit pixels, one for each of its units. */
bool ms_raster_init(MsRaster *raster, cairo_t *cr);

/* Each covers one pixel at least. */
void ms_raster_fill(const MsRaster *raster, MsRect rect, MsColor color);
void ms_raster_outline(const MsRaster *raster, MsRect rect, int width, MsColor color);
/* Goes down, then across. Only gliding makes a line that is neither upright nor level. */
void ms_raster_line(const MsRaster *raster, MsPoint from, MsPoint to, int width, MsColor color);
