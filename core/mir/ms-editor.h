/* A function being changed: walk it, apply and revert edits in constant time, take snapshots.
 *
 * A pass reads through the editor and changes it only through its MsRecorder. One thread at a time.
 */
#pragma once

#include "mir/ms-edit.h"

typedef struct MsEditor MsEditor;

typedef struct {
  const MsInstr *instr;
  uint32_t operand;
} MsOperandRef;

/* Snapshots and new registers go into `arena`, which is made to keep `function` alive. */
MsEditor *ms_editor_new(MsFunction *function, MsArena *arena);
void ms_editor_free(MsEditor *editor);

/* The arena must keep alive what the edit points at. An edit may bring identities and register
 * indices past the function's bounds, which grow to hold them. */
void ms_editor_apply(MsEditor *editor, const MsEdit *edit);
void ms_editor_revert(MsEditor *editor, const MsEdit *edit);
/* The arena must keep these alive too. */
void ms_editor_set_objects(MsEditor *editor, MsObjects objects);
/* The function as it is now. The caller gets a reference. */
MsFunction *ms_editor_snapshot(MsEditor *editor);

/* An instruction's latest form, or NULL once it is removed. */
const MsInstr *ms_editor_instr(const MsEditor *editor, MsInstrId id);
MsPosition ms_editor_position(const MsEditor *editor, MsInstrId id);
/* These give NULL past either end of the block. Any form of a present instruction will do. */
const MsInstr *ms_editor_first(const MsEditor *editor, MsBlockId block);
const MsInstr *ms_editor_last(const MsEditor *editor, MsBlockId block);
const MsInstr *ms_editor_next(const MsEditor *editor, const MsInstr *instr);
const MsInstr *ms_editor_prev(const MsEditor *editor, const MsInstr *instr);

/* A block's latest head, whose `instrs` may be stale; NULL if it is not in the function. */
const MsBlock *ms_editor_block(const MsEditor *editor, MsBlockId id);
MsBlockId ms_editor_next_block(const MsEditor *editor, MsBlockId id);

/* The next identity that no instruction has had. */
MsInstrId ms_editor_n_instr_ids(const MsEditor *editor);
uint32_t ms_editor_n_regs(const MsEditor *editor);

/* For a register with an index. Valid until the next change. */
const MsRegInfo *ms_editor_reg(const MsEditor *editor, MsReg reg);
/* A virtual register with the next free number. `klass` is not copied. */
MsReg ms_editor_new_reg(MsEditor *editor, const char *klass);
/* Changes the table alone; ms_recorder_set_class() also rewrites the operands. */
void ms_editor_set_class(MsEditor *editor, MsReg reg, const char *klass);
/* An operand for any register, with its class if it defines a virtual one. */
MsOperand ms_editor_operand(const MsEditor *editor, MsReg reg, MsOperandFlags flags);

/* The operands that define, or use, a register with an index, debug uses included: first in layout
 * order, then as they were made. Valid until the next change. */
const MsOperandRef *ms_editor_defs(MsEditor *editor, MsReg reg, uint32_t *count);
const MsOperandRef *ms_editor_uses(MsEditor *editor, MsReg reg, uint32_t *count);
/* NULL if no instruction defines it, or several do. */
const MsInstr *ms_editor_unique_def(MsEditor *editor, MsReg reg);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MsEditor, ms_editor_free)
