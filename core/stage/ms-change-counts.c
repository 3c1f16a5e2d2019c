#include "stage/ms-change-counts.h"

/* All that the edits do to one instruction or block. */
typedef struct {
  const void *first; /* Its form before the first edit, and after the last. */
  const void *last;
  bool seen;
  bool moved;
  bool real;
  bool flags;
} Fate;

static void note_edit(Fate *fate, const void *old, const void *new, bool moves,
                      MsEditWeight weight) {
  if (!fate->seen)
    fate->first = old;
  fate->seen = true;
  fate->last = new;
  fate->moved |= moves;
  fate->real |= old != new &&weight == MS_WEIGHT_REAL;
  fate->flags |= old != new &&weight == MS_WEIGHT_FLAGS;
}

/* After a renumbering, an operand that is spelled as before may name something else. */
static bool is_same(const MsInstr *a, const MsInstr *b) {
  if (!ms_instr_equal(a, b))
    return false;
  for (uint32_t i = 0; i < a->n_operands; i++) {
    const MsOperand *x = &a->operands[i];
    const MsOperand *y = &b->operands[i];
    if ((x->kind == MS_OPERAND_REG && x->reg != y->reg) ||
        (x->kind == MS_OPERAND_BLOCK && x->block != y->block))
      return false;
  }
  return true;
}

static void count_instr(MsChangeCounts *counts, const Fate *fate) {
  counts->added += !fate->first && fate->last;
  counts->removed += fate->first && !fate->last;
  if (!fate->first || !fate->last)
    return;
  counts->moved += fate->moved;
  if ((fate->real || fate->flags) && !is_same(fate->first, fate->last)) {
    counts->changed++;
    counts->flags_only += !fate->real;
  }
}

static bool block_changed(const Fate *fate) {
  if (!fate->first || !fate->last)
    return fate->first != fate->last;
  return fate->moved || fate->real || fate->flags;
}

MsChangeCounts ms_change_counts_sum(const MsEdit *edits, uint32_t n_edits,
                                    const MsFunction *after) {
  MsChangeCounts counts = {0};
  if (n_edits == 0)
    return counts;
  g_autofree Fate *instrs = g_new0(Fate, after->n_instr_ids + 1);
  g_autofree Fate *blocks = g_new0(Fate, after->n_block_ids + 1);
  for (const MsEdit *edit = edits; edit < edits + n_edits; edit++) {
    if (edit->of_block) {
      const MsBlockEdit *change = &edit->block;
      note_edit(&blocks[(change->old ? change->old : change->new)->id], change->old, change->new,
                change->old && change->new && change->from != change->to, edit->weight);
    } else {
      const MsInstrEdit *change = &edit->instr;
      note_edit(&instrs[(change->old ? change->old : change->new)->id], change->old, change->new,
                ms_instr_edit_moves(change), edit->weight);
    }
  }
  for (uint32_t id = 0; id < after->n_instr_ids; id++)
    count_instr(&counts, &instrs[id]);
  for (uint32_t id = 0; id < after->n_block_ids; id++)
    counts.blocks += block_changed(&blocks[id]);
  return counts;
}
