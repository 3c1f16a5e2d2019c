#include "scene/ms-history.h"

typedef struct {
  MsArena *arena;
  MsHistory history;
  uint32_t tick;
  /* By block: equal to `stamp` if the head being linked names it, or already has a link to it. */
  uint32_t *named;
  uint32_t *linked;
  uint32_t stamp;
} Replay;

/* The enumeration runs from heavy to light. */
static MsEditWeight heavier(MsEditWeight a, MsEditWeight b) {
  return MIN(a, b);
}

/* A new row goes after any ghosts at its place, as added lines follow removed ones in a diff. */
static MsRow *add_row(Replay *replay, MsPosition position, const MsInstr *instr) {
  MsBlockHistory *block = &replay->history.blocks[position.block];
  MsRow *next = position.next == MS_NO_ID ? NULL : replay->history.rows[position.next];
  MsRow *row = ms_arena_alloc(replay->arena, sizeof *row);
  *row = (MsRow){
      .block = position.block,
      .life = {replay->tick, MS_NEVER},
      .original = replay->tick == 0 ? instr : NULL,
      .form = {.tick = replay->tick, .weight = MS_WEIGHT_RENAMING, .instr = instr},
      .prev = next ? next->prev : block->last_row,
      .next = next,
  };
  *(row->prev ? &row->prev->next : &block->first_row) = row;
  *(next ? &next->prev : &block->last_row) = row;
  replay->history.rows[instr->id] = row;
  return row;
}

static MsForm *last_form(MsRow *row) {
  MsForm *form = &row->form;
  while (form->next)
    form = form->next;
  return form;
}

static void add_form(Replay *replay, MsRow *row, const MsInstr *instr, MsEditWeight weight) {
  MsForm *form = last_form(row);
  if (form->tick != replay->tick)
    form = form->next = ms_arena_alloc(replay->arena, sizeof *form);
  *form = (MsForm){.tick = replay->tick, .weight = weight, .instr = instr};
}

/* A ghost reads as the input did, whatever the pass made of the instruction on the way. */
static void remove_instr(Replay *replay, MsRow *row) {
  row->life.died = replay->tick;
  row->leaves_ghost = row->original != NULL;
  if (row->original && last_form(row)->instr != row->original)
    add_form(replay, row, row->original, MS_WEIGHT_RENAMING);
}

static MsRow *move_instr(Replay *replay, MsRow *from, const MsEdit *edit) {
  MsRow *to = add_row(replay, edit->instr.to, edit->instr.old);
  to->original = from->original;
  to->form.weight = last_form(from)->weight;
  to->moved = from->original && (from->moved || edit->weight == MS_WEIGHT_REAL);
  to->came_from = from;
  from->went_to = to;
  from->life.died = replay->tick;
  from->leaves_ghost = from->life.born == 0 && to->moved && to->block != from->block;
  return to;
}

static void apply_instr_edit(Replay *replay, const MsEdit *edit) {
  const MsInstrEdit *change = &edit->instr;
  if (!change->old) {
    add_row(replay, change->to, change->new);
    return;
  }
  MsRow *row = replay->history.rows[change->old->id];
  if (!change->new) {
    remove_instr(replay, row);
    return;
  }
  if (ms_instr_edit_moves(change))
    row = move_instr(replay, row, edit);
  if (change->old != change->new)
    add_form(replay, row, change->new, heavier(last_form(row)->weight, edit->weight));
}

/* Makes the block's living links those of `head`, or none if that is NULL. */
static void relink(Replay *replay, MsBlockId id, const MsBlock *head) {
  uint32_t stamp = ++replay->stamp;
  uint32_t count = head ? head->n_successors : 0;
  for (uint32_t i = 0; i < count; i++)
    replay->named[head->successors[i].block] = stamp;

  MsLink **end = &replay->history.blocks[id].links;
  for (; *end; end = &(*end)->next) {
    MsLink *link = *end;
    if (link->life.died != MS_NEVER)
      continue;
    if (replay->named[link->to] == stamp)
      replay->linked[link->to] = stamp;
    else
      link->life.died = replay->tick;
  }
  for (uint32_t i = 0; i < count; i++) {
    const MsSuccessor *successor = &head->successors[i];
    if (replay->linked[successor->block] == stamp)
      continue;
    replay->linked[successor->block] = stamp;
    *end = ms_arena_alloc(replay->arena, sizeof **end);
    **end = (MsLink){id, successor->block, {replay->tick, MS_NEVER}, successor->assumed};
    end = &(*end)->next;
  }
}

static void add_block(Replay *replay, const MsBlock *block) {
  replay->history.blocks[block->id] = (MsBlockHistory){
      .life = {replay->tick, MS_NEVER},
      .head = {.tick = replay->tick, .weight = MS_WEIGHT_RENAMING, .block = block},
  };
  relink(replay, block->id, block);
}

static void replace_head(Replay *replay, MsBlockHistory *block, const MsEdit *edit) {
  MsHead *head = &block->head;
  while (head->next)
    head = head->next;
  MsHead latest = {
      .tick = replay->tick,
      .weight = heavier(head->weight, edit->weight),
      .moved =
          head->moved || (edit->block.from != edit->block.to && edit->weight == MS_WEIGHT_REAL),
      .block = edit->block.new,
  };
  if (head->tick != replay->tick)
    head = head->next = ms_arena_alloc(replay->arena, sizeof *head);
  *head = latest;
}

static void apply_block_edit(Replay *replay, const MsEdit *edit) {
  const MsBlock *new = edit->block.new;
  MsBlockId id = new ? new->id : edit->block.old->id;
  MsBlockHistory *block = &replay->history.blocks[id];
  if (!block->head.block) {
    add_block(replay, new);
    return;
  }
  block->life.died = new ? MS_NEVER : replay->tick;
  if (new)
    replace_head(replay, block, edit);
  relink(replay, id, new);
}

static void add_input(Replay *replay, const MsFunction *function) {
  for (uint32_t b = 0; b < function->n_blocks; b++) {
    const MsBlock *block = function->blocks[b];
    add_block(replay, block);
    for (uint32_t i = 0; i < block->n_instrs; i++)
      add_row(replay, (MsPosition){block->id, MS_NO_ID}, block->instrs[i]);
  }
}

static void apply_edits(Replay *replay, const MsStage *stage) {
  uint32_t step = 0;
  replay->tick = 1;
  for (const MsEdit *edit = stage->edits; edit != stage->edits + stage->n_edits; edit++) {
    for (; step < stage->n_steps; step++) {
      const MsStep *next = &stage->steps[step];
      if (next->n_edits > 0 && next->edits > edit)
        break;
      if (next->n_edits > 0)
        replay->tick = step + 1;
    }
    if (edit->of_block)
      apply_block_edit(replay, edit);
    else
      apply_instr_edit(replay, edit);
  }
}

MsHistory ms_history_new(MsArena *arena, const MsStage *stage) {
  uint32_t n_blocks = MAX(stage->before->n_block_ids, stage->after->n_block_ids);
  uint32_t n_instrs = MAX(stage->before->n_instr_ids, stage->after->n_instr_ids);
  g_autofree uint32_t *named = g_new0(uint32_t, n_blocks);
  g_autofree uint32_t *linked = g_new0(uint32_t, n_blocks);
  Replay replay = {
      .arena = arena,
      .history = {n_blocks, n_instrs, ms_arena_new0(arena, MsBlockHistory, n_blocks),
                  ms_arena_new0(arena, MsRow *, n_instrs)},
      .named = named,
      .linked = linked,
  };
  add_input(&replay, stage->before);
  if (stage->n_edits > 0)
    apply_edits(&replay, stage);
  return replay.history;
}

const MsBlockHistory *ms_history_block(const MsHistory *history, MsBlockId id) {
  return id < history->n_block_ids && history->blocks[id].head.block ? &history->blocks[id] : NULL;
}

const MsRow *ms_history_row(const MsHistory *history, MsInstrId id, uint32_t tick) {
  const MsRow *row = id < history->n_instr_ids ? history->rows[id] : NULL;
  while (row && row->came_from && row->life.born > tick)
    row = row->came_from;
  return row;
}

const MsForm *ms_row_form(const MsRow *row, uint32_t tick) {
  const MsForm *form = &row->form;
  while (form->next && form->next->tick <= tick)
    form = form->next;
  return form;
}

const MsHead *ms_block_head(const MsBlockHistory *block, uint32_t tick) {
  const MsHead *head = &block->head;
  while (head->next && head->next->tick <= tick)
    head = head->next;
  return head;
}
