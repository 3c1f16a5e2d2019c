#include "diff/script/ms-script.h"

#include <string.h>

static void settle_in_order(MsPool *pool, uint8_t *settled) {
  g_autoptr(GArray) pairs = ms_pool_align(pool, MS_ALIGN_IN_ORDER);
  for (uint32_t i = 0; i < pairs->len; i++)
    settled[g_array_index(pairs, MsPair, i).after] = true;
}

static void settle_unmoved_rows(MsScript *script, MsPool *pool, uint32_t position) {
  const MsBlock *new = script->goal->blocks[position];
  const MsBlock *old = ms_function_block(script->before, new->id);
  uint8_t *settled = script->settled_rows[position];
  bool in_order = true;
  uint32_t least = 0;

  for (uint32_t i = 0; old && i < old->n_instrs; i++) {
    MsGoalPlace place = script->places[old->instrs[i]->id];
    if (place.block != position)
      continue;
    in_order &= place.index >= least;
    least = place.index;
    settled[place.index] = true;
  }
  if (in_order)
    return;
  for (uint32_t i = 0; i < old->n_instrs; i++)
    ms_pool_add(pool, MS_BEFORE, i, old->instrs[i]->id);
  for (uint32_t i = 0; i < new->n_instrs; i++)
    ms_pool_add(pool, MS_AFTER, i, new->instrs[i]->id);
  settle_in_order(pool, memset(settled, false, new->n_instrs));
}

MsScript ms_script_begin(MsRecorder *recorder, const MsGoal *goal, MsArena *scratch) {
  const MsFunction *before = ms_recorder_input(recorder);
  const MsFunction *after = goal->stage.after;
  size_t places_size = (after->n_instr_ids + (size_t)1) * sizeof(MsGoalPlace);
  MsScript script = {.recorder = recorder,
                     .editor = ms_recorder_editor(recorder),
                     .before = before,
                     .goal = after,
                     .wording = {&goal->stage},
                     .instr_weights = goal->instr_weights,
                     .head_weights = goal->head_weights,
                     .places = memset(ms_arena_alloc(scratch, places_size), 0xff, places_size),
                     .settled_rows = ms_arena_new0(scratch, uint8_t *, after->n_blocks + 1),
                     .settled_blocks = ms_arena_new0(scratch, uint8_t, after->n_blocks + 1),
                     .first_block = before->n_blocks ? before->blocks[0]->id : MS_NO_ID};
  g_auto(MsPool) pool;
  ms_pool_init(&pool);

  for (uint32_t b = 0; b < after->n_blocks; b++) {
    const MsBlock *block = after->blocks[b];
    for (uint32_t i = 0; i < block->n_instrs; i++)
      script.places[block->instrs[i]->id] = (MsGoalPlace){b, i};
    script.settled_rows[b] = ms_arena_new0(scratch, uint8_t, block->n_instrs + 1);
    settle_unmoved_rows(&script, &pool, b);
  }
  for (uint32_t b = 0; b < before->n_blocks; b++)
    ms_pool_add(&pool, MS_BEFORE, b, before->blocks[b]->id);
  for (uint32_t b = 0; b < after->n_blocks; b++)
    ms_pool_add(&pool, MS_AFTER, b, after->blocks[b]->id);
  settle_in_order(&pool, script.settled_blocks);
  return script;
}

void ms_script_step(MsScript *script, const char *rule, MsBlockId block, MsInstrId instr) {
  ms_recorder_step(script->recorder, MS_STEP_REWRITE, rule, block, instr);
  if (!script->has_steps)
    ms_script_replace_all(script, MS_WEIGHT_RENAMING);
  script->has_steps = true;
}

bool ms_script_has_weight(const MsScript *script, MsEditWeight weight) {
  return memchr(script->instr_weights, weight, script->goal->n_instr_ids) ||
         memchr(script->head_weights, weight, script->goal->n_block_ids);
}

uint32_t ms_script_replace_all(MsScript *script, MsEditWeight weight) {
  uint32_t count = 0;
  for (MsBlockId id = 0; id < script->goal->n_block_ids; id++)
    if (script->head_weights[id] == weight)
      ms_script_replace_head(script, id);
  for (MsInstrId id = 0; id < script->goal->n_instr_ids; id++)
    if (script->instr_weights[id] == weight) {
      ms_script_replace_row(script, id);
      count++;
    }
  return count;
}

/* Marks `index` as settled, and returns the last one ahead of it that is; or MS_NO_ID. */
static uint32_t settle(uint8_t *settled, uint32_t index) {
  const uint8_t *previous = memrchr(settled, true, index);
  settled[index] = true;
  return previous ? previous - settled : MS_NO_ID;
}

void ms_script_settle_row(MsScript *script, MsGoalPlace place) {
  if (script->settled_rows[place.block][place.index])
    return;
  const MsBlock *block = script->goal->blocks[place.block];
  const MsInstr *instr = block->instrs[place.index];
  uint32_t previous = settle(script->settled_rows[place.block], place.index);
  const MsInstr *next = previous == MS_NO_ID
                            ? ms_editor_first(script->editor, block->id)
                            : ms_editor_next(script->editor, block->instrs[previous]);
  MsPosition to = {block->id, next ? next->id : MS_NO_ID};

  if (ms_editor_instr(script->editor, instr->id))
    ms_recorder_move(script->recorder, instr->id, to);
  else
    ms_recorder_edit(script->recorder, &(MsEdit){.instr = {NULL, instr, to, to}});
}

void ms_script_replace_row(MsScript *script, MsInstrId id) {
  if (script->instr_weights[id] == MS_UNTOUCHED)
    return;
  MsGoalPlace place = script->places[id];
  MsPosition at = ms_editor_position(script->editor, id);
  MsEdit edit = {.weight = script->instr_weights[id],
                 .instr = {ms_editor_instr(script->editor, id),
                           script->goal->blocks[place.block]->instrs[place.index], at, at}};
  ms_recorder_edit(script->recorder, &edit);
  script->instr_weights[id] = MS_UNTOUCHED;
}

void ms_script_remove_row(MsScript *script, MsInstrId id) {
  if (ms_editor_instr(script->editor, id))
    ms_recorder_remove(script->recorder, id);
}

static void edit_block(MsScript *script, MsBlockEdit edit, MsEditWeight weight) {
  MsBlockId id = edit.old ? edit.old->id : edit.new->id;
  if (edit.old && script->first_block == id)
    script->first_block = edit.from;
  if (edit.new && script->first_block == edit.to)
    script->first_block = id;
  ms_recorder_edit(script->recorder, &(MsEdit){.of_block = true, .weight = weight, .block = edit});
}

/* The goal's blocks do not outlive the script. */
static const MsBlock *lasting_head(MsScript *script, const MsBlock *head) {
  MsBlock *copy = ms_arena_memdup(ms_recorder_arena(script->recorder), head, sizeof *head);
  copy->n_instrs = 0;
  copy->instrs = NULL;
  return copy;
}

void ms_script_set_head(MsScript *script, MsBlockId id, const MsBlock *head, MsEditWeight weight) {
  MsBlockId next = ms_editor_next_block(script->editor, id);
  edit_block(script,
             (MsBlockEdit){ms_editor_block(script->editor, id),
                           head ? lasting_head(script, head) : NULL, next, next},
             weight);
}

void ms_script_replace_head(MsScript *script, MsBlockId id) {
  if (script->head_weights[id] == MS_UNTOUCHED)
    return;
  ms_script_set_head(script, id, ms_function_block(script->goal, id), script->head_weights[id]);
  script->head_weights[id] = MS_UNTOUCHED;
}

void ms_script_settle_block(MsScript *script, uint32_t position, const MsBlock *head) {
  MsBlockId id = script->goal->blocks[position]->id;
  uint32_t previous = settle(script->settled_blocks, position);
  MsBlockId to = previous == MS_NO_ID
                     ? script->first_block
                     : ms_editor_next_block(script->editor, script->goal->blocks[previous]->id);
  const MsBlock *old = ms_editor_block(script->editor, id);
  if (old)
    edit_block(script, (MsBlockEdit){old, old, ms_editor_next_block(script->editor, id), to},
               MS_WEIGHT_REAL);
  else
    edit_block(script, (MsBlockEdit){NULL, lasting_head(script, head), to, to}, MS_WEIGHT_REAL);
}

const char *ms_script_label(const MsScript *script, MsBlockId id) {
  const MsBlock *block = ms_function_block(script->goal, id);
  return (block ? block : ms_function_block(script->before, id))->label;
}
