/* Draws the parts of an outline into a frame. */
#pragma once

#include "scene/frame/ms-frame-private.h"
#include "scene/outline/ms-outline.h"

/* From further, an outline is boxes and lines in whole pixels. That starts sooner for a large one,
 * which would have too many in sight to draw with care. */
static inline bool ms_outline_is_near(const MsFrame *frame, double zoom) {
  return zoom >= (frame->plan->n_boxes <= 400 ? 0.4 : 0.5);
}

/* `font`, larger from afar so that it can still be read, but no wider than `width` for `text`. */
MsFont ms_outline_font(const MsFrame *frame, MsFont font, const char *text, double width);

/* ms-outline-node.c. `boxes` are of uint32_t. */
void ms_outline_draw_nodes(MsFrame *frame, const GArray *boxes);
/* One that is neither selected nor lit. */
void ms_outline_draw_node(MsFrame *frame, uint32_t index);

/* ms-outline-lines.c */
void ms_outline_draw_loops(MsFrame *frame);
void ms_outline_draw_wire(MsFrame *frame, uint32_t index);
/* What lies on top of the wires: the names of loops, and the rings of fall-throughs. */
void ms_outline_draw_labels(MsFrame *frame, const GArray *wires);
void ms_outline_draw_loop_names(MsFrame *frame);
void ms_outline_draw_fall(MsFrame *frame, uint32_t index);
