#include "scene/parts/ms-parts.h"

#include "layout/ms-sort.h"
#include "scene/listing/ms-listing.h"
#include "scene/outline/ms-outline-frame.h"
#include "scene/parts/ms-part-ticks.h"

enum {
  LABEL_REACH = 140 /* Of what is written on a wire. */
};

typedef enum {
  PART_WIRE,
  PART_WIRE_TEXT,
  PART_OF_BOX,
  PART_STUB,
  PART_NODE,
  PART_LOOPS,
  PART_LOOP_NAMES,
  PART_TRAVELLERS, /* Those that the rows before it have sent on their way. */
} PartKind;

typedef struct {
  PartKind kind;
  uint32_t index;     /* Of its wire or box. */
  uint32_t part;      /* As for ms_frame_draw_box_part(). */
  const MsStay *stay; /* In a listing. */
} Part;

struct MsParts {
  const MsPlacement *placement;
  MsLook look;
  GArray *stacks;
  GArray *parts;
  /* Events: at tick ticks[n], part changed[n] changes. */
  GArray *ticks;
  GArray *changed;
  MsBuckets by_tick;
  uint32_t n_ticks;
  uint32_t tick; /* Of the last drawing, or MS_NEVER. */
};

/* The part changes at the ticks that were added since the last one. */
static void add_part(MsParts *parts, Part part) {
  while (parts->changed->len < parts->ticks->len)
    g_array_append_val(parts->changed, parts->parts->len);
  g_array_append_val(parts->parts, part);
  g_array_index(parts->stacks, MsStack, parts->stacks->len - 1).n_parts++;
}

static void add_stack(MsParts *parts, MsRect bounds) {
  g_array_append_vals(parts->stacks, &(MsStack){.bounds = bounds}, 1);
}

static void add_alone(MsParts *parts, MsRect bounds, PartKind kind, uint32_t index) {
  add_stack(parts, bounds);
  add_part(parts, (Part){.kind = kind, .index = index});
}

static void add_box(MsParts *parts, const MsPartTicks *finder, uint32_t index, const MsStay *stay) {
  const MsScenePlan *plan = parts->placement->plan;
  const MsBox *box = &plan->boxes[index];
  MsRect bounds = stay ? (MsRect){0, 0, plan->listing->size.width, box->size.height}
                       : parts->placement->layout->boxes[index];
  if (plan->outline || ms_box_is_stub(box)) {
    ms_part_ticks_of_box(finder, index, parts->ticks);
    add_alone(parts, bounds, ms_box_is_stub(box) ? PART_STUB : PART_NODE, index);
    return;
  }
  add_stack(parts, bounds);
  for (uint32_t part = 0; part <= box->n_entries + 1; part++) {
    if (part == 0 || part > box->n_entries)
      ms_part_ticks_of_box(finder, index, parts->ticks);
    else
      ms_part_ticks_of_entry(finder, index, part - 1, parts->ticks);
    add_part(parts, (Part){PART_OF_BOX, index, part, stay});
  }
}

static void add_wire(MsParts *parts, const MsPartTicks *finder, uint32_t index, PartKind kind) {
  const MsRoute *route = &parts->placement->layout->routes[index];
  /* It starts where its box ends at the moment. */
  MsRect bounds = ms_rect_union(ms_points_bounds(route->points, route->n_points),
                                parts->placement->layout->boxes[route->from]);
  ms_part_ticks_of_wire(finder, index, parts->ticks);
  add_alone(parts, ms_rect_grow(bounds, LABEL_REACH, LABEL_REACH), kind, index);
}

/* Wires share stretches, so those that are ever stressed lie on top, and those that go beneath. */
static MsWireLayer lasting_layer(const MsPlacement *placement, uint32_t index) {
  const MsWire *wire = &placement->plan->wires[index];
  if (wire->timed_marks)
    return MS_WIRE_LAYER_LIT;
  return wire->links->life.died == MS_NEVER && !placement->layout->routes[index].wraps
             ? MS_WIRE_LAYER_PLAIN
             : MS_WIRE_LAYER_DOOMED;
}

static void add_graph(MsParts *parts, const MsPartTicks *finder) {
  const MsScenePlan *plan = parts->placement->plan;
  const MsLayout *layout = parts->placement->layout;
  if (plan->outline)
    add_alone(parts, layout->bounds, PART_LOOPS, 0);
  for (MsWireLayer layer = 0; layer < MS_N_WIRE_LAYERS; layer++)
    for (uint32_t i = 0; i < plan->n_wires; i++)
      if (lasting_layer(parts->placement, i) == layer)
        add_wire(parts, finder, i, PART_WIRE);
  if (plan->outline) {
    ms_part_ticks_of_loop_names(finder, layout, parts->ticks);
    add_alone(parts, layout->bounds, PART_LOOP_NAMES, 0);
  }
  for (uint32_t i = 0; i < plan->n_boxes; i++)
    add_box(parts, finder, i, NULL);
  for (uint32_t i = 0; i < plan->n_wires; i++)
    add_wire(parts, finder, i, PART_WIRE_TEXT);
}

MsParts *ms_parts_new(const MsPlacement *placement, const MsLook *look) {
  const MsScenePlan *plan = placement->plan;
  MsParts *parts = g_new(MsParts, 1);
  *parts = (MsParts){.placement = placement,
                     .look = *look,
                     .stacks = g_array_new(false, false, sizeof(MsStack)),
                     .parts = g_array_new(false, false, sizeof(Part)),
                     .ticks = g_array_new(false, false, sizeof(uint32_t)),
                     .changed = g_array_new(false, false, sizeof(uint32_t)),
                     .n_ticks = ms_last_tick(plan->stage) + 2,
                     .tick = MS_NEVER};
  parts->look.viewport = ms_placement_bounds(placement);
  g_autoptr(MsPartTicks) finder = ms_part_ticks_new(plan);
  if (!plan->listing)
    add_graph(parts, finder);
  for (const MsStay *stay = plan->lifetimes.first_stay; plan->listing && stay; stay = stay->next)
    if (ms_stay_box(plan, stay) != MS_NO_NODE)
      add_box(parts, finder, ms_stay_box(plan, stay), stay);
  add_alone(parts, parts->look.viewport, PART_TRAVELLERS, 0);
  parts->by_tick =
      ms_buckets_sort((uint32_t *)(void *)parts->ticks->data, parts->ticks->len, parts->n_ticks);
  return parts;
}

void ms_parts_free(MsParts *parts) {
  g_array_unref(parts->stacks);
  g_array_unref(parts->parts);
  g_array_unref(parts->ticks);
  g_array_unref(parts->changed);
  ms_buckets_clear(&parts->by_tick);
  g_free(parts);
}

const MsStack *ms_parts_stacks(const MsParts *parts, uint32_t *count) {
  *count = parts->stacks->len;
  return (const MsStack *)(void *)parts->stacks->data;
}

/* The room of a box's stay in a listing; in a graph it is empty, at the origin. */
static MsRect room_of(const MsFrame *frame, const MsStay *stay) {
  if (!stay)
    return (MsRect){0};
  const MsListing *listing = frame->plan->listing;
  double top = ms_listing_top(listing, stay->index, &frame->clock);
  return (MsRect){0, top, listing->size.width,
                  ms_listing_top(listing, stay->index + 1, &frame->clock) - top};
}

static void draw_part_of_box(MsFrame *frame, const Part *part, MsDrawnPart *drawn) {
  const MsBox *box = &frame->plan->boxes[part->index];
  const MsStay *now =
      part->stay ? ms_block_stay(&frame->plan->lifetimes.blocks[box->block], frame->clock.tick)
                 : NULL;
  MsRect rect = ms_frame_box_rect(frame, part->index);
  if (part->part > 0 && part->part <= box->n_entries) {
    double top = ms_frame_entry_top(frame, part->index, part->part - 1);
    drawn->origin = (MsPoint){rect.x, rect.y + top};
    drawn->advance = ms_frame_entry_top(frame, part->index, part->part) - top;
  } else {
    MsRect room = room_of(frame, part->stay);
    double on_its_way = now && now == part->stay ? rect.y - room.y : 0;
    drawn->origin.y = room.y;
    drawn->advance =
        part->part > 0 ? room.height : on_its_way + ms_frame_entry_top(frame, part->index, 0);
    if (now && part->part == 0)
      ms_frame_draw_trace(frame, part->stay, now, room);
  }
  if (part->stay == now)
    ms_frame_draw_box_part(frame, part->index, part->part);
}

static void draw_part(MsFrame *frame, const Part *part, MsDrawnPart *drawn) {
  bool in_outline = frame->plan->outline != NULL;
  switch (part->kind) {
  case PART_WIRE:
    (in_outline ? ms_outline_draw_wire : ms_frame_draw_wire)(frame, part->index);
    break;
  case PART_WIRE_TEXT:
    (in_outline ? ms_outline_draw_fall : ms_frame_draw_wire_text)(frame, part->index);
    break;
  case PART_OF_BOX:
    draw_part_of_box(frame, part, drawn);
    break;
  case PART_STUB:
    ms_frame_draw_stub(frame, part->index);
    break;
  case PART_NODE:
    ms_outline_draw_node(frame, part->index);
    break;
  case PART_LOOPS:
    ms_outline_draw_loops(frame);
    break;
  case PART_LOOP_NAMES:
    ms_outline_draw_loop_names(frame);
    break;
  case PART_TRAVELLERS:
    ms_frame_draw_travellers(frame);
    break;
  }
}

/* In rising order, and perhaps twice. */
static GArray *find_stale(const MsParts *parts, uint32_t tick) {
  GArray *stale = g_array_new(false, false, sizeof(uint32_t));
  uint32_t travellers = parts->parts->len - 1;
  if (parts->tick == MS_NEVER) {
    for (uint32_t part = 0; part < travellers; part++)
      g_array_append_val(stale, part);
  } else {
    const MsBuckets *events = &parts->by_tick;
    uint32_t end = events->start[MAX(tick, parts->tick) + 1];
    for (uint32_t i = events->start[MIN(tick, parts->tick)]; i < end; i++)
      g_array_append_val(stale, g_array_index(parts->changed, uint32_t, events->members[i]));
    ms_sort_values((uint32_t *)(void *)stale->data, stale->len);
  }
  return g_array_append_val(stale, travellers);
}

void ms_parts_draw(MsParts *parts, MsMoment moment, MsPartFunc func, void *data) {
  MsFrame frame = ms_frame_begin(parts->placement, moment, &parts->look);
  g_autoptr(GArray) stale = find_stale(parts, frame.clock.tick);
  for (uint32_t i = 0; i < stale->len; i++) {
    MsDrawnPart drawn = {.index = g_array_index(stale, uint32_t, i), .scene = frame.scene};
    if (i > 0 && drawn.index == g_array_index(stale, uint32_t, i - 1))
      continue;
    draw_part(&frame, &g_array_index(parts->parts, Part, drawn.index), &drawn);
    func(&drawn, data);
    g_array_set_size(frame.scene->items, 0);
  }
  parts->tick = frame.clock.tick;
  ms_scene_free(ms_frame_finish(&frame));
}
