/* Sets a scene's text with cairo, for the painter. Plain text goes straight to glyphs, which is
 * many times quicker than a Pango layout; any other script goes through Pango. */
#pragma once

#include "scene/ms-scene.h"

#include <cairo.h>

typedef struct MsTypesetter MsTypesetter;

MsTypesetter *ms_typesetter_new(const char *mono_family);
void ms_typesetter_free(MsTypesetter *typesetter);

/* Call this before the first text on each cairo context. With `on_pixels`, letters fit the grid. */
void ms_typesetter_begin(MsTypesetter *typesetter, cairo_t *cr, bool on_pixels);
/* `rect` is the item's bounds in the context's coordinates, which are `scale` times the scene's. */
void ms_typesetter_draw(MsTypesetter *typesetter, cairo_t *cr, const MsItem *item, MsRect rect,
                        double scale);

void ms_cairo_set_color(cairo_t *cr, MsColor color);
