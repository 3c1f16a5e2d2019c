/* Draws a scene with cairo and Pango: for the canvas, PNG and PDF. It is in the paint library.
 *
 * A painter keeps fonts from one scene to the next. One thread at a time may use it. */
#pragma once

#include "scene/ms-scene.h"

#include <cairo.h>

typedef struct MsPainter MsPainter;

/* `mono_family` is the font of code; NULL is the system's. */
MsPainter *ms_painter_new(const char *mono_family);
void ms_painter_free(MsPainter *painter);

/* Draws the background over all of the clip, then the items. `cr` may be moved and scaled evenly.
 */
void ms_painter_draw(MsPainter *painter, cairo_t *cr, const MsScene *scene);
/* A new image of the scene's bounds. Past cairo's limit on size it has an error status. */
cairo_surface_t *ms_painter_render(MsPainter *painter, const MsScene *scene, double scale);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MsPainter, ms_painter_free)
