#include "scene/plan/ms-lifetimes.h"

#include "stage/ms-net-change.h"

typedef struct {
  MsArena *arena;
  MsLifetimes lifetimes;
  uint32_t tick;
  MsNetChange change; /* Of what is being edited, up to and with the present edit. */
  /* By block: equal to `stamp` if the head being linked names it, or already has a link to it. */
  uint32_t *named;
  uint32_t *linked;
  uint32_t stamp;
  MsStay *last_stay;
} Replay;

/* A new row goes after any ghosts at its place, as added lines follow removed ones in a diff. */
static MsRow *add_row(Replay *replay, MsPosition position, const MsInstr *instr) {
  MsBlockLifetime *block = &replay->lifetimes.blocks[position.block];
  MsRow *next = position.next == MS_NO_ID ? NULL : replay->lifetimes.rows[position.next];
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
  replay->lifetimes.rows[instr->id] = row;
  return row;
}

static MsRowVersion *last_form(MsRow *row) {
  MsRowVersion *form = &row->form;
  while (form->next)
    form = form->next;
  return form;
}

static void add_form(Replay *replay, MsRow *row, const MsInstr *instr, MsEditWeight weight) {
  MsRowVersion *form = last_form(row);
  if (form->tick != replay->tick)
    form = form->next = ms_arena_alloc(replay->arena, sizeof *form);
  *form = (MsRowVersion){.tick = replay->tick, .weight = weight, .instr = instr};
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
  to->moved = from->original != NULL;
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
  MsRow *row = replay->lifetimes.rows[change->old->id];
  if (!change->new) {
    remove_instr(replay, row);
    row->leaves_ghost &= edit->weight != MS_WEIGHT_RENAMING;
    return;
  }
  if (ms_instr_edit_moves(change))
    row = move_instr(replay, row, edit);
  if (change->old != change->new)
    add_form(replay, row, change->new, replay->change.weight);
}

/* Makes the block's living links those of `head`, or none if that is NULL. */
static void relink(Replay *replay, MsBlockId id, const MsBlock *head) {
  uint32_t stamp = ++replay->stamp;
  uint32_t count = head ? head->n_successors : 0;
  for (uint32_t i = 0; i < count; i++)
    replay->named[head->successors[i].block] = stamp;

  MsEdgeLifetime **end = &replay->lifetimes.blocks[id].links;
  for (; *end; end = &(*end)->next) {
    MsEdgeLifetime *link = *end;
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
    **end = (MsEdgeLifetime){id, successor->block, {replay->tick, MS_NEVER}, successor->assumed};
    end = &(*end)->next;
  }
}

/* Puts a block ahead of `follower`, or last if that is MS_NO_ID. */
static void add_stay(Replay *replay, MsBlockId id, MsBlockId follower) {
  MsBlockLifetime *blocks = replay->lifetimes.blocks;
  MsStay *next = follower == MS_NO_ID ? NULL : blocks[follower].stay;
  MsStay *stay = ms_arena_alloc(replay->arena, sizeof *stay);
  *stay = (MsStay){.block = id,
                   .life = {replay->tick, MS_NEVER},
                   .came_from = blocks[id].stay,
                   .prev = next ? next->prev : replay->last_stay,
                   .next = next};
  *(stay->prev ? &stay->prev->next : &replay->lifetimes.first_stay) = stay;
  *(next ? &next->prev : &replay->last_stay) = stay;
  if (stay->came_from) {
    stay->came_from->went_to = stay;
    stay->came_from->life.died = replay->tick;
  }
  blocks[id].stay = stay;
  replay->lifetimes.n_stays++;
}

static void add_block(Replay *replay, const MsBlock *block, MsBlockId follower) {
  replay->lifetimes.blocks[block->id] = (MsBlockLifetime){
      .life = {replay->tick, MS_NEVER},
      .head = {.tick = replay->tick, .weight = MS_WEIGHT_RENAMING, .block = block},
  };
  add_stay(replay, block->id, follower);
  relink(replay, block->id, block);
}

static void replace_head(Replay *replay, MsBlockLifetime *block, const MsEdit *edit) {
  MsHead *head = &block->head;
  while (head->next)
    head = head->next;
  MsHead latest = {
      .tick = replay->tick,
      .weight = replay->change.moved ? MS_WEIGHT_REAL : replay->change.weight,
      .moved = replay->change.moved,
      .block = edit->block.new,
  };
  if (head->tick != replay->tick)
    head = head->next = ms_arena_alloc(replay->arena, sizeof *head);
  *head = latest;
}

static void apply_block_edit(Replay *replay, const MsEdit *edit) {
  const MsBlock *new = edit->block.new;
  MsBlockId id = new ? new->id : edit->block.old->id;
  MsBlockLifetime *block = &replay->lifetimes.blocks[id];
  if (!block->head.block) {
    add_block(replay, new, edit->block.to);
    return;
  }
  if (new && (!edit->block.old || edit->block.from != edit->block.to))
    add_stay(replay, id, edit->block.to);
  block->life.died = block->stay->life.died = new ? MS_NEVER : replay->tick;
  if (new)
    replace_head(replay, block, edit);
  relink(replay, id, new);
}

static void add_input(Replay *replay, const MsFunction *function) {
  for (uint32_t b = 0; b < function->n_blocks; b++) {
    const MsBlock *block = function->blocks[b];
    add_block(replay, block, MS_NO_ID);
    for (uint32_t i = 0; i < block->n_instrs; i++)
      add_row(replay, (MsPosition){block->id, MS_NO_ID}, block->instrs[i]);
  }
}

static void apply_edits(Replay *replay, const MsStage *stage) {
  uint32_t step = 0;
  g_autofree MsNetChange *instrs = g_new0(MsNetChange, replay->lifetimes.n_instr_ids);
  g_autofree MsNetChange *blocks = g_new0(MsNetChange, replay->lifetimes.n_block_ids);
  replay->tick = 1;
  for (const MsEdit *edit = stage->edits; edit != stage->edits + stage->n_edits; edit++) {
    for (; step < stage->n_steps; step++) {
      const MsStep *next = &stage->steps[step];
      if (next->n_edits > 0 && next->edits > edit)
        break;
      if (next->n_edits > 0)
        replay->tick = step + 1;
    }
    MsNetChange *change = &(edit->of_block ? blocks : instrs)[ms_edit_subject(edit)];
    ms_net_change_add(change, stage, edit);
    replay->change = *change;
    if (edit->of_block)
      apply_block_edit(replay, edit);
    else
      apply_instr_edit(replay, edit);
  }
}

MsLifetimes ms_lifetimes_new(MsArena *arena, const MsStage *stage) {
  uint32_t n_blocks = MAX(stage->before->n_block_ids, stage->after->n_block_ids);
  uint32_t n_instrs = MAX(stage->before->n_instr_ids, stage->after->n_instr_ids);
  g_autofree uint32_t *named = g_new0(uint32_t, n_blocks);
  g_autofree uint32_t *linked = g_new0(uint32_t, n_blocks);
  Replay replay = {
      .arena = arena,
      .lifetimes = {n_blocks, n_instrs, ms_arena_new0(arena, MsBlockLifetime, n_blocks),
                    ms_arena_new0(arena, MsRow *, n_instrs)},
      .named = named,
      .linked = linked,
  };
  add_input(&replay, stage->before);
  if (stage->n_edits > 0)
    apply_edits(&replay, stage);
  return replay.lifetimes;
}

const MsBlockLifetime *ms_lifetimes_block(const MsLifetimes *lifetimes, MsBlockId id) {
  return id < lifetimes->n_block_ids && lifetimes->blocks[id].head.block ? &lifetimes->blocks[id]
                                                                         : NULL;
}

const MsRow *ms_lifetimes_row(const MsLifetimes *lifetimes, MsInstrId id, uint32_t tick) {
  const MsRow *row = id < lifetimes->n_instr_ids ? lifetimes->rows[id] : NULL;
  while (row && row->came_from && row->life.born > tick)
    row = row->came_from;
  return row;
}

const MsRowVersion *ms_row_version(const MsRow *row, uint32_t tick) {
  const MsRowVersion *form = &row->form;
  while (form->next && form->next->tick <= tick)
    form = form->next;
  return form;
}

const MsHead *ms_block_head(const MsBlockLifetime *block, uint32_t tick) {
  const MsHead *head = &block->head;
  while (head->next && head->next->tick <= tick)
    head = head->next;
  return head;
}

const MsStay *ms_block_stay(const MsBlockLifetime *block, uint32_t tick) {
  const MsStay *stay = block->stay;
  while (stay->came_from && stay->life.born > tick)
    stay = stay->came_from;
  return stay;
}
