#include "scene/frame/ms-frame-private.h"
#include "scene/listing/ms-listing.h"
#include "scene/outline/ms-outline-frame.h"
#include "scene/parts/ms-opening.h"

/* Labels, pills and strips reach this far from their edge. */
enum {
  LABEL_REACH = 140
};

MsPoint ms_frame_box_offset(const MsFrame *frame, uint32_t box) {
  const MsPlacement *from = frame->look.glide_from;
  uint32_t old = from ? ms_plan_box_of(from->plan, frame->plan->boxes[box].block) : MS_NO_NODE;
  if (old == MS_NO_NODE)
    return (MsPoint){0, 0};
  MsRect start = ms_rect_move(from->layout->boxes[old], frame->look.glide_offset);
  MsRect end = frame->layout->boxes[box];
  return (MsPoint){(start.x - end.x) * frame->look.glide, (start.y - end.y) * frame->look.glide};
}

double ms_frame_entry_top(MsFrame *frame, uint32_t index, uint32_t entry) {
  return ms_entry_top(frame->plan, &frame->plan->boxes[index], entry, &frame->clock);
}

MsRect ms_frame_box_rect(MsFrame *frame, uint32_t box) {
  if (frame->plan->listing) {
    /* Rows end where the picture does, so that the words at their right are in sight. */
    MsRect rect = ms_listing_box_rect(frame->plan, box, &frame->clock);
    rect.width = MAX(frame->plan->boxes[box].size.width,
                     frame->look.viewport.x + frame->look.viewport.width);
    return rect;
  }
  MsRect rect = ms_rect_move(frame->layout->boxes[box], ms_frame_box_offset(frame, box));
  /* From very far, a few rows more or less are no pixel, and not worth counting. */
  if (!frame->plan->boxes[box].steady && frame->look.zoom * MS_ROW_HEIGHT >= 1)
    rect.height =
        ms_frame_entry_top(frame, box, frame->plan->boxes[box].n_entries) + MS_BOX_PADDING;
  return rect;
}

void ms_frame_visible_entries(MsFrame *frame, uint32_t box, MsRect rect, uint32_t *first,
                              uint32_t *end) {
  MsRect view = frame->look.viewport;
  const MsScenePlan *plan = frame->plan;
  *first = ms_entry_from(plan, &plan->boxes[box], view.y - rect.y - MS_ROW_HEIGHT, &frame->clock);
  *end = ms_entry_from(plan, &plan->boxes[box], view.y + view.height - rect.y, &frame->clock);
}

void ms_frame_add_hit(MsFrame *frame, MsRect rect, MsElement element) {
  if (frame->look.interactive)
    g_array_append_vals(frame->scene->hits, &(MsHit){rect, element}, 1);
}

const MsOpening *ms_frame_opening(const MsFrame *frame, uint32_t box, uint32_t entry) {
  MsOpening opening = {.plan = frame->plan, .box = box, .entry = entry, .tick = frame->clock.tick};
  return frame->look.openable ? ms_arena_memdup(frame->scene->arena, &opening, sizeof opening)
                              : NULL;
}

void ms_frame_begin_box(MsFrame *frame, uint32_t box) {
  const MsScenePlan *plan = frame->plan;
  bool is_group = plan->boxes[box].group;
  MsItem *item = ms_draw_begin(frame->scene, is_group ? "folded" : "block");
  item->group.block = ms_plan_label(plan, plan->boxes[box].block, frame->clock.tick);
  if (is_group || plan->outline)
    item->group.opening = ms_frame_opening(frame, box, MS_NO_ID);
}

static void find_roaming(MsFrame *frame) {
  for (const MsTimedMark *timed =
           ms_timed_mark_at(frame->plan->timed_marks.roaming, frame->clock.tick);
       timed; timed = ms_timed_mark_at(timed->next, frame->clock.tick))
    if (ms_clock_strength(&frame->clock, timed->life) > 0)
      g_ptr_array_add(frame->roaming, (void *)timed);
}

static void find_path(MsFrame *frame, const MsFinding *finding) {
  const MsScenePlan *plan = frame->plan;
  for (uint32_t i = 0; i < finding->n_path; i++) {
    uint32_t box = ms_plan_box_of(plan, finding->path[i]);
    MsWire *wire = i > 0 ? ms_plan_find_wire(plan, finding->path[i - 1], finding->path[i]) : NULL;
    if (box != MS_NO_NODE)
      g_hash_table_add(frame->on_path, &plan->boxes[box]);
    if (wire)
      g_hash_table_add(frame->on_path, wire);
  }
}

/* Wires share stretches, so they go in layers. One shorter than a pixel is lost between its boxes.
 */
static void draw_wires(MsFrame *frame, const GArray *wires) {
  g_autofree uint8_t *layers = g_malloc(wires->len);
  for (uint32_t i = 0; i < wires->len; i++) {
    uint32_t wire = g_array_index(wires, uint32_t, i);
    bool lost = frame->layout->routes[wire].length * frame->look.zoom < 1;
    layers[i] = lost ? MS_N_WIRE_LAYERS : ms_frame_wire_layer(frame, wire);
    if (layers[i] == MS_WIRE_LAYER_PLAIN && frame->layout->routes[wire].wraps)
      layers[i] = MS_WIRE_LAYER_DOOMED; /* It is as pale. */
  }
  for (MsWireLayer layer = 0; layer < MS_N_WIRE_LAYERS; layer++)
    for (uint32_t i = 0; i < wires->len; i++)
      if (layers[i] == layer)
        (frame->plan->outline ? ms_outline_draw_wire
                              : ms_frame_draw_wire)(frame, g_array_index(wires, uint32_t, i));
}

static void draw_graph(MsFrame *frame) {
  g_autoptr(GArray) boxes = g_array_new(false, false, sizeof(uint32_t));
  g_autoptr(GArray) wires = g_array_new(false, false, sizeof(uint32_t));
  MsRect view = frame->look.viewport;
  /* What glides in from further than this is first seen when it is near. */
  double slack = frame->look.glide_from ? frame->look.glide * view.height : 0;
  ms_layout_find(frame->layout, ms_rect_grow(view, LABEL_REACH + slack, LABEL_REACH + slack), boxes,
                 wires);

  g_autoptr(GArray) crossing = frame->look.stubs ? g_array_copy(wires) : NULL;
  if (crossing)
    ms_frame_drop_covered_wires(frame, wires);
  if (frame->plan->outline) {
    ms_outline_draw_loops(frame);
    draw_wires(frame, wires);
    ms_outline_draw_labels(frame, wires);
    ms_outline_draw_nodes(frame, boxes);
    ms_frame_name_cut_wires(frame, crossing);
    return;
  }
  bool near = frame->look.zoom >= MS_ZOOM_OF_TEXT;
  draw_wires(frame, wires);
  for (uint32_t i = 0; i < boxes->len; i++)
    (near ? ms_frame_draw_box : ms_frame_draw_distant_box)(frame,
                                                           g_array_index(boxes, uint32_t, i));
  for (uint32_t i = 0; near && i < wires->len; i++)
    ms_frame_draw_wire_text(frame, g_array_index(wires, uint32_t, i));
  ms_frame_draw_travellers(frame);
  ms_frame_name_cut_wires(frame, crossing);
}

static MsLook complete_look(const MsLook *given, MsRect bounds) {
  MsLook look = given ? *given : (MsLook){0};
  look.zoom = look.zoom > 0 ? look.zoom : 1;
  look.viewport = ms_rect_is_empty(look.viewport) ? bounds : look.viewport;
  look.search = look.search && *look.search ? look.search : NULL;
  look.glide_from =
      look.glide > 0 && look.glide_from && look.glide_from->layout ? look.glide_from : NULL;
  return look;
}

MsFrame ms_frame_begin(const MsPlacement *placement, MsMoment moment, const MsLook *look) {
  const MsScenePlan *plan = placement->plan;
  MsRect bounds = ms_placement_extent(placement, moment);
  MsFrame frame = {
      .scene = ms_scene_new(),
      .plan = plan,
      .layout = placement->layout,
      .palette = ms_palette(look ? look->theme : MS_THEME_LIGHT),
      .look = complete_look(look, bounds),
      .clock = ms_clock_at(plan->stage, moment),
      .roaming = g_ptr_array_new(),
      .travellers = g_ptr_array_new(),
      .travelling = g_hash_table_new(NULL, NULL),
      .on_path = g_hash_table_new(NULL, NULL),
  };
  ms_arena_borrow(frame.scene->arena, plan->arena);
  frame.scene->bounds = bounds;
  frame.scene->background = plan->listing && frame.look.interactive && !plan->options.aligned
                                ? frame.palette->block
                                : frame.palette->background;
  find_roaming(&frame);
  if (frame.look.finding)
    find_path(&frame, frame.look.finding);
  return frame;
}

MsScene *ms_frame_finish(MsFrame *frame) {
  g_ptr_array_unref(frame->roaming);
  g_ptr_array_unref(frame->travellers);
  g_hash_table_unref(frame->travelling);
  g_hash_table_unref(frame->on_path);
  return frame->scene;
}

MsScene *ms_frame_new(const MsPlacement *placement, MsMoment moment, const MsLook *look) {
  MsFrame frame = ms_frame_begin(placement, moment, look);
  (placement->plan->listing ? ms_frame_draw_listing : draw_graph)(&frame);
  return ms_frame_finish(&frame);
}
