/* Draws an edge: its line, which grows and fades as passes reroute it, its label and its pills. */
#include "scene/frame/ms-frame-private.h"
#include "scene/ms-lane-pictures.h"

#include <math.h>

enum {
  HIT_REACH = 5,
  ARROW_REACH = 20,   /* An arrowhead whose tip is further out of sight is not drawn. */
  ARROW_OVERLAP = 2,  /* The line runs this far into its arrowhead. */
  PILL_CLEARANCE = 8, /* From a pill to the arrowhead. */
  HOVER_WIDENING = 1,
};

/* Below this zoom an arrowhead is a speck. */
#define ZOOM_OF_ARROWS 0.22
#define REMOVED_OPACITY 0.7
#define GLIDE_WITH_PILLS 0.2 /* They fade in over this last part of a glide. */
#define HALF_PIXEL 0.5
#define HOT_WIDENING 1.4

typedef struct {
  double opacity;
  double reach; /* How much of its length there is. */
  MsSign sign;
} Presence;

static Presence presence_of(const MsFrame *frame, const MsWire *wire) {
  uint32_t born = MS_NEVER;
  uint32_t died = 0;
  double present = 0;
  for (const MsEdgeLifetime *link = wire->links; link; link = link->next_in_wire) {
    born = MIN(born, link->life.born);
    died = MAX(died, link->life.died);
    present += ms_clock_presence(&frame->clock, link->life);
  }
  present = MIN(present, 1);
  if (born > 0)
    return (Presence){present > 0, present, {MS_LEGEND_ADDED, ms_frame_emphasis(frame, born)}};
  if (frame->clock.mode == MS_VIEW_DIFF)
    return (Presence){ms_lerp(REMOVED_OPACITY, 1, present), 1, {MS_LEGEND_REMOVED, 1 - present}};
  return (Presence){present, 1, {MS_LEGEND_REMOVED, ms_frame_emphasis(frame, died)}};
}

/* While a pass is under way, an edge may be there before both its blocks are. */
static Presence visible_presence(const MsFrame *frame, const MsWire *wire) {
  const MsEdgeLifetime *link = wire->links;
  if (link->life.born == 0 && link->life.died == MS_NEVER)
    return (Presence){1, 1};
  Presence presence = presence_of(frame, wire);
  const MsScenePlan *plan = frame->plan;
  presence.opacity *= MIN(ms_box_presence(plan, &plan->boxes[wire->ends.from], &frame->clock),
                          ms_box_presence(plan, &plan->boxes[wire->ends.to], &frame->clock));
  presence.sign.key = presence.sign.strength > 0 ? presence.sign.key : 0;
  return presence;
}

static bool is_element_of(const MsFrame *frame, MsElement element, const MsWire *wire) {
  return element.kind == MS_ELEMENT_EDGE &&
         ms_plan_box_of(frame->plan, element.block) == wire->ends.from &&
         ms_plan_box_of(frame->plan, element.to) == wire->ends.to;
}

static bool touches_selection(const MsFrame *frame, const MsWire *wire) {
  if (frame->look.selection.kind != MS_ELEMENT_BLOCK)
    return false;
  uint32_t box = ms_plan_box_of(frame->plan, frame->look.selection.block);
  return box == wire->ends.from || box == wire->ends.to;
}

MsWireLayer ms_frame_wire_layer(const MsFrame *frame, uint32_t index) {
  const MsWire *wire = &frame->plan->wires[index];
  for (const MsTimedMark *timed = ms_timed_mark_at(wire->timed_marks, frame->clock.tick); timed;
       timed = ms_timed_mark_at(timed->next, frame->clock.tick))
    if (timed->mark.tone > MS_TONE_MUTED && ms_clock_strength(&frame->clock, timed->life) > 0)
      return MS_WIRE_LAYER_LIT;
  if (touches_selection(frame, wire) || is_element_of(frame, frame->look.selection, wire) ||
      is_element_of(frame, frame->look.hover, wire))
    return MS_WIRE_LAYER_LIT;
  return wire->links->life.died == MS_NEVER ? MS_WIRE_LAYER_PLAIN : MS_WIRE_LAYER_DOOMED;
}

typedef struct {
  MsColor color;
  double width;
} Pen;

static Pen press(Pen pen, MsColor color, double width, double strength) {
  return (Pen){ms_color_mix(pen.color, color, strength), ms_lerp(pen.width, width, strength)};
}

/* A lasting pill says enough by itself, and leaves its line plain for the step's own marks. */
static Pen press_marks(const MsFrame *frame, const MsWire *wire, Pen pen, bool findings) {
  for (const MsTimedMark *timed = ms_timed_mark_at(wire->timed_marks, frame->clock.tick); timed;
       timed = ms_timed_mark_at(timed->next, frame->clock.tick)) {
    double strength = ms_clock_strength(&frame->clock, timed->life);
    if (timed->mark.lasting && timed->mark.text && timed->life.born > 0)
      strength = ms_clock_strength(&frame->clock, (MsLife){timed->life.born, timed->life.born + 1});
    if (timed->mark.kind == MS_MARK_EDGE && (timed->finding != NULL) == findings)
      pen = press(pen, frame->palette->tones[timed->mark.tone].ink, MS_EDGE_MARKED, strength);
  }
  return pen;
}

static Pen choose_pen(const MsFrame *frame, const MsWire *wire, bool is_back, MsSign sign) {
  const MsPalette *palette = frame->palette;
  MsColor focus = palette->tones[MS_TONE_FOCUS].ink;
  Pen pen = {is_back ? palette->loop.ink : palette->edge, MS_EDGE_PLAIN};
  if (sign.key)
    pen = press(pen, ms_legend_colors(sign.key, palette).ink, MS_EDGE_CHANGED, sign.strength);
  else if (touches_selection(frame, wire))
    pen = press(pen, focus, MS_EDGE_AT_SELECTION, 1);
  pen = press_marks(frame, wire, pen, false);
  if (!frame->look.finding)
    pen = press_marks(frame, wire, pen, true);
  else if (g_hash_table_contains(frame->on_path, wire))
    pen = press(pen, palette->tones[MS_TONE_BAD].ink, MS_EDGE_ON_PATH, 1);
  if (is_element_of(frame, frame->look.selection, wire))
    return (Pen){focus, MS_EDGE_SELECTED};
  return is_element_of(frame, frame->look.hover, wire)
             ? (Pen){pen.color, pen.width + HOVER_WIDENING}
             : pen;
}

/* Labels change with the last edit of their block, which is when a branch may have been inverted.
 */
static int side_shown(const MsFrame *frame, const MsWire *wire, MsSign sign) {
  const MsBox *source = &frame->plan->boxes[wire->ends.from];
  uint32_t tick =
      source->changes.last_tick ? source->changes.last_tick : ms_last_tick(frame->plan->stage);
  return ms_clock_edit(&frame->clock, tick) > 0.5 && sign.key != MS_LEGEND_REMOVED;
}

MsWireLook ms_frame_wire_look(const MsFrame *frame, const MsWire *wire) {
  Presence presence = visible_presence(frame, wire);
  Pen pen = choose_pen(frame, wire, false, presence.sign);
  int side = side_shown(frame, wire, presence.sign);
  return (MsWireLook){.opacity = presence.opacity * presence.reach,
                      .sign = presence.sign,
                      .color = pen.color == frame->palette->edge ? frame->palette->text : pen.color,
                      .stressed = pen.width > MS_EDGE_PLAIN,
                      .label = wire->labels[side],
                      .falls = wire->falls[side]};
}

/* Each straight line moves as a whole, by a mix of how far the two boxes are from their places. */
static void follow_boxes(const MsFrame *frame, const MsWire *wire, MsPoint *points,
                         uint32_t count) {
  MsPoint from = ms_frame_box_offset(frame, wire->ends.from);
  MsPoint to = ms_frame_box_offset(frame, wire->ends.to);
  uint32_t n_upright = count / 2;
  for (uint32_t i = 0; i < count; i++) {
    uint32_t upright = i / 2;
    uint32_t level = (i + 1) / 2;
    points[i].x += ms_lerp(from.x, to.x, n_upright > 1 ? upright / (n_upright - 1.0) : i);
    points[i].y += ms_lerp(from.y, to.y, (double)level / n_upright);
  }
}

/* The route at this moment. It starts where its box now ends, which may be above its place. */
static MsPoint *route_points(MsFrame *frame, uint32_t index) {
  const MsWire *wire = &frame->plan->wires[index];
  const MsRoute *route = &frame->layout->routes[index];
  MsPoint *points =
      ms_arena_memdup(frame->scene->arena, route->points, route->n_points * sizeof *points);
  if (frame->look.glide_from)
    follow_boxes(frame, wire, points, route->n_points);
  if (!frame->plan->boxes[wire->ends.from].steady || frame->look.glide_from) {
    MsRect source = ms_frame_box_rect(frame, wire->ends.from);
    points[0].y = source.y + source.height;
  }
  return points;
}

/* Brings far points to just outside the viewport, since dashing a long line is slow. The limits
 * move in whole periods, so the dashes hold still as the view pans. */
static void rein_in(MsPoint *points, uint32_t count, MsRect view) {
  const double period = MS_DASH_PERIOD;
  MsPoint low = {(floor(view.x / period) - 1) * period, (floor(view.y / period) - 1) * period};
  MsPoint high = {(ceil((view.x + view.width) / period) + 1) * period,
                  (ceil((view.y + view.height) / period) + 1) * period};
  for (uint32_t i = 0; i < count; i++)
    points[i] = (MsPoint){CLAMP(points[i].x, low.x, high.x), CLAMP(points[i].y, low.y, high.y)};
}

static MsDash choose_dash(MsFrame *frame, const MsWire *wire, bool is_back, MsSign sign) {
  frame->scene->legend |=
      (is_back ? MS_LEGEND_BACK_EDGE : 0) | (wire->links->assumed ? MS_LEGEND_ASSUMED_EDGE : 0);
  if (wire->links->assumed || wire->unwinds || sign.key == MS_LEGEND_REMOVED)
    return MS_DASH_DOTS;
  return is_back ? MS_DASH_LONG : MS_DASH_NONE;
}

static void add_hits(MsFrame *frame, const MsWire *wire, const MsPoint *points, uint32_t count) {
  double reach = HIT_REACH / MIN(frame->look.zoom, 1);
  for (uint32_t i = 0; i + 1 < count; i++)
    ms_frame_add_hit(frame, ms_rect_grow(ms_points_bounds(&points[i], 2), reach, reach),
                     ms_element_edge(wire->links->from, wire->links->to));
}

void ms_frame_draw_wire(MsFrame *frame, uint32_t index) {
  const MsWire *wire = &frame->plan->wires[index];
  const MsRoute *route = &frame->layout->routes[index];
  Presence presence = visible_presence(frame, wire);
  if (presence.opacity <= 0)
    return;
  MsPoint *points = route_points(frame, index);
  uint32_t count = route->n_points;
  if (presence.reach < 1)
    count = ms_points_cut(points, count, presence.reach);
  Pen pen = choose_pen(frame, wire, route->is_back, presence.sign);
  pen.color = ms_color_fade(pen.color, presence.opacity);
  if (wire->hot[side_shown(frame, wire, presence.sign)]) {
    pen.width = MAX(pen.width, MS_EDGE_PLAIN + HOT_WIDENING);
    frame->scene->legend |= MS_LEGEND_HOT;
  }

  bool near = frame->look.zoom >= MS_ZOOM_OF_TEXT;
  if (frame->look.zoom >= ZOOM_OF_ARROWS) {
    MsPoint *tip = &points[count - 1];
    if (ms_rect_holds(ms_rect_grow(frame->look.viewport, ARROW_REACH, ARROW_REACH), *tip))
      ms_draw_arrowhead(frame->scene, tip[-1], *tip, MS_ROUTE_ARROW_LENGTH + pen.width / 2,
                        pen.color);
    if (presence.reach >= 1)
      tip->y -= MS_ROUTE_ARROW_LENGTH - ARROW_OVERLAP;
    add_hits(frame, wire, points, count);
  }
  MsDash dash = choose_dash(frame, wire, route->is_back, presence.sign);
  /* On a page, a whole line is the same from one camera to the next. */
  if (near && (dash || !frame->look.stubs))
    rein_in(points, count, frame->look.viewport);
  MsItem *line = ms_draw_line(frame->scene, points, count, pen.color, pen.width);
  line->radius = MS_ROUTE_CORNER_RADIUS;
  line->coarse = !near;
  line->dash = dash;
  line->path.from =
      ms_plan_label(frame->plan, frame->plan->boxes[wire->ends.from].block, frame->clock.tick);
  line->path.to =
      ms_plan_label(frame->plan, frame->plan->boxes[wire->ends.to].block, frame->clock.tick);
}

/* A label has the edge's sign too, since colour alone must not say that the edge is new or gone. */
static void draw_label(MsFrame *frame, const MsWire *wire, const MsRoute *route,
                       Presence presence) {
  const MsBox *source = &frame->plan->boxes[wire->ends.from];
  const char *label = wire->labels[side_shown(frame, wire, presence.sign)];
  MsColor ink = frame->palette->dim;
  if (presence.sign.key) {
    const char *sign = ms_legend_sign(presence.sign.key);
    label = label ? ms_arena_printf(frame->scene->arena, "%s %s", sign, label) : sign;
    ink = ms_color_mix(ink, ms_legend_colors(presence.sign.key, frame->palette).ink,
                       presence.sign.strength);
    frame->scene->legend |= presence.sign.key;
  }
  if (!label)
    return;
  MsPoint offset = ms_frame_box_offset(frame, wire->ends.from);
  MsPoint at = {route->label.x + offset.x, route->label.y + offset.y};
  bool by_first_line = fabs(route->label.x - route->points[0].x) < MS_ASIDE_GAP;
  if (by_first_line)
    at.y -= source->size.height - ms_frame_box_rect(frame, wire->ends.from).height;
  ms_draw_text(frame->scene, at, route->label_on_left ? MS_ALIGN_END : MS_ALIGN_START, label,
               MS_FONT_ASIDE, ms_color_fade(ink, presence.opacity * presence.reach));
}

/* How far along its route the place for a pill is. */
static double pill_fraction(const MsRoute *route) {
  double length = 0;
  for (uint32_t i = 0; i + 1 < route->n_points; i++) {
    MsPoint from = route->points[i];
    MsRect line = ms_points_bounds(&route->points[i], 2);
    if (ms_rect_holds(ms_rect_grow(line, HALF_PIXEL, HALF_PIXEL), route->pill))
      return (length + fabs(route->pill.x - from.x) + fabs(route->pill.y - from.y)) / route->length;
    length += line.width + line.height;
  }
  return 0.5;
}

/* A pill sets out from under its block. One that lasts comes to rest at the route's own place for
 * it; one of a single step goes on to meet the others above the block that it is for. */
static MsPoint pill_position(const MsFrame *frame, const MsRoute *route, const MsTimedMark *timed) {
  double margin =
      MIN((MS_PILL_HEIGHT / 2.0 + MS_ROUTE_ARROW_LENGTH + PILL_CLEARANCE) / route->length, 0.5);
  double end = timed->mark.lasting ? pill_fraction(route) : 1 - margin;
  double travel = ms_clock_progress(&frame->clock, timed->life.born, frame->clock.travel);
  return ms_route_point_at(route, ms_lerp(MIN(margin / 2, end), end, travel));
}

/* A ring where the edge leaves its block. */
static void draw_fall(MsFrame *frame, uint32_t index, Presence presence) {
  const MsWire *wire = &frame->plan->wires[index];
  if (!wire->falls[side_shown(frame, wire, presence.sign)])
    return;
  Pen pen = choose_pen(frame, wire, frame->layout->routes[index].is_back, presence.sign);
  ms_legend_draw_fall(frame->scene, route_points(frame, index)[0], frame->palette, pen.color,
                      presence.opacity * presence.reach);
}

void ms_frame_draw_wire_mark(MsFrame *frame, const MsTimedMark *timed, MsPoint at, double opacity) {
  if (opacity > 0 && timed->mark.kind == MS_MARK_EDGE_LANES)
    ms_lane_patch_draw(frame->scene, &timed->mark, frame->palette, at, opacity);
  else if (opacity > 0 && timed->mark.text)
    ms_draw_pill(frame->scene, at, timed->mark.text, frame->palette->tones[timed->mark.tone],
                 opacity);
}

void ms_frame_draw_wire_text(MsFrame *frame, uint32_t index) {
  const MsWire *wire = &frame->plan->wires[index];
  const MsRoute *route = &frame->layout->routes[index];
  Presence presence = visible_presence(frame, wire);
  if (presence.opacity <= 0)
    return;
  draw_fall(frame, index, presence);
  draw_label(frame, wire, route, presence);
  double settled = frame->look.glide_from ? 1 - ms_ease(frame->look.glide, 0, GLIDE_WITH_PILLS) : 1;
  for (const MsTimedMark *timed = ms_timed_mark_at(wire->timed_marks, frame->clock.tick); timed;
       timed = ms_timed_mark_at(timed->next, frame->clock.tick)) {
    double opacity = presence.opacity * settled * ms_clock_opacity(&frame->clock, timed->life);
    bool travels = timed->mark.kind != MS_MARK_EDGE_LANES;
    ms_frame_draw_wire_mark(frame, timed,
                            travels ? pill_position(frame, route, timed) : route->pill, opacity);
  }
}
