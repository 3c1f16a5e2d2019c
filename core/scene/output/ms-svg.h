/* Writes a scene as SVG, with real text, into a string that the caller owns.
 *
 * A block is `<g class="block" data-block="bb.3">` with its outline as its first `<rect>`, and an
 * edge is `<path class="edge" data-from="bb.1" data-to="bb.3">`, both in the root's coordinates. */
#pragma once

#include "scene/output/ms-svg-styles.h"

/* A whole document, which is also fit to stand inside HTML. `title` may be NULL. */
void ms_svg_write(GString *out, const MsScene *scene, const char *title);
/* The same with a size in points. */
void ms_svg_write_for_print(GString *out, const MsScene *scene, const char *title,
                            double points_per_unit);

/* For a document of several scenes. Owns nothing. */
typedef struct {
  GString *out;
  MsSvgStyles *styles; /* With these, an item has a class in place of its colours and type. */
  bool is_within_code; /* The font of code is that of the document. */
  MsPoint origin;      /* The point of the scene that is written as (0, 0). */
} MsSvgWriter;

void ms_svg_begin(GString *out, MsRect bounds, MsColor background, const char *title);
void ms_svg_write_item(const MsSvgWriter *writer, const MsItem *item);
void ms_svg_end(GString *out);

/* With two decimals at most, in any locale. */
void ms_svg_append_number(GString *out, double value);
