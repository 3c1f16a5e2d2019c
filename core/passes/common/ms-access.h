/* What an AMDGPU instruction reads and writes, and how to walk a block bundle by bundle. */
#pragma once

#include "mir/ms-editor.h"

/* Whether they share a part. A virtual register overlaps itself alone. */
bool ms_regs_overlap(MsReg a, MsReg b);
/* The same for two register operands, minding the subregisters of a virtual register. */
bool ms_operands_overlap(const MsOperand *a, const MsOperand *b);
/* Whether they name the same register and the same subregister. */
bool ms_operands_same_place(const MsOperand *a, const MsOperand *b);

/* The first operand, explicit or implicit, that uses, or defines, a part of `place`; or NULL.
 * An undef use counts, as it does in LLVM's readsRegister; a register mask does not. */
const MsOperand *ms_instr_find_use(const MsInstr *instr, const MsOperand *place);
const MsOperand *ms_instr_find_def(const MsInstr *instr, const MsOperand *place);
/* The first register mask that may clobber `reg`, or NULL. The table does not list the members of
 * a named mask, so one is taken to clobber all but the callee-saved VGPRs; for those, $exec, $scc,
 * $vcc and $mode and the masks of calling conventions, that is exact. */
const MsOperand *ms_instr_find_clobber(const MsInstr *instr, MsReg reg);

/* LLVM's readsRegister and definesRegister: with overlap, and without register masks. */
bool ms_instr_reads(const MsInstr *instr, MsReg reg);
bool ms_instr_defines(const MsInstr *instr, MsReg reg);
/* The last in the use list of a virtual register that is not a debug instruction, or NULL. */
const MsInstr *ms_last_reader(MsEditor *editor, MsReg reg);

/* LLVM's MachineBasicBlock::iterator: these step over the members of a bundle and give its head,
 * or NULL past either end of the block. */
const MsInstr *ms_bundle_next(const MsEditor *editor, const MsInstr *instr);
const MsInstr *ms_bundle_prev(const MsEditor *editor, const MsInstr *instr);
const MsInstr *ms_bundle_last(const MsEditor *editor, MsBlockId block);
/* `instr` itself unless it is a member of a bundle. NULL gives NULL. */
const MsInstr *ms_bundle_head(const MsEditor *editor, const MsInstr *instr);
/* Whether `instr` is the head or a member of a bundle. */
bool ms_instr_in_bundle(const MsEditor *editor, const MsInstr *instr);
/* Whether any instruction of the bundle that starts at `head` has one of `flags`. */
bool ms_bundle_is(const MsEditor *editor, const MsInstr *head, MsOpcodeFlags flags);

/* The place just ahead of `instr`. */
static inline MsPosition ms_position_before(const MsEditor *editor, const MsInstr *instr) {
  return (MsPosition){ms_editor_position(editor, instr->id).block, instr->id};
}
