#include "scene/listing/ms-listing.h"
#include "scene/outline/ms-outline.h"
#include "scene/plan/ms-scene-plan-private.h"

MsChangeKinds ms_row_changes(const MsRow *row, const MsViewOptions *options) {
  if (!row->original)
    return MS_CHANGE_ADDED;
  if (row->life.died != MS_NEVER && !row->went_to)
    return MS_CHANGE_REMOVED;
  bool moves = row->moved || (row->went_to && row->went_to->moved);
  return moves || ms_weight_shows(ms_row_version(row, MS_NEVER)->weight, options)
             ? MS_CHANGE_ALTERED
             : 0;
}

static void note_tick(MsChangeSummary *summary, uint32_t tick) {
  if (tick == 0 || tick == MS_NEVER)
    return;
  summary->first_tick = MIN(summary->first_tick, tick);
  summary->last_tick = MAX(summary->last_tick, tick);
}

static void note_findings(MsChangeSummary *summary, const MsTimedMark *timed) {
  for (; timed; timed = timed->next)
    if (timed->finding && timed->mark.kind != MS_MARK_EDGE)
      summary->finding_tick = MIN(summary->finding_tick, timed->life.born);
}

static void note_row(MsChangeSummary *summary, const MsRow *row, const MsViewOptions *options) {
  MsChangeKinds kinds = ms_row_changes(row, options);
  if (!kinds)
    return;
  summary->kinds |= kinds;
  note_tick(summary, row->life.born);
  note_tick(summary, row->life.died);
  for (const MsRowVersion *form = &row->form; form; form = form->next)
    if (ms_weight_shows(form->weight, options))
      note_tick(summary, form->tick);
}

static MsChangeSummary summarize(const MsScenePlan *plan, MsBlockId id) {
  const MsBlockLifetime *block = &plan->lifetimes.blocks[id];
  MsChangeSummary summary = {.first_tick = MS_NEVER, .finding_tick = MS_NEVER};
  summary.kinds = (block->life.born > 0 ? MS_CHANGE_ADDED : 0) |
                  (block->life.died != MS_NEVER ? MS_CHANGE_REMOVED : 0);
  note_tick(&summary, block->life.born);
  note_tick(&summary, block->life.died);
  for (const MsHead *head = &block->head; head; head = head->next) {
    if (ms_weight_shows(head->weight, &plan->options)) {
      summary.kinds |= summary.kinds ? 0 : MS_CHANGE_ALTERED;
      note_tick(&summary, head->tick);
    }
  }
  note_findings(&summary, plan->timed_marks.of_block[id]);
  for (const MsRow *row = block->first_row; row; row = row->next) {
    note_row(&summary, row, &plan->options);
    if (!row->went_to)
      note_findings(&summary, plan->timed_marks.of_instr[row->form.instr->id]);
  }
  return summary;
}

/* The blocks that a view of changes keeps: those with a change, a finding or a note. */
static bool *find_notable(const MsScenePlan *plan, const MsChangeSummary *summaries) {
  const MsLifetimes *lifetimes = &plan->lifetimes;
  bool *notable = g_new0(bool, lifetimes->n_block_ids);
  for (MsBlockId id = 0; id < lifetimes->n_block_ids; id++)
    notable[id] = summaries[id].kinds || summaries[id].finding_tick != MS_NEVER;
  for (uint32_t i = 0; i < plan->options.n_notes; i++) {
    MsBlockId id = ms_scene_plan_block_of(plan, plan->options.notes[i].element, MS_MOMENT_FINISHED);
    if (id != MS_NO_ID)
      notable[id] = true;
  }
  return notable;
}

static void merge_summary(MsChangeSummary *into, const MsChangeSummary *other) {
  into->kinds |= other->kinds;
  into->first_tick = MIN(into->first_tick, other->first_tick);
  into->finding_tick = MIN(into->finding_tick, other->finding_tick);
  into->last_tick = MAX(into->last_tick, other->last_tick);
}

static void make_boxes(MsScenePlan *plan, const MsChangeSummary *summaries) {
  const MsGrouping *grouping = &plan->grouping;
  const MsLoopForest *loops = grouping->loops;
  uint32_t n_nodes = grouping->graph->n_nodes;
  plan->box_of = ms_node_array_new(plan->lifetimes.n_block_ids);
  plan->boxes = ms_arena_new0(plan->arena, MsBox, n_nodes);
  for (uint32_t node = 0; node < n_nodes; node++) {
    if (grouping->kind[node] == MS_GROUP_HIDDEN)
      continue;
    uint32_t leader = grouping->leader[node];
    MsBlockId first = grouping->block_of[leader];
    if (plan->box_of[first] == MS_NO_NODE) {
      uint32_t loop = loops->loop_of[leader];
      plan->box_of[first] = plan->n_boxes;
      plan->boxes[plan->n_boxes++] = (MsBox){
          .block = first,
          .group = grouping->kind[leader],
          .heads_loop = ms_loop_is_header(loops, leader),
          .loop_depth = loop == MS_NO_LOOP ? 0 : loops->loops[loop].depth,
          .changes = summaries[first],
      };
    }
    MsBlockId id = grouping->block_of[node];
    plan->box_of[id] = plan->box_of[first];
    plan->boxes[plan->box_of[id]].n_blocks++;
    merge_summary(&plan->boxes[plan->box_of[id]].changes, &summaries[id]);
  }
}

static void reduce_stubs(MsScenePlan *plan) {
  for (MsBox *box = plan->boxes; box < plan->boxes + plan->n_boxes; box++)
    if (ms_box_is_stub(box))
      *box = (MsBox){.block = box->block,
                     .group = MS_GROUP_STUB,
                     .steady = true,
                     .n_blocks = box->n_blocks,
                     .changes = {.first_tick = MS_NEVER, .finding_tick = MS_NEVER},
                     .size = ms_stub_measure(plan, box)};
}

static void list_members(MsScenePlan *plan) {
  g_autofree uint32_t *n_listed = g_new0(uint32_t, plan->n_boxes);
  for (const MsStay *stay = plan->lifetimes.first_stay; stay; stay = stay->next) {
    uint32_t index = plan->box_of[stay->block];
    if (index == MS_NO_NODE || stay->went_to)
      continue;
    MsBox *box = &plan->boxes[index];
    if (!box->members)
      box->members = ms_arena_new0(plan->arena, MsBlockId, box->n_blocks);
    box->members[n_listed[index]++] = stay->block;
  }
}

static void index_gutter(MsScenePlan *plan) {
  if (plan->options.n_gutter == 0)
    return;
  plan->gutter = ms_arena_new0(plan->arena, const MsGutterCell *, plan->lifetimes.n_instr_ids);
  for (uint32_t i = 0; i < plan->options.n_gutter; i++)
    if (plan->options.gutter[i].instr < plan->lifetimes.n_instr_ids)
      plan->gutter[plan->options.gutter[i].instr] = &plan->options.gutter[i];
}

static void clear_plan(void *data) {
  MsScenePlan *plan = data;
  g_hash_table_unref(plan->wire_set);
  ms_graph_free(plan->graph);
  g_free(plan->box_of);
  ms_grouping_clear(&plan->grouping);
  ms_stage_unref(plan->stage);
}

MsScenePlan *ms_scene_plan_new(MsStage *stage, const MsViewOptions *options) {
  MsArena *arena = ms_arena_new();
  MsScenePlan *plan = ms_arena_new0(arena, MsScenePlan, 1);
  plan->arena = arena;
  plan->stage = ms_stage_ref(stage);
  plan->options = ms_view_options_copy(arena, options);
  plan->lifetimes = ms_lifetimes_new(arena, stage);
  plan->timed_marks = ms_timed_marks_new(arena, stage, &plan->lifetimes, &plan->options);
  index_gutter(plan);

  g_autofree MsChangeSummary *summaries = g_new(MsChangeSummary, plan->lifetimes.n_block_ids);
  for (MsBlockId id = 0; id < plan->lifetimes.n_block_ids; id++)
    summaries[id] = summarize(plan, id);
  g_autofree bool *notable = find_notable(plan, summaries);
  plan->grouping = ms_grouping_new(&plan->lifetimes, stage, &plan->options, notable);
  make_boxes(plan, summaries);
  ms_plan_find_lines(plan);
  ms_plan_connect(plan);
  if (plan->options.form == MS_FORM_OUTLINE)
    plan->outline = ms_outline_new(plan);
  else
    ms_plan_fill_boxes(plan);
  reduce_stubs(plan);
  list_members(plan);
  if (plan->options.form == MS_FORM_LISTING)
    plan->listing = ms_listing_new(plan);
  ms_arena_own(arena, plan, clear_plan);
  return plan;
}

MsScenePlan *ms_scene_plan_ref(MsScenePlan *plan) {
  ms_arena_ref(plan->arena);
  return plan;
}

void ms_scene_plan_unref(MsScenePlan *plan) {
  ms_arena_unref(plan->arena);
}

MsStage *ms_scene_plan_stage(const MsScenePlan *plan) {
  return plan->stage;
}

uint32_t ms_scene_plan_count_boxes(const MsScenePlan *plan) {
  uint32_t count = 0;
  for (uint32_t i = 0; i < plan->n_boxes; i++)
    count += !ms_box_is_stub(&plan->boxes[i]);
  return count;
}

double ms_scene_plan_widest_box(const MsScenePlan *plan) {
  double width = 0;
  for (uint32_t i = 0; i < plan->n_boxes; i++)
    width = MAX(width, plan->boxes[i].size.width);
  return width;
}

const MsStep *ms_scene_plan_step(const MsScenePlan *plan, MsMoment moment) {
  bool in_step = moment.mode != MS_VIEW_BEFORE && moment.step < plan->stage->n_steps;
  return in_step ? &plan->stage->steps[moment.step] : NULL;
}

MsBlockId ms_scene_plan_block_of(const MsScenePlan *plan, MsElement element, MsMoment moment) {
  if (!ms_element_has_instr(element))
    return element.kind && ms_lifetimes_block(&plan->lifetimes, element.block) ? element.block
                                                                               : MS_NO_ID;
  const MsRow *row =
      ms_lifetimes_row(&plan->lifetimes, element.instr, ms_clock_at(plan->stage, moment).tick);
  return row ? row->block : MS_NO_ID;
}

const MsInstr *ms_scene_plan_instr(const MsScenePlan *plan, MsInstrId id, MsMoment moment) {
  uint32_t tick = ms_clock_at(plan->stage, moment).tick;
  const MsRow *row = ms_lifetimes_row(&plan->lifetimes, id, tick);
  return row ? ms_row_version(row, tick)->instr : NULL;
}

const MsBlock *ms_scene_plan_block(const MsScenePlan *plan, MsBlockId id, MsMoment moment) {
  const MsBlockLifetime *block = ms_lifetimes_block(&plan->lifetimes, id);
  return block ? ms_block_head(block, ms_clock_at(plan->stage, moment).tick)->block : NULL;
}
