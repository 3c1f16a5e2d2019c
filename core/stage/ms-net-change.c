#include "stage/ms-net-change.h"

#include "stage/ms-operand-diff.h"

G_STATIC_ASSERT(MS_WEIGHT_REAL < MS_WEIGHT_FLAGS && MS_WEIGHT_FLAGS < MS_WEIGHT_RENAMING);

static const void *old_form(const MsEdit *edit) {
  return edit->of_block ? (const void *)edit->block.old : edit->instr.old;
}

static const void *new_form(const MsEdit *edit) {
  return edit->of_block ? (const void *)edit->block.new : edit->instr.new;
}

/* An operand that is spelled as before may name something else. */
static bool is_same(const MsStage *stage, const MsInstr *old, const MsInstr *new) {
  if (!old || !ms_instr_equal(old, new))
    return false;
  for (uint32_t i = 0; i < old->n_operands; i++)
    if (ms_operand_change(stage, &old->operands[i], &new->operands[i]) != MS_OPERAND_SAME)
      return false;
  return true;
}

void ms_net_change_add(MsNetChange *change, const MsStage *stage, const MsEdit *edit) {
  if (!change->first)
    *change = (MsNetChange){.first = edit, .weight = MS_WEIGHT_RENAMING};
  change->last = edit;
  if (!old_form(edit) || !new_form(edit))
    return;
  change->moved |=
      edit->of_block ? edit->block.from != edit->block.to : ms_instr_edit_moves(&edit->instr);
  if (!ms_edit_replaces(edit))
    return;
  change->weight = MIN(change->weight, edit->weight);
  if (!edit->of_block && change->weight != MS_WEIGHT_RENAMING &&
      is_same(stage, change->first->instr.old, edit->instr.new))
    change->weight = MS_WEIGHT_RENAMING;
}

MsNetChange *ms_net_changes(const MsStage *stage, bool of_blocks) {
  uint32_t count = of_blocks ? stage->after->n_block_ids : stage->after->n_instr_ids;
  MsNetChange *changes = g_new(MsNetChange, count + 1);
  for (uint32_t id = 0; id < count; id++)
    changes[id] = (MsNetChange){.weight = MS_WEIGHT_RENAMING};
  for (uint32_t i = 0; i < stage->n_edits; i++)
    if (stage->edits[i].of_block == of_blocks)
      ms_net_change_add(&changes[ms_edit_subject(&stage->edits[i])], stage, &stage->edits[i]);
  return changes;
}

static void count_instr(MsChangeCounts *counts, const MsNetChange *change) {
  bool was = old_form(change->first);
  bool is = new_form(change->last);
  counts->added += !was && is;
  counts->removed += was && !is && change->last->weight != MS_WEIGHT_RENAMING;
  counts->moved += was && is && change->moved;
  counts->changed += was && is && change->weight != MS_WEIGHT_RENAMING;
  counts->flags_only += was && is && change->weight == MS_WEIGHT_FLAGS;
}

static void count_block(MsChangeCounts *counts, const MsNetChange *change) {
  bool was = old_form(change->first);
  bool is = new_form(change->last);
  counts->blocks += was && is ? change->moved || change->weight != MS_WEIGHT_RENAMING : was != is;
  counts->blocks_flags_only += was && is && !change->moved && change->weight == MS_WEIGHT_FLAGS;
}

MsChangeCounts ms_count_changes(const MsStage *stage) {
  MsChangeCounts counts = {0};
  for (uint32_t i = 0; i < stage->n_object_pairs; i++)
    counts.objects += stage->object_pairs[i].differs;
  if (stage->n_edits == 0)
    return counts;
  g_autofree MsNetChange *instrs = ms_net_changes(stage, false);
  g_autofree MsNetChange *blocks = ms_net_changes(stage, true);
  for (uint32_t id = 0; id < stage->after->n_instr_ids; id++)
    if (instrs[id].first)
      count_instr(&counts, &instrs[id]);
  for (uint32_t id = 0; id < stage->after->n_block_ids; id++)
    if (blocks[id].first)
      count_block(&counts, &blocks[id]);
  return counts;
}
