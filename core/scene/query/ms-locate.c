#include "scene/query/ms-locate.h"

#include "scene/listing/ms-listing.h"
#include "scene/ms-draw.h"
#include "scene/plan/ms-scene-plan-private.h"

#include <math.h>

/* Of a step with more edits or marks than this, the first few say where it is. */
enum {
  MOST_PLACES = 12
};

static MsRect row_rect(const MsPlacement *placement, const MsRow *row, MsElement element,
                       const MsClock *clock) {
  const MsScenePlan *plan = placement->plan;
  uint32_t index = plan->box_of[row->block];
  MsRect rect = ms_placement_box(placement, index, clock);
  rect.y += ms_entry_top(plan, &plan->boxes[index], row->entry, clock);
  rect.height = (row->n_more + 1) * MS_ROW_HEIGHT;
  const MsRowVersion *form = ms_row_version(row, clock->tick);
  uint32_t cell, cells;
  if (element.kind == MS_ELEMENT_OPERAND && form->line && row->n_more == 0 &&
      ms_row_text_find_operand(form->line, element.operand, &cell, &cells)) {
    rect.x += ms_form_indent(plan, form) + cell * MS_CELL_WIDTH;
    rect.width = cells * MS_CELL_WIDTH;
  }
  return rect;
}

bool ms_locate_element(const MsPlacement *placement, MsMoment moment, MsElement element,
                       MsRect *rect) {
  const MsScenePlan *plan = placement->plan;
  MsClock clock = ms_clock_at(plan->stage, moment);
  uint32_t box = ms_plan_box_of(plan, ms_scene_plan_block_of(plan, element, moment));
  if (box == MS_NO_NODE)
    return false;
  if (element.kind == MS_ELEMENT_EDGE && plan->listing) {
    *rect = ms_placement_box(placement, box, &clock);
    rect->height = MS_HEAD_HEIGHT;
    return ms_plan_find_wire(plan, element.block, element.to) != NULL;
  }
  if (element.kind == MS_ELEMENT_EDGE) {
    const MsWire *wire = ms_plan_find_wire(plan, element.block, element.to);
    const MsRoute *route = wire ? &placement->layout->routes[wire - plan->wires] : NULL;
    if (route)
      *rect = ms_rect_grow((MsRect){route->pill.x, route->pill.y, 0, 0}, 20, 20);
    return route != NULL;
  }
  if (ms_element_has_instr(element) && !plan->boxes[box].group && !plan->outline)
    *rect = row_rect(placement, ms_lifetimes_row(&plan->lifetimes, element.instr, clock.tick),
                     element, &clock);
  else
    *rect = ms_placement_box(placement, box, &clock);
  return true;
}

typedef struct {
  const MsPlacement *placement;
  MsMoment moment;
  MsRect all;
  MsRect heart;
  GArray *places; /* Gets each of them, or is NULL. */
} Focus;

/* The first element that is shown is the heart. Of a tall block, the head will do. */
static void include(Focus *focus, MsElement element) {
  MsRect rect;
  if (!ms_locate_element(focus->placement, focus->moment, element, &rect))
    return;
  rect.height = MIN(rect.height, MS_HEAD_HEIGHT + 12 * MS_ROW_HEIGHT);
  if (ms_rect_is_empty(focus->heart))
    focus->heart = rect;
  focus->all = ms_rect_union(focus->all, rect);
  if (focus->places)
    g_array_append_val(focus->places, rect);
}

static MsElement element_of_edit(const MsEdit *edit) {
  if (edit->of_block)
    return ms_element_block((edit->block.new ? edit->block.new : edit->block.old)->id);
  return ms_element_instr(MS_NO_ID, (edit->instr.new ? edit->instr.new : edit->instr.old)->id);
}

static void include_mark(Focus *focus, const MsMark *mark) {
  switch (mark->kind) {
  case MS_MARK_SPAN:
    include(focus, ms_element_instr(MS_NO_ID, mark->last));
    G_GNUC_FALLTHROUGH;
  case MS_MARK_ROW:
  case MS_MARK_OPERAND:
    include(focus, ms_element_instr(MS_NO_ID, mark->instr));
    break;
  case MS_MARK_EDGE:
  case MS_MARK_EDGE_LANES:
    include(focus, ms_element_edge(mark->block, mark->to));
    break;
  case MS_MARK_REGISTER:
    break;
  default:
    include(focus, ms_element_block(mark->block));
  }
}

static void include_step(Focus *focus, const MsStep *step) {
  include(focus, ms_element_instr(MS_NO_ID, step->instr));
  for (uint32_t i = 0; i < MIN(step->n_edits, MOST_PLACES); i++)
    if (step->edits[i].weight != MS_WEIGHT_RENAMING)
      include(focus, element_of_edit(&step->edits[i]));
  if (ms_rect_is_empty(focus->heart))
    include(focus, ms_element_block(step->block));
  for (uint32_t i = 0; i < MIN(step->n_marks, MOST_PLACES); i++)
    include_mark(focus, &step->marks[i]);
}

/* The first finding, or else the highest of the first few changes. */
static void include_outcome(Focus *focus, const MsScenePlan *plan) {
  const MsStage *stage = plan->stage;
  if (stage->n_findings > 0) {
    include(focus, ms_element_instr(MS_NO_ID, stage->findings[0].instr));
    include(focus, ms_element_block(stage->findings[0].block));
    return;
  }
  if (plan->listing && !focus->places) {
    MsClock clock = ms_clock_at(stage, focus->moment);
    include(focus, ms_listing_first_change(plan, &clock));
    return;
  }
  for (uint32_t i = 0, count = 0; i < stage->n_edits && count < MOST_PLACES; i++) {
    if (!ms_weight_shows(stage->edits[i].weight, &plan->options))
      continue;
    MsRect highest = focus->heart;
    focus->heart = (MsRect){0};
    include(focus, element_of_edit(&stage->edits[i]));
    if (ms_rect_is_empty(focus->heart) ||
        (!ms_rect_is_empty(highest) && highest.y < focus->heart.y))
      focus->heart = highest;
    count++;
  }
}

static Focus find_focus(const MsPlacement *placement, MsMoment moment, GArray *places) {
  const MsStep *step = ms_scene_plan_step(placement->plan, moment);
  Focus focus = {.placement = placement, .moment = {moment.mode, moment.step, 1}, .places = places};
  if (step)
    include_step(&focus, step);
  else
    include_outcome(&focus, placement->plan);
  return focus;
}

void ms_locate_subjects(const MsPlacement *placement, MsMoment moment, GArray *places) {
  find_focus(placement, moment, places);
}

bool ms_locate_focus(const MsPlacement *placement, MsMoment moment, MsRect *all, MsRect *heart) {
  Focus focus = find_focus(placement, moment, NULL);
  *all = focus.all;
  *heart = focus.heart;
  return !ms_rect_is_empty(focus.heart);
}

MsElement ms_locate_nearest(const MsPlacement *placement, MsMoment moment, MsPoint point) {
  const MsScenePlan *plan = placement->plan;
  MsClock clock = ms_clock_at(plan->stage, moment);
  MsElement nearest = {0};
  double least = INFINITY;
  for (uint32_t i = 0; i < plan->n_boxes; i++) {
    MsRect rect =
        plan->listing ? ms_placement_box(placement, i, &clock) : placement->layout->boxes[i];
    double distance = fabs(point.x - CLAMP(point.x, rect.x, rect.x + rect.width)) +
                      fabs(point.y - CLAMP(point.y, rect.y, rect.y + rect.height));
    if (distance < least && ms_box_presence(plan, &plan->boxes[i], &clock) > 0) {
      least = distance;
      nearest = ms_element_block(plan->boxes[i].block);
    }
  }
  return nearest;
}

MsElement ms_locate_row(const MsPlacement *placement, MsMoment moment, MsBlockId block, double y) {
  const MsScenePlan *plan = placement->plan;
  uint32_t index = ms_plan_box_of(plan, block);
  if (index == MS_NO_NODE)
    return ms_element_block(block);
  const MsBox *box = &plan->boxes[index];
  MsClock clock = ms_clock_at(plan->stage, moment);
  double depth = y - ms_placement_box(placement, index, &clock).y;
  for (uint32_t i = ms_entry_from(plan, box, nextafter(depth, INFINITY), &clock); i-- > 0;)
    if (box->entries[i].kind == MS_ENTRY_INSTR)
      return ms_element_instr(block, box->entries[i].row->form.instr->id);
  return ms_element_block(block);
}

MsBlockSet ms_locate_blocks(const MsPlacement *placement, MsMoment moment, MsRect area,
                            MsArena *arena) {
  const MsScenePlan *plan = placement->plan;
  MsClock clock = ms_clock_at(plan->stage, moment);
  MsBlockId *ids = ms_arena_new0(arena, MsBlockId, plan->n_boxes);
  uint32_t count = 0;
  for (uint32_t i = 0; i < plan->n_boxes; i++)
    if (!plan->boxes[i].group && ms_rect_meets(ms_placement_box(placement, i, &clock), area))
      ids[count++] = plan->boxes[i].block;
  return (MsBlockSet){count, ids};
}

MsRect ms_locate_entry(const MsPlacement *placement) {
  return placement->layout && placement->plan->n_boxes > 0 ? placement->layout->boxes[0]
                                                           : (MsRect){0};
}
