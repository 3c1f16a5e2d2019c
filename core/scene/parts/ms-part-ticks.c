#include "scene/parts/ms-part-ticks.h"

#include "scene/listing/ms-listing.h"
#include "scene/outline/ms-outline.h"

struct MsPartTicks {
  const MsScenePlan *plan;
  GHashTable *of_box; /* To a GArray: the ticks of what lies elsewhere and shows in the box. */
  /* From a register to a GArray: those of the marks on it. */
  GHashTable *of_virtual;
  GHashTable *of_physical;
};

/* What a step brings is stressed until the next has begun. */
static void add_tick(GArray *ticks, uint32_t tick) {
  if (tick > 0 && tick != MS_NEVER)
    g_array_append_vals(ticks, (uint32_t[]){tick, tick + 1}, 2);
}

static void add_life(GArray *ticks, MsLife life) {
  add_tick(ticks, life.born);
  add_tick(ticks, life.died);
}

static void add_marks(GArray *ticks, const MsTimedMark *timed) {
  for (; timed; timed = timed->next)
    add_life(ticks, timed->life);
}

static void add_list(GArray *ticks, const GArray *more) {
  if (more)
    g_array_append_vals(ticks, more->data, more->len);
}

static GArray *list_for(GHashTable *table, uint32_t key) {
  GArray *list = g_hash_table_lookup(table, GUINT_TO_POINTER(key));
  if (!list) {
    list = g_array_new(false, false, sizeof(uint32_t));
    g_hash_table_insert(table, GUINT_TO_POINTER(key), list);
  }
  return list;
}

static void index_roaming(MsPartTicks *finder) {
  const MsScenePlan *plan = finder->plan;
  for (const MsTimedMark *timed = plan->timed_marks.roaming; timed; timed = timed->next) {
    if (timed->mark.kind == MS_MARK_REGISTER) {
      MsReg reg = timed->mark.reg;
      add_life(list_for(ms_reg_is_physical(reg) ? finder->of_physical : finder->of_virtual, reg),
               timed->life);
      continue;
    }
    for (const MsRow *row = ms_lifetimes_row(&plan->lifetimes, timed->mark.instr, MS_NEVER); row;
         row = row->came_from)
      add_life(list_for(finder->of_box, plan->box_of[row->block]), timed->life);
  }
}

/* Whether a block falls through depends on which comes next. */
static void index_next_stays(MsPartTicks *finder, const MsStay *stay, uint32_t tick) {
  while (tick > 0 && tick != MS_NEVER && (stay = stay->prev)) {
    add_tick(list_for(finder->of_box, finder->plan->box_of[stay->block]), tick);
    if (stay->life.born < tick && stay->life.died > tick)
      break;
  }
}

/* The heads of a listing say what a graph's wires show. */
static void index_flow(MsPartTicks *finder) {
  const MsScenePlan *plan = finder->plan;
  for (uint32_t i = 0; i < plan->n_wires; i++) {
    ms_part_ticks_of_wire(finder, i, list_for(finder->of_box, plan->wires[i].ends.from));
    ms_part_ticks_of_wire(finder, i, list_for(finder->of_box, plan->wires[i].ends.to));
  }
  for (const MsStay *stay = plan->lifetimes.first_stay; stay; stay = stay->next) {
    index_next_stays(finder, stay, stay->life.born);
    index_next_stays(finder, stay, stay->life.died);
  }
}

MsPartTicks *ms_part_ticks_new(const MsScenePlan *plan) {
  MsPartTicks *finder = g_new(MsPartTicks, 1);
  *finder = (MsPartTicks){
      .plan = plan,
      .of_box = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_array_unref),
      .of_virtual = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_array_unref),
      .of_physical = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_array_unref)};
  index_roaming(finder);
  if (plan->listing)
    index_flow(finder);
  return finder;
}

void ms_part_ticks_free(MsPartTicks *finder) {
  g_hash_table_unref(finder->of_box);
  g_hash_table_unref(finder->of_virtual);
  g_hash_table_unref(finder->of_physical);
  g_free(finder);
}

/* When a block comes and goes, and in a listing when it moves. */
static void add_presence(const MsScenePlan *plan, MsBlockId id, GArray *ticks) {
  const MsBlockLifetime *block = &plan->lifetimes.blocks[id];
  add_life(ticks, block->life);
  for (const MsStay *stay = block->stay; plan->listing && stay; stay = stay->came_from)
    add_life(ticks, stay->life);
}

static void add_heads(const MsScenePlan *plan, MsBlockId id, GArray *ticks) {
  add_presence(plan, id, ticks);
  for (const MsHead *head = &plan->lifetimes.blocks[id].head; head; head = head->next)
    add_tick(ticks, head->tick);
}

static void add_height(const MsScenePlan *plan, const MsBox *box, GArray *ticks) {
  for (uint32_t i = 0; !box->steady && i < box->n_entries; i++) {
    if (box->entries[i].kind == MS_ENTRY_INSTR)
      add_life(ticks, box->entries[i].row->life);
    else if (box->entries[i].kind == MS_ENTRY_LANES)
      add_marks(ticks, plan->timed_marks.of_block[box->block]);
  }
}

static void add_node(const MsOutlineNode *node, GArray *ticks) {
  for (uint32_t i = 0; i < node->changes.count; i++)
    add_tick(ticks, node->changes.ticks[i]);
  for (uint32_t i = 0; i < node->steps.count; i++)
    add_tick(ticks, node->steps.ticks[i]);
}

void ms_part_ticks_of_box(const MsPartTicks *finder, uint32_t index, GArray *ticks) {
  const MsScenePlan *plan = finder->plan;
  const MsBox *box = &plan->boxes[index];
  add_heads(plan, box->block, ticks);
  add_height(plan, box, ticks);
  add_marks(ticks, plan->timed_marks.of_block[box->block]);
  add_list(ticks, g_hash_table_lookup(finder->of_box, GUINT_TO_POINTER(index)));
  add_tick(ticks, box->changes.first_tick);
  add_tick(ticks, box->changes.finding_tick);
  add_tick(ticks, box->changes.last_tick);
  if (plan->outline)
    add_node(&plan->outline->nodes[index], ticks);
}

/* A mark on a physical register also colours those that overlap it. */
static void add_register(const MsPartTicks *finder, MsReg reg, GArray *ticks) {
  if (!ms_reg_is_physical(reg)) {
    add_list(ticks, g_hash_table_lookup(finder->of_virtual, GUINT_TO_POINTER(reg)));
    return;
  }
  const MsArch *arch = ms_target_arch(finder->plan->stage->after->target);
  GHashTableIter iter;
  void *key, *list;
  for (g_hash_table_iter_init(&iter, finder->of_physical);
       g_hash_table_iter_next(&iter, &key, &list);)
    if (GPOINTER_TO_UINT(key) == reg || ms_arch_registers_overlap(arch, GPOINTER_TO_UINT(key), reg))
      add_list(ticks, list);
}

static void add_row(const MsPartTicks *finder, const MsRow *row, GArray *ticks) {
  add_life(ticks, row->life);
  add_marks(ticks, finder->plan->timed_marks.of_instr[row->form.instr->id]);
  for (const MsRowVersion *form = &row->form; form; form = form->next) {
    add_tick(ticks, form->tick);
    for (uint32_t i = 0; form->line && i < form->line->n_tokens; i++)
      if (form->line->tokens[i].syntax == MS_SYNTAX_REGISTER)
        add_register(finder, form->instr->operands[form->line->tokens[i].operand].reg, ticks);
  }
}

void ms_part_ticks_of_entry(const MsPartTicks *finder, uint32_t index, uint32_t entry,
                            GArray *ticks) {
  const MsBox *box = &finder->plan->boxes[index];
  const MsBoxEntry *line = &box->entries[entry];
  add_presence(finder->plan, box->block, ticks);
  if (line->kind == MS_ENTRY_INSTR)
    add_row(finder, line->row, ticks);
  else if (line->row)
    add_life(ticks, line->row->life);
  else if (line->kind != MS_ENTRY_NOTE)
    ms_part_ticks_of_box(finder, index, ticks);
}

void ms_part_ticks_of_wire(const MsPartTicks *finder, uint32_t index, GArray *ticks) {
  const MsScenePlan *plan = finder->plan;
  const MsWire *wire = &plan->wires[index];
  const MsBox *source = &plan->boxes[wire->ends.from];
  for (const MsEdgeLifetime *link = wire->links; link; link = link->next_in_wire)
    add_life(ticks, link->life);
  add_marks(ticks, wire->timed_marks);
  add_heads(plan, source->block, ticks);
  add_heads(plan, plan->boxes[wire->ends.to].block, ticks);
  if (wire->links->from != source->block || wire->links->to != plan->boxes[wire->ends.to].block) {
    add_heads(plan, wire->links->from, ticks);
    add_heads(plan, wire->links->to, ticks);
  }
  add_tick(ticks,
           source->changes.last_tick ? source->changes.last_tick : ms_last_tick(plan->stage));
  if (!plan->listing)
    add_height(plan, source, ticks);
}

void ms_part_ticks_of_loop_names(const MsPartTicks *finder, const MsLayout *layout, GArray *ticks) {
  for (uint32_t i = 0; i < layout->n_frames; i++)
    if (layout->frames[i].resumes)
      add_heads(finder->plan, finder->plan->boxes[layout->frames[i].header].block, ticks);
}
