#include "view/slide/ms-kept-layout.h"

#include "scene/plan/ms-scene-plan-private.h"

static MsKeptEdge keep_route(MsArena *arena, const MsScenePlan *plan, const MsRoute *route) {
  return (MsKeptEdge){.from = plan->boxes[route->from].block,
                      .to = plan->boxes[route->to].block,
                      .is_back = route->is_back,
                      .wraps = route->wraps,
                      .label_on_left = route->label_on_left,
                      .label = route->label,
                      .pill = route->pill,
                      .n_numbers = 2 * route->n_points,
                      .numbers =
                          ms_arena_memdup(arena, route->points, route->n_points * sizeof(MsPoint))};
}

static void keep_drawing(MsKeptLayout *kept, MsArena *arena, const MsScenePlan *plan,
                         const MsLayout *layout) {
  MsKeptBox *boxes = ms_arena_new0(arena, MsKeptBox, kept->n_boxes = layout->n_nodes);
  MsKeptEdge *edges = ms_arena_new0(arena, MsKeptEdge, kept->n_edges = layout->n_edges);
  MsKeptLoop *loops = ms_arena_new0(arena, MsKeptLoop, kept->n_loops = layout->n_frames);
  for (uint32_t i = 0; i < layout->n_nodes; i++)
    boxes[i] = (MsKeptBox){.block = plan->boxes[i].block,
                           .rect = layout->boxes[i],
                           .column = layout->column_of ? layout->column_of[i] : 0};
  for (uint32_t i = 0; i < layout->n_edges; i++)
    edges[i] = keep_route(arena, plan, &layout->routes[i]);
  for (uint32_t i = 0; i < layout->n_frames; i++) {
    const MsLoopFrame *frame = &layout->frames[i];
    loops[i] = (MsKeptLoop){.header = plan->boxes[frame->header].block,
                            .rect = frame->rect,
                            .depth = frame->depth,
                            .resumes = frame->resumes,
                            .irreducible = frame->irreducible};
  }
  kept->size = (MsSize){layout->bounds.width, layout->bounds.height};
  kept->boxes = boxes;
  kept->edges = edges;
  kept->loops = loops;
}

const MsKeptLayout *ms_kept_layout_new(MsArena *arena, const MsPlacement *placement,
                                       uint32_t *budget) {
  const MsViewOptions *options = &placement->plan->options;
  MsKeptLayout kept = {.form = options->form,
                       .changes_only = options->changes_only,
                       .wrap_width = options->wrap_width,
                       .room = options->room};
  const MsLayout *layout = placement->layout;
  if (layout && layout->n_nodes + layout->n_edges <= *budget) {
    *budget -= layout->n_nodes + layout->n_edges;
    keep_drawing(&kept, arena, placement->plan, layout);
  }
  return ms_arena_memdup(arena, &kept, sizeof kept);
}

const MsKeptLayout *ms_kept_layout_copy(MsArena *arena, const MsKeptLayout *kept) {
  if (!kept)
    return NULL;
  MsKeptLayout copy = *kept;
  MsKeptEdge *edges = ms_arena_memdup(arena, kept->edges, kept->n_edges * sizeof *edges);
  for (uint32_t i = 0; i < kept->n_edges; i++)
    edges[i].numbers =
        ms_arena_memdup(arena, edges[i].numbers, edges[i].n_numbers * sizeof(double));
  copy.boxes = ms_arena_memdup(arena, kept->boxes, kept->n_boxes * sizeof *kept->boxes);
  copy.edges = edges;
  copy.loops = ms_arena_memdup(arena, kept->loops, kept->n_loops * sizeof *kept->loops);
  return ms_arena_memdup(arena, &copy, sizeof copy);
}

/* Each of these is false unless there is just one kept thing for each of the plan's. */
static bool restore_boxes(MsLayout *drawing, const MsKeptLayout *kept, const MsScenePlan *plan) {
  for (const MsKeptBox *box = kept->boxes; kept->n_boxes && box < kept->boxes + kept->n_boxes;
       box++) {
    uint32_t node = ms_plan_box_of(plan, box->block);
    if (node == MS_NO_NODE || !ms_rect_is_empty(drawing->boxes[node]) || box->rect.width < 1 ||
        box->rect.height < 1 || !ms_rect_contains(ms_rect_grow(drawing->bounds, 1, 1), box->rect))
      return false;
    drawing->boxes[node] = box->rect;
    drawing->column_of[node] = box->column;
  }
  return kept->n_boxes == plan->n_boxes;
}

static bool restore_edges(MsLayout *drawing, const MsKeptLayout *kept, const MsScenePlan *plan) {
  for (uint32_t i = 0; i < kept->n_edges; i++) {
    const MsKeptEdge *edge = &kept->edges[i];
    const MsWire *wire = ms_plan_find_wire(plan, edge->from, edge->to);
    MsRoute *route = wire ? &drawing->routes[wire - plan->wires] : NULL;
    if (!route || route->points || edge->n_numbers < 4)
      return false;
    *route = (MsRoute){.from = wire->ends.from,
                       .to = wire->ends.to,
                       .is_back = edge->is_back,
                       .wraps = edge->wraps,
                       .n_points = edge->n_numbers / 2,
                       .points = (const MsPoint *)edge->numbers,
                       .label = edge->label,
                       .label_on_left = edge->label_on_left,
                       .pill = edge->pill};
  }
  return kept->n_edges == plan->n_wires;
}

static bool restore_loops(MsLayout *drawing, const MsKeptLayout *kept, const MsScenePlan *plan) {
  for (uint32_t i = 0; i < kept->n_loops; i++) {
    const MsKeptLoop *loop = &kept->loops[i];
    drawing->frames[i] = (MsLoopFrame){.rect = loop->rect,
                                       .header = ms_plan_box_of(plan, loop->header),
                                       .depth = loop->depth,
                                       .resumes = loop->resumes,
                                       .irreducible = loop->irreducible};
    if (drawing->frames[i].header == MS_NO_NODE)
      return false;
  }
  return true;
}

MsPlacement *ms_kept_layout_place(const MsKeptLayout *kept, MsScenePlan *plan) {
  g_autoptr(MsArena) arena = ms_arena_new();
  MsLayout drawing = {.n_nodes = plan->n_boxes,
                      .n_edges = plan->n_wires,
                      .boxes = ms_arena_new0(arena, MsRect, plan->n_boxes),
                      .routes = ms_arena_new0(arena, MsRoute, plan->n_wires),
                      .bounds = {0, 0, kept->size.width, kept->size.height},
                      .n_frames = kept->n_loops,
                      .frames = ms_arena_new0(arena, MsLoopFrame, kept->n_loops),
                      .column_of = ms_arena_new0(arena, uint32_t, plan->n_boxes)};
  bool suits = !plan->listing && restore_boxes(&drawing, kept, plan) &&
               restore_edges(&drawing, kept, plan) && restore_loops(&drawing, kept, plan);
  return suits ? ms_placement_new_traced(plan, &drawing) : NULL;
}
