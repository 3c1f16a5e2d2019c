#include "scene/parts/ms-opening.h"

#include "mir/ms-printer.h"
#include "scene/plan/ms-scene-plan-private.h"

#define ALWAYS ((MsLife){0, MS_NEVER})

typedef struct {
  MsArena *arena;
  GArray *lines;
} Lister;

/* For the time from `from` up to `to` that lies within `life`. */
static void add_line(const Lister *lister, MsLife life, uint32_t from, uint32_t to,
                     const char *text) {
  MsOpeningLine line = {{MAX(life.born, from), MIN(life.died, to)}, text};
  if (line.life.born < line.life.died)
    g_array_append_val(lister->lines, line);
}

static void add_row(const Lister *lister, const MsRow *row, MsLife life, const char *indent) {
  for (const MsRowVersion *form = &row->form; form; form = form->next) {
    g_autofree char *text = ms_instr_to_string(form->instr);
    add_line(lister, life, form == &row->form ? 0 : form->tick,
             form->next ? form->next->tick : MS_NEVER,
             ms_arena_printf(lister->arena, "%s%s", indent, text));
  }
}

static void add_live_ins(const Lister *lister, const MsBlockLifetime *block) {
  for (const MsHead *head = &block->head; head; head = head->next) {
    g_autofree char *text = ms_list_live_ins(head->block, SIZE_MAX);
    add_line(lister, ALWAYS, head == &block->head ? 0 : head->tick,
             head->next ? head->next->tick : MS_NEVER, ms_arena_strdup(lister->arena, text));
  }
}

static void add_block(const Lister *lister, const MsBlockLifetime *block) {
  for (const MsHead *head = &block->head; head; head = head->next)
    add_line(lister, block->life, head->tick, head->next ? head->next->tick : MS_NEVER,
             ms_arena_printf(lister->arena, "%s:", head->block->label));
  for (const MsRow *row = block->first_row; row; row = row->next)
    add_row(lister, row, row->life, "  ");
}

static void add_box(const Lister *lister, const MsScenePlan *plan, const MsBox *box) {
  for (uint32_t i = 0; i < box->n_blocks; i++)
    add_block(lister, &plan->lifetimes.blocks[box->members[i]]);
}

static void add_entry(const Lister *lister, const MsScenePlan *plan, const MsBox *box,
                      uint32_t index) {
  const MsBoxEntry *entry = &box->entries[index];
  if (entry->kind == MS_ENTRY_LIVE_INS)
    add_live_ins(lister, &plan->lifetimes.blocks[box->block]);
  else if (entry->kind == MS_ENTRY_INSTR)
    add_row(lister, entry->row, ALWAYS, "");
  /* The rows of a last fold may be strewn among the others. */
  for (const MsRow *row = entry->row; entry->kind == MS_ENTRY_FOLD && row; row = row->next) {
    if (row->entry == index)
      add_row(lister, row, row->life, "");
    else if (row->entry == index + 1 && box->entries[index + 1].kind != MS_ENTRY_FOLD)
      break;
  }
}

GArray *ms_opening_lines(const MsOpening *opening, MsArena *arena) {
  Lister lister = {arena, g_array_new(false, false, sizeof(MsOpeningLine))};
  const MsBox *box = &opening->plan->boxes[opening->box];
  if (opening->entry == MS_NO_ID)
    add_box(&lister, opening->plan, box);
  else
    add_entry(&lister, opening->plan, box, opening->entry);
  return lister.lines;
}
