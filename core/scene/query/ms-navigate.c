#include "scene/query/ms-navigate.h"

#include "base/ms-symbol.h"
#include "mir/debug/ms-debug-loc.h"
#include "scene/plan/ms-scene-plan-private.h"

#include <string.h>

typedef struct {
  const MsScenePlan *plan;
  const MsLayout *layout;
  MsClock clock;
  int step; /* 1 or -1. Indices are unsigned, so one that steps below 0 is past any end. */
} Walk;

static MsPoint place_of(const Walk *walk, uint32_t box) {
  if (walk->plan->outline) {
    MsRect rect = walk->layout->boxes[box];
    return (MsPoint){rect.x, rect.y + walk->layout->column_of[box] * walk->layout->bounds.height};
  }
  const MsBlockLifetime *block = &walk->plan->lifetimes.blocks[walk->plan->boxes[box].block];
  return walk->plan->listing ? (MsPoint){0, ms_block_stay(block, walk->clock.tick)->index}
                             : (MsPoint){walk->layout->boxes[box].x, walk->layout->boxes[box].y};
}

/* Boxes are read as a page is: downwards, from left to right, and column by column. */
static bool comes_before(const Walk *walk, uint32_t first, uint32_t second) {
  MsPoint a = place_of(walk, walk->step > 0 ? first : second);
  MsPoint b = place_of(walk, walk->step > 0 ? second : first);
  return a.y != b.y ? a.y < b.y : a.x < b.x;
}

static uint32_t next_box(const Walk *walk, uint32_t from) {
  uint32_t next = MS_NO_NODE;
  for (uint32_t box = 0; box < walk->plan->n_boxes; box++)
    if (comes_before(walk, from, box) && (next == MS_NO_NODE || comes_before(walk, box, next)) &&
        ms_box_presence(walk->plan, &walk->plan->boxes[box], &walk->clock) > 0)
      next = box;
  return next;
}

/* The first row that is shown from entry `index` on, or no element. */
static MsElement row_from(const Walk *walk, const MsBox *box, uint32_t index) {
  for (; index < box->n_entries; index += walk->step) {
    const MsBoxEntry *entry = &box->entries[index];
    if (entry->kind == MS_ENTRY_INSTR && ms_row_openness(entry->row, &walk->clock) > 0)
      return ms_element_instr(box->block, entry->row->form.instr->id);
  }
  return (MsElement){0};
}

static MsElement next_row(const Walk *walk, uint32_t index, MsElement from) {
  const MsBox *boxes = walk->plan->boxes;
  bool forwards = walk->step > 0;
  bool on_row = ms_element_has_instr(from) && !boxes[index].group;
  MsElement element = {0};
  if (on_row || forwards)
    element =
        row_from(walk, &boxes[index],
                 on_row ? ms_plan_row_of(walk->plan, from, &walk->clock)->entry + walk->step : 0);
  if (element.kind || (on_row && !forwards))
    return element.kind ? element : ms_element_block(boxes[index].block);
  uint32_t next = next_box(walk, index);
  if (next == MS_NO_NODE)
    return from;
  if (!forwards)
    element = row_from(walk, &boxes[next], boxes[next].n_entries - 1);
  return element.kind ? element : ms_element_block(boxes[next].block);
}

static MsElement next_operand(const Walk *walk, MsElement from) {
  const MsRow *row =
      ms_element_has_instr(from) ? ms_plan_row_of(walk->plan, from, &walk->clock) : NULL;
  const MsRowVersion *form = row ? ms_row_version(row, walk->clock.tick) : NULL;
  if (!form || !form->line)
    return from;
  uint32_t count = form->instr->n_operands;
  uint32_t index = from.kind == MS_ELEMENT_OPERAND ? from.operand + walk->step
                   : walk->step > 0                ? 0
                                                   : count - 1;
  for (uint32_t cell, cells; index < count; index += walk->step)
    if (ms_row_text_find_operand(form->line, index, &cell, &cells))
      return ms_element_operand(row->block, form->instr, index);
  return ms_element_instr(row->block, from.instr);
}

static MsElement next_edge(const Walk *walk, uint32_t box, MsElement from) {
  const MsScenePlan *plan = walk->plan;
  const MsWire *wires = &plan->wires[plan->graph->succ_start[box]];
  const MsWire *current =
      from.kind == MS_ELEMENT_EDGE ? ms_plan_find_wire(plan, from.block, from.to) : NULL;
  uint32_t count = ms_graph_n_succs(plan->graph, box);
  uint32_t index = current ? current - wires : walk->step > 0 ? count - 1 : 0;
  for (uint32_t tried = 0; tried < count; tried++) {
    index = (index + count + walk->step) % count;
    for (const MsEdgeLifetime *link = wires[index].links; link; link = link->next_in_wire)
      if (ms_clock_presence(&walk->clock, link->life) > 0)
        return ms_element_edge(link->from, link->to);
  }
  return from;
}

MsElement ms_navigate(const MsPlacement *placement, MsMoment moment, MsElement from,
                      MsStride stride, bool backwards) {
  const MsScenePlan *plan = placement->plan;
  Walk walk = {plan, placement->layout, ms_clock_at(plan->stage, moment), backwards ? -1 : 1};
  MsBlockId block = ms_scene_plan_block_of(plan, from, moment);
  if (block != MS_NO_ID && ms_element_has_instr(from))
    block = ms_plan_row_of(plan, from, &walk.clock)->block;
  uint32_t box = ms_plan_box_of(plan, block);
  if (box == MS_NO_NODE)
    return from;
  switch (stride) {
  case MS_STRIDE_ROW:
    return next_row(&walk, box, from);
  case MS_STRIDE_OPERAND:
    return next_operand(&walk, from);
  case MS_STRIDE_EDGE:
    return next_edge(&walk, box, from);
  default:
    box = next_box(&walk, box);
    return box == MS_NO_NODE ? from : ms_element_block(plan->boxes[box].block);
  }
}

static bool names_block(const MsBlock *block, const char *text) {
  return g_ascii_strcasecmp(block->label, text) == 0 ||
         (block->ir_name && strcasestr(block->ir_name, text));
}

static bool prints_with(const MsInstr *instr, const char *text, GString *buffer) {
  ms_print_instr(g_string_truncate(buffer, 0), instr, &(MsPrintOptions){.place = MS_PLACE_HIDDEN});
  for (const MsOperand *at = instr->operands; at < instr->operands + instr->n_operands; at++) {
    g_autofree char *name = at->kind == MS_OPERAND_GLOBAL ? ms_symbol_shorten(at->text + 1) : NULL;
    if (name)
      g_string_append(g_string_append(buffer, "\n@"), name);
  }
  return strcasestr(buffer->str, text);
}

/* “was …” is cut to length, and a folded row has none, so the older form is searched whole. */
static bool row_matches(const MsScenePlan *plan, const MsRow *row, const MsRowVersion *form,
                        const char *text, GString *buffer) {
  return ms_debug_loc_matches(form->instr->loc, text) || prints_with(form->instr, text, buffer) ||
         (form->line && ms_row_text_remarks_on(form->line, text)) ||
         (row->original && ms_weight_shows(form->weight, &plan->options) &&
          prints_with(row->original, text, buffer));
}

static void search_block(const MsScenePlan *plan, const MsBlockLifetime *block,
                         const MsClock *clock, const char *text, GArray *matches) {
  g_autoptr(GString) printed = g_string_new(NULL);
  const MsBlock *head = ms_block_head(block, clock->tick)->block;
  if (names_block(head, text))
    g_array_append_vals(matches, (MsElement[]){ms_element_block(head->id)}, 1);
  for (const MsRow *row = block->first_row; row; row = row->next) {
    if (ms_row_openness(row, clock) <= 0 || (row->went_to && row->life.died <= clock->tick))
      continue;
    const MsRowVersion *form = ms_row_version(row, clock->tick);
    if (row_matches(plan, row, form, text, printed))
      g_array_append_vals(matches, (MsElement[]){ms_element_instr(head->id, form->instr->id)}, 1);
  }
}

GArray *ms_search(const MsScenePlan *plan, MsViewMode mode, const char *text,
                  GCancellable *cancellable) {
  GArray *matches = g_array_new(false, false, sizeof(MsElement));
  const MsStage *stage = plan->stage;
  MsClock clock = ms_clock_at(stage, (MsMoment){mode, MS_NO_STEP, 1});
  const MsFunction *function = mode == MS_VIEW_BEFORE ? stage->before : stage->after;
  for (uint32_t i = 0; i < function->n_blocks && !g_cancellable_is_cancelled(cancellable); i++)
    search_block(plan, &plan->lifetimes.blocks[function->blocks[i]->id], &clock, text, matches);
  for (uint32_t i = 0; mode == MS_VIEW_DIFF && i < stage->before->n_blocks; i++)
    if (!ms_function_block(function, stage->before->blocks[i]->id))
      search_block(plan, &plan->lifetimes.blocks[stage->before->blocks[i]->id], &clock, text,
                   matches);
  return matches;
}

static void toggle(MsBlockSet *set, MsArena *arena, MsBlockId block) {
  *set = ms_block_set_toggle(arena, *set, block);
}

static const MsBox *box_of(const MsScenePlan *plan, MsBlockId block) {
  uint32_t box = ms_plan_box_of(plan, block);
  return box == MS_NO_NODE ? NULL : &plan->boxes[box];
}

static void open_group(MsViewOptions *options, MsArena *arena, const MsBox *box) {
  toggle(box->group == MS_GROUP_UNCHANGED ? &options->unfolded : &options->collapsed, arena,
         box->block);
}

bool ms_options_reveal(MsViewOptions *options, MsArena *arena, const MsScenePlan *plan,
                       MsMoment moment, MsElement element) {
  MsBlockId block = ms_scene_plan_block_of(plan, element, moment);
  const MsBox *box = box_of(plan, block);
  if (block == MS_NO_ID)
    return false;
  if (!box) {
    toggle(&options->only, arena, block);
    return true;
  }
  if (box->group) {
    open_group(options, arena, box);
    return true;
  }
  uint32_t tick = ms_clock_at(plan->stage, moment).tick;
  if (!ms_element_has_instr(element) || plan->outline ||
      ms_lifetimes_row(&plan->lifetimes, element.instr, tick)->form.line)
    return false;
  toggle(&options->unfolded, arena, block);
  return true;
}

bool ms_options_toggle_group(MsViewOptions *options, MsArena *arena, const MsScenePlan *plan,
                             MsBlockId block) {
  const MsBox *box = box_of(plan, block);
  if (box && box->group) {
    open_group(options, arena, box);
    return true;
  }
  MsBlockId first =
      box && !options->only.count ? ms_grouping_around(&plan->grouping, block) : MS_NO_ID;
  if (first != MS_NO_ID)
    toggle(&options->collapsed, arena, first);
  return first != MS_NO_ID;
}

bool ms_options_toggle_fold(MsViewOptions *options, MsArena *arena, const MsScenePlan *plan,
                            MsBlockId block) {
  const MsBox *box = box_of(plan, block);
  if (box && box->group)
    return ms_options_toggle_group(options, arena, plan, block);
  bool folds = box && box->can_fold;
  for (uint32_t i = 0; box && i < box->n_entries; i++)
    folds |= box->entries[i].kind == MS_ENTRY_FOLD;
  if (folds)
    toggle(&options->unfolded, arena, block);
  return folds;
}
