/* Writes a scene as SVG, with real text, into a string that the caller owns.
 *
 * A block is `<g class="block" data-block="bb.3">` with its outline as its first `<rect>`, and an
 * edge is `<path class="edge" data-from="bb.1" data-to="bb.3">`, both in the root's coordinates. */
#pragma once

#include "scene/ms-scene.h"

/* A whole document, which is also fit to stand inside HTML. `title` may be NULL. */
void ms_svg_write(GString *out, const MsScene *scene, const char *title);

/* The parts of that, for a document of several scenes. */
void ms_svg_begin(GString *out, MsRect bounds, MsColor background, const char *title);
void ms_svg_write_item(GString *out, const MsItem *item);
void ms_svg_end(GString *out);
