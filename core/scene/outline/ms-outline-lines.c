/* Draws what lies between the nodes of an outline: frames for loops, and wires by their weight. */
#include "layout/columns/ms-columns.h"
#include "scene/outline/ms-outline-frame.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#define FONT_LOOP ((MsFont){.size = 12, .bold = true})
#define LOOP_WASH 0.3 /* In an outermost loop; each level adds */
#define LOOP_WASH_PER_DEPTH 0.35
#define LOOP_INK_PER_DEPTH 0.05
#define LOOP_OUTLINE_INK 0.45
#define DEEPEST_SHADE 5

/* Widths of a wire that is never taken, is taken once, and is the hottest. */
#define COLD_WIDTH 1.0
#define PLAIN_WIDTH 1.5
#define HOT_WIDTH 4.0
#define HOT_BACK_WIDTH 2.5
#define OFTEN 2.0 /* Runs. */
#define LEAST_HOTTEST 32.0
#define WRAP_INK 0.55 /* A wire to another column is long, and steps back. */

enum {
  FRAME_RADIUS = 8,
  LABEL_INDENT = 7,
  LARGEST_LABEL = 14,
  CORNER_RADIUS = 4,
  ARROW_LENGTH = 5,
  RING_LIFT = 8,
  RING_ON_FRAME = 5,
  HIT_REACH = 3,
};

/* Lines do not follow gliding boxes. They appear as those arrive. */
static double settled(const MsFrame *frame) {
  return frame->look.glide_from ? 1 - ms_ease(frame->look.glide, 0, 0.4) : 1;
}

static MsColor loop_wash(const MsPalette *palette, uint32_t depth) {
  depth = MIN(depth, DEEPEST_SHADE);
  MsColor wash = ms_color_mix(palette->block, palette->loop.wash,
                              MIN(LOOP_WASH + LOOP_WASH_PER_DEPTH * depth, 1));
  return ms_color_mix(wash, palette->loop.ink, LOOP_INK_PER_DEPTH * (depth - 1));
}

void ms_outline_draw_loops(MsFrame *frame) {
  const MsPalette *palette = frame->palette;
  for (uint32_t i = 0; i < frame->layout->n_frames; i++) {
    const MsLoopFrame *loop = &frame->layout->frames[i];
    if (!ms_rect_meets(loop->rect, frame->look.viewport))
      continue;
    ms_draw_begin(frame->scene, "loop");
    MsItem *item =
        ms_draw_outline(frame->scene, loop->rect, FRAME_RADIUS,
                        ms_color_fade(palette->loop.ink, LOOP_OUTLINE_INK * settled(frame)), 1);
    item->fill = ms_color_fade(loop_wash(palette, loop->depth), settled(frame));
    item->coarse = !ms_outline_is_near(frame, frame->look.zoom);
    ms_draw_end(frame->scene);
    frame->scene->legend |= MS_LEGEND_LOOP;
  }
}

static double weight_of(MsFrame *frame, uint32_t index) {
  const MsOutline *outline = frame->plan->outline;
  double runs = outline->runs[index];
  if (runs <= 1)
    return ms_lerp(COLD_WIDTH, PLAIN_WIDTH, runs);
  frame->scene->legend |= runs >= OFTEN ? MS_LEGEND_HOT : 0;
  return ms_lerp(PLAIN_WIDTH, frame->layout->routes[index].is_back ? HOT_BACK_WIDTH : HOT_WIDTH,
                 log(runs) / log(MAX(outline->most_runs, LEAST_HOTTEST)));
}

static MsColor ink_of(const MsFrame *frame, const MsRoute *route, MsWireLook look) {
  const MsPalette *palette = frame->palette;
  MsColor plain = route->is_back ? palette->loop.ink : palette->edge;
  return look.stressed  ? look.color
         : route->wraps ? ms_color_mix(palette->block, plain, WRAP_INK)
                        : plain;
}

void ms_outline_draw_wire(MsFrame *frame, uint32_t index) {
  const MsScenePlan *plan = frame->plan;
  const MsWire *wire = &plan->wires[index];
  const MsRoute *route = &frame->layout->routes[index];
  MsWireLook look = ms_frame_wire_look(frame, wire);
  MsColor ink = ms_color_fade(ink_of(frame, route, look), look.opacity * settled(frame));
  if (look.opacity <= 0)
    return;
  double width = weight_of(frame, index);
  width =
      MAX(route->wraps ? MIN(width, PLAIN_WIDTH) : width, look.stressed ? MS_EDGE_AT_SELECTION : 0);
  MsItem *line = ms_draw_line(frame->scene, route->points, route->n_points, ink, width);
  line->coarse = !ms_outline_is_near(frame, frame->look.zoom);
  if (line->coarse)
    return;
  line->radius = CORNER_RADIUS;
  line->dash = wire->links->assumed || look.sign.key == MS_LEGEND_REMOVED ? MS_DASH_DOTS
               : route->is_back && route->wraps                           ? MS_DASH_LONG
                                                                          : MS_DASH_NONE;
  line->path.from = ms_plan_label(plan, plan->boxes[wire->ends.from].block, frame->clock.tick);
  line->path.to = ms_plan_label(plan, plan->boxes[wire->ends.to].block, frame->clock.tick);
  frame->scene->legend |= look.sign.key | (wire->links->assumed ? MS_LEGEND_ASSUMED_EDGE : 0) |
                          (line->dash == MS_DASH_LONG ? MS_LEGEND_BACK_EDGE : 0);
  /* All else runs down the page, and needs no arrow to say so. */
  const MsPoint *tip = &route->points[route->n_points - 1];
  if (route->is_back || (route->wraps && !look.falls))
    ms_draw_arrowhead(frame->scene, tip[-1], (MsPoint){tip->x - route->is_back, tip->y},
                      ARROW_LENGTH + width, ink);
  for (uint32_t i = 0; frame->look.interactive && i + 1 < route->n_points; i++)
    ms_frame_add_hit(frame,
                     ms_rect_grow(ms_points_bounds(&route->points[i], 2), HIT_REACH, HIT_REACH),
                     ms_element_edge(wire->links->from, wire->links->to));
}

static void draw_loop_name(MsFrame *frame, const MsLoopFrame *loop) {
  MsArena *arena = frame->scene->arena;
  bool irreducible =
      loop->irreducible && frame->plan->outline->nodes[loop->header].in_irreducible_loop;
  const char *name = irreducible ? C_("loop", "irreducible")
                                 : ms_box_name_loop(arena, &frame->plan->boxes[loop->header]);
  if (loop->resumes)
    name = ms_arena_printf(
        arena, "↳ %s",
        ms_plan_label(frame->plan, frame->plan->boxes[loop->header].block, frame->clock.tick));
  MsPoint at = {loop->rect.x + LABEL_INDENT, loop->rect.y + MS_LOOP_LABEL_HEIGHT / 2.0 + 1};
  MsFont font = ms_outline_font(frame, FONT_LOOP, name, loop->rect.width / 2 - LABEL_INDENT);
  font.size = MIN(font.size, LARGEST_LABEL);
  /* Wires pass behind it. */
  if (loop->resumes || irreducible || frame->plan->boxes[loop->header].loop_line)
    ms_draw_box(
        frame->scene,
        (MsRect){at.x - 1, loop->rect.y + 2, ms_text_width(name, font), MS_LOOP_LABEL_HEIGHT - 3},
        0, ms_color_fade(loop_wash(frame->palette, loop->depth), 0.85 * settled(frame)));
  ms_draw_text(frame->scene, at, MS_ALIGN_START, name, font,
               ms_color_fade(frame->palette->loop.ink, settled(frame)));
}

void ms_outline_draw_loop_names(MsFrame *frame) {
  for (uint32_t i = 0; i < frame->layout->n_frames; i++)
    if (ms_rect_meets(frame->layout->frames[i].rect, frame->look.viewport))
      draw_loop_name(frame, &frame->layout->frames[i]);
}

/* The branches of a node share their start, so the ring of a fall-through is at its end. */
void ms_outline_draw_fall(MsFrame *frame, uint32_t index) {
  const MsWire *wire = &frame->plan->wires[index];
  const MsRoute *route = &frame->layout->routes[index];
  MsWireLook look =
      wire->falls[0] || wire->falls[1] ? ms_frame_wire_look(frame, wire) : (MsWireLook){0};
  MsPoint end = route->points[route->n_points - 1];
  /* A loop's name reaches that far when it has a line, so the ring sits on the frame above it. */
  bool meets_name = frame->plan->boxes[wire->ends.to].loop_line > 0;
  MsPoint at = route->is_back
                   ? (MsPoint){end.x + 2 * RING_LIFT, end.y - RING_LIFT / 2.0 - 1}
                   : (MsPoint){end.x, end.y - (meets_name ? MS_LOOP_LABEL_HEIGHT + RING_ON_FRAME
                                                          : RING_LIFT)};
  if (look.falls && look.opacity > 0)
    ms_legend_draw_fall(frame->scene, at, frame->palette, ink_of(frame, route, look),
                        look.opacity * settled(frame));
}

void ms_outline_draw_labels(MsFrame *frame, const GArray *wires) {
  if (!ms_outline_is_near(frame, frame->look.zoom))
    return;
  ms_outline_draw_loop_names(frame);
  for (uint32_t i = 0; i < wires->len; i++)
    ms_outline_draw_fall(frame, g_array_index(wires, uint32_t, i));
}
