/* One reversible change to a function. It points at instructions and blocks and owns none. */
#pragma once

#include "mir/ms-function.h"

/* How much a replacement or a move matters to a reader. */
typedef enum {
  MS_WEIGHT_REAL,
  MS_WEIGHT_FLAGS,   /* Only flags, ties, live-ins or probabilities differ. */
  MS_WEIGHT_RENAMING /* Only the numbers of registers, blocks or metadata differ: no change. */
} MsEditWeight;

/* A place for an instruction: in `block`, ahead of `next`, or at its end if that is MS_NO_ID. */
typedef struct {
  MsBlockId block;
  MsInstrId next;
} MsPosition;

/* `old` is NULL for an insertion and `new` for a removal. Otherwise they have one identity, and the
 * edit is a replacement if they are different objects, a move if `from` is not `to`, or both. */
typedef struct {
  const MsInstr *old;
  const MsInstr *new;
  MsPosition from;
  MsPosition to;
} MsInstrEdit;

/* The same for a block's head: its name, attributes, successors and live-ins. The `instrs` of `old`
 * and `new` mean nothing here. A block is inserted empty, and emptied before it is removed. */
typedef struct {
  const MsBlock *old;
  const MsBlock *new;
  MsBlockId from; /* The block that follows it in layout, or MS_NO_ID. */
  MsBlockId to;
} MsBlockEdit;

typedef struct {
  bool of_block;
  MsEditWeight weight;
  union {
    MsInstrEdit instr;
    MsBlockEdit block;
  };
} MsEdit;

static inline bool ms_instr_edit_moves(const MsInstrEdit *edit) {
  return edit->old && edit->new &&
         (edit->from.block != edit->to.block || edit->from.next != edit->to.next);
}

/* The identity of the instruction or block that is edited. */
static inline uint32_t ms_edit_subject(const MsEdit *edit) {
  return edit->of_block ? (edit->block.old ? edit->block.old : edit->block.new)->id
                        : (edit->instr.old ? edit->instr.old : edit->instr.new)->id;
}

static inline bool ms_edit_replaces(const MsEdit *edit) {
  return edit->of_block ? edit->block.old && edit->block.new && edit->block.old != edit->block.new
                        : edit->instr.old && edit->instr.new && edit->instr.old != edit->instr.new;
}
