/* What stands for the rest of a graph, in a picture of a part of it. */
#include "scene/frame/ms-frame-private.h"

#include "base/ms-hash.h"

#include <math.h>

enum {
  BORDER_GAP = 2, /* From the name of a cut wire to the side of the viewport. */
  NAME_GAP = 3,
  MOST_NAMES = 24,
  SOURCE_REACH = 160, /* A wire's label and pills may be in sight from this far. */
};

/* One or more wires that cross the side of the viewport at one place. */
typedef struct {
  MsPoint at;
  bool leaves;
  uint32_t box; /* At the far end of the first. */
  uint32_t n_blocks;
} Cut;

static void draw_name(MsFrame *frame, MsRect rect, const char *text, const char *label) {
  ms_draw_begin(frame->scene, "stub")->group.block = label;
  MsItem *outline = ms_draw_outline(frame->scene, rect, rect.height / 2, frame->palette->edge, 1);
  outline->fill = frame->palette->block;
  outline->dash = MS_DASH_DOTS;
  ms_draw_text(frame->scene, ms_rect_center(rect), MS_ALIGN_MIDDLE, text, MS_FONT_SMALL_CODE,
               frame->palette->dim);
  ms_draw_end(frame->scene);
}

static const char *label_of(const MsFrame *frame, uint32_t box) {
  return ms_plan_label(frame->plan, frame->plan->boxes[box].block, frame->clock.tick);
}

void ms_frame_draw_stub(MsFrame *frame, uint32_t index) {
  const char *label = label_of(frame, index);
  draw_name(frame, ms_frame_box_rect(frame, index),
            ms_stub_text(frame->scene->arena, label, frame->plan->boxes[index].n_blocks), label);
}

static inline MsPoint clamp_point(MsPoint point, MsRect rect) {
  return (MsPoint){CLAMP(point.x, rect.x, rect.x + rect.width),
                   CLAMP(point.y, rect.y, rect.y + rect.height)};
}

/* Follows a route from its end that is in sight to where it first is not. */
static bool find_cut(const MsRoute *route, MsRect view, bool leaves, MsPoint *at) {
  for (uint32_t i = 0; i < route->n_points; i++) {
    MsPoint point = route->points[leaves ? i : route->n_points - 1 - i];
    if (!ms_rect_holds(view, point)) {
      *at = clamp_point(point, view);
      return true;
    }
  }
  return false;
}

static void add_cut(GArray *cuts, Cut cut) {
  for (Cut *other = (Cut *)cuts->data; other < (Cut *)cuts->data + cuts->len; other++) {
    if (other->leaves == cut.leaves &&
        fabs(other->at.x - cut.at.x) + fabs(other->at.y - cut.at.y) < 1) {
      other->n_blocks += other->box == cut.box ? 0 : cut.n_blocks;
      return;
    }
  }
  if (cuts->len < MOST_NAMES)
    g_array_append_val(cuts, cut);
}

static bool is_taken(MsFrame *frame, const GArray *names, MsRect rect) {
  for (uint32_t i = 0; i < names->len; i++)
    if (ms_rect_meets(g_array_index(names, MsRect, i), rect))
      return true;
  g_autoptr(GArray) boxes = g_array_new(false, false, sizeof(uint32_t));
  ms_layout_find(frame->layout, rect, boxes, NULL);
  for (uint32_t i = 0; i < boxes->len; i++)
    if (ms_rect_meets(ms_frame_box_rect(frame, g_array_index(boxes, uint32_t, i)), rect))
      return true;
  return false;
}

/* A name covers neither code nor another name. It steps aside, but stays on its wire. */
static void draw_cut(MsFrame *frame, const Cut *cut, GArray *names) {
  static const MsPoint steps[] = {{0, 0}, {-0.5, 0}, {0.5, 0}, {0, 1}, {0, -1}};
  MsArena *arena = frame->scene->arena;
  const char *label = label_of(frame, cut->box);
  const char *text = ms_arena_printf(arena, cut->leaves ? "→ %s" : "%s →",
                                     ms_stub_text(arena, label, cut->n_blocks));
  MsSize size = {ms_text_width(text, MS_FONT_SMALL_CODE) + MS_BOX_MARGIN, MS_PILL_HEIGHT};
  MsRect room = ms_rect_grow(frame->look.viewport, -size.width / 2 - BORDER_GAP,
                             -size.height / 2 - BORDER_GAP);
  for (size_t i = 0; i < G_N_ELEMENTS(steps) && room.width > 0 && room.height > 0; i++) {
    MsPoint at = clamp_point(cut->at, room);
    at = clamp_point((MsPoint){at.x + steps[i].x * (size.width - size.height / 2),
                               at.y + steps[i].y * (size.height + NAME_GAP)},
                     room);
    MsRect rect = ms_rect_grow((MsRect){at.x, at.y, 0, 0}, size.width / 2, size.height / 2);
    if (!is_taken(frame, names, rect)) {
      draw_name(frame, rect, text, label);
      g_array_append_val(names, rect);
      return;
    }
  }
}

void ms_frame_name_cut_wires(MsFrame *frame, const GArray *wires) {
  if (!wires)
    return;
  MsRect view = frame->look.viewport;
  g_autoptr(GArray) cuts = g_array_sized_new(false, false, sizeof(Cut), MOST_NAMES);
  for (uint32_t i = 0; i < 2 * wires->len; i++) {
    uint32_t index = g_array_index(wires, uint32_t, i / 2);
    const MsRoute *route = &frame->layout->routes[index];
    if (!ms_rect_holds(view, route->points[i % 2 == 0 ? 0 : route->n_points - 1]))
      continue;
    Cut cut = {.leaves = i % 2 == 0, .box = i % 2 == 0 ? route->to : route->from};
    cut.n_blocks = frame->plan->boxes[cut.box].n_blocks;
    /* A block whose head is in sight has its own name. */
    MsRect head = frame->layout->boxes[cut.box];
    head.height = MIN(head.height, MS_HEAD_HEIGHT);
    /* A wire may be in sight to its very tip, and still not its block. */
    cut.at = route->points[route->n_points - 1];
    bool ends_blind = cut.leaves && !ms_rect_holds(view, ms_rect_center(head));
    if (!ms_rect_contains(view, head) &&
        (find_cut(route, view, cut.leaves, &cut.at) || ends_blind) &&
        ms_frame_wire_look(frame, &frame->plan->wires[index]).opacity > 0)
      add_cut(cuts, cut);
  }
  g_autoptr(GArray) names = g_array_new(false, false, sizeof(MsRect));
  for (uint32_t i = 0; i < cuts->len; i++)
    draw_cut(frame, &g_array_index(cuts, Cut, i), names);
}

/* A number that two routes share if they are the same within `view`. */
static uint64_t hash_way(const MsRoute *route, MsRect view) {
  uint64_t hash = route->is_back;
  for (const MsPoint *at = route->points; at + 1 < route->points + route->n_points; at++) {
    if (MAX(at[0].y, at[1].y) < view.y || MIN(at[0].y, at[1].y) > view.y + view.height ||
        MAX(at[0].x, at[1].x) < view.x || MIN(at[0].x, at[1].x) > view.x + view.width)
      continue;
    for (int end = 0; end < 2; end++) {
      MsPoint point = clamp_point(at[end], view);
      hash = ms_hash_add(hash, (uint64_t)(int64_t)point.x);
      hash = ms_hash_add(hash, (uint64_t)(int64_t)point.y);
    }
  }
  return hash;
}

static bool only_passes(const MsFrame *frame, uint32_t index) {
  const MsWire *wire = &frame->plan->wires[index];
  MsRect near = ms_rect_grow(frame->look.viewport, SOURCE_REACH, SOURCE_REACH);
  return !ms_rect_meets(frame->layout->boxes[wire->ends.from], near) &&
         !ms_rect_holds(near, frame->layout->routes[index].pill) && wire->links->life.born == 0 &&
         !wire->hot[0] && !wire->hot[1] && ms_frame_wire_layer(frame, index) == MS_WIRE_LAYER_PLAIN;
}

/* With many exits to one block, each page would otherwise hold all of them. */
void ms_frame_drop_covered_wires(MsFrame *frame, GArray *wires) {
  g_autofree uint64_t *ways = g_new(uint64_t, wires->len);
  g_autoptr(GHashTable) seen = g_hash_table_new(g_int64_hash, g_int64_equal);
  const uint64_t *last = NULL;
  uint32_t n_kept = 0;
  for (uint32_t i = 0; i < wires->len; i++) {
    uint32_t index = g_array_index(wires, uint32_t, i);
    if (only_passes(frame, index)) {
      ways[i] = hash_way(&frame->layout->routes[index], frame->look.viewport);
      bool is_covered = (last && *last == ways[i]) || !g_hash_table_add(seen, &ways[i]);
      last = &ways[i];
      if (is_covered)
        continue;
    }
    g_array_index(wires, uint32_t, n_kept++) = index;
  }
  g_array_set_size(wires, n_kept);
}
