/* The steps from one language to another, as of instruction selection: one for each block, which
 * keeps its place while its rows are replaced. */
#include "diff/script/ms-script.h"

#include <glib/gi18n-lib.h>

static bool is_new(const MsScript *script, uint32_t position) {
  return !ms_function_block(script->before, script->goal->blocks[position]->id);
}

/* An edge needs a block at its end, so one may come ahead of its own step, still empty. */
static void make_room(MsScript *script, uint32_t position) {
  MsBlock head = *script->goal->blocks[position];
  if (ms_editor_block(script->editor, head.id))
    return;
  head.n_successors = 0;
  script->head_weights[head.id] = MS_WEIGHT_REAL;
  ms_script_settle_block(script, position, &head);
}

/* An instruction of MIR that has no row of assembly was no code, so nothing is lost with it. */
static void remove_rows(MsScript *script, const MsBlock *old) {
  for (uint32_t i = 0; old && i < old->n_instrs; i++) {
    const MsInstr *instr = ms_editor_instr(script->editor, old->instrs[i]->id);
    if (!instr || script->places[instr->id].block != MS_NO_ID)
      continue;
    MsPosition at = ms_editor_position(script->editor, instr->id);
    ms_recorder_edit(script->recorder,
                     &(MsEdit){.weight = script->prints ? MS_WEIGHT_RENAMING : MS_WEIGHT_REAL,
                               .instr = {instr, NULL, at, at}});
  }
}

static void translate_block(MsScript *script, uint32_t position) {
  const MsBlock *new = script->goal->blocks[position];
  make_room(script, position);
  if (!script->settled_blocks[position])
    ms_script_settle_block(script, position, NULL);
  for (uint32_t i = 0; i < new->n_successors; i++)
    make_room(script, script->goal->block_index[new->successors[i].block]);
  ms_script_replace_head(script, new->id);
  remove_rows(script, ms_function_block(script->before, new->id));
  for (uint32_t i = 0; i < new->n_instrs; i++) {
    ms_script_settle_row(script, (MsGoalPlace){position, i});
    ms_script_replace_row(script, new->instrs[i]->id);
  }
  ms_recorder_mark(script->recorder,
                   &(MsMark){.kind = MS_MARK_BLOCK, .tone = MS_TONE_FOCUS, .block = new->id});
}

static void describe_printing(MsRecorder *recorder, const MsBlock *old, const MsBlock *new) {
  ms_recorder_title(recorder, _("%s is printed"), old->label);
  ms_recorder_say(recorder,
                  g_dngettext(GETTEXT_PACKAGE, "%s is printed as %u line of assembly.",
                              "%s is printed as %u lines of assembly.", new->n_instrs),
                  old->label, new->n_instrs);
}

/* The blocks from `start` to `end` are one that stays, and the new ones that follow it. */
static void describe(MsScript *script, uint32_t start, uint32_t end) {
  MsRecorder *recorder = script->recorder;
  const MsBlock *const *blocks = script->goal->blocks;
  const MsBlock *old = ms_function_block(script->before, blocks[start]->id);
  uint32_t n_instrs = 0;
  for (uint32_t b = start; b < end; b++)
    n_instrs += blocks[b]->n_instrs;
  if (!old) {
    ms_recorder_title(recorder, C_("block", "%s is added"), blocks[start]->label);
    ms_recorder_say(recorder, _("%s is a new block."), blocks[start]->label);
    return;
  }
  if (script->prints && end - start == 1) {
    describe_printing(recorder, old, blocks[start]);
    return;
  }
  ms_recorder_title(recorder, _("%s becomes %s"), old->label, blocks[start]->label);
  ms_recorder_say(recorder,
                  g_dngettext(GETTEXT_PACKAGE, "%s becomes %s, with %u instruction in place of %u.",
                              "%s becomes %s, with %u instructions in place of %u.", n_instrs),
                  old->label, blocks[start]->label, n_instrs, old->n_instrs);
  if (end - start > 1)
    ms_recorder_say(recorder,
                    g_dngettext(GETTEXT_PACKAGE, "They take %u more block, %s.",
                                "They take %u more blocks, from %s on.", end - start - 1),
                    end - start - 1, blocks[start + 1]->label);
}

/* They go together, since they may lead to each other. */
static void remove_blocks(MsScript *script) {
  uint32_t count = 0;
  for (uint32_t b = 0; b < script->before->n_blocks; b++) {
    const MsBlock *old = script->before->blocks[b];
    if (ms_function_block(script->goal, old->id))
      continue;
    if (count++ == 0)
      ms_script_step(script, "block-removed", old->id, MS_NO_ID);
    remove_rows(script, old);
    ms_script_set_head(script, old->id, NULL, MS_WEIGHT_REAL);
  }
  if (count > 0)
    ms_recorder_title(
        script->recorder,
        g_dngettext(GETTEXT_PACKAGE, "%u block is removed", "%u blocks are removed", count), count);
}

void ms_script_write_translation(MsScript *script) {
  const MsFunction *goal = script->goal;
  ms_recorder_phase(script->recorder, _("Blocks"));
  /* A row that stays is respelt with its block, and not all at once in the first step. */
  script->has_steps = true;
  for (uint32_t start = 0, end = 1; start < goal->n_blocks; start = end++) {
    while (end < goal->n_blocks && is_new(script, end))
      end++;
    ms_script_step(script, MS_RULE_TRANSLATED, goal->blocks[start]->id, MS_NO_ID);
    describe(script, start, end);
    for (uint32_t b = start; b < end; b++)
      translate_block(script, b);
  }
  remove_blocks(script);
}
