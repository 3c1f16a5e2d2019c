/* AMDGPU instructions as a pass sees them: operands by name, and new instructions.
 *
 * What is returned points into the instruction or the arena that was given. */
#pragma once

#include "mir/ms-editor.h"
#include "target/ms-amdgpu.h"

/* Whether the opcode is known and spelled `name`. In a hot loop, compare `desc` instead. */
bool ms_instr_has_opcode(const MsInstr *instr, const char *name);

/* NULL if the opcode has no such operand, or the instruction is opaque. */
const MsOperand *ms_named_operand(const MsInstr *instr, MsOpName name);
/* NULL too if the operand is not a register. */
const MsOperand *ms_named_register(const MsInstr *instr, MsOpName name);
/* False, with `value` untouched, unless the operand is there and is an immediate. */
bool ms_named_imm(const MsInstr *instr, MsOpName name, int64_t *value);
int64_t ms_named_imm_or(const MsInstr *instr, MsOpName name, int64_t fallback);

static inline uint32_t ms_operand_index(const MsInstr *instr, const MsOperand *operand) {
  return (uint32_t)(operand - instr->operands);
}

/* NULL for a whole register, and for an index that the table does not know. */
const MsSubreg *ms_operand_subreg(const MsOperand *operand);
/* The index that an operand such as `%subreg.sub0` names, or NULL. */
const MsSubreg *ms_operand_subreg_index(const MsOperand *operand);
/* NULL unless `reg` is virtual and has a register class. */
const MsRegClass *ms_virtual_class(const MsEditor *editor, MsReg reg);
/* Whether the operand is a register, physical or virtual, of that bank and no other. */
bool ms_operand_is_bank(const MsEditor *editor, const MsOperand *operand, MsRegBank bank);
/* The width of the register, or of the part that the operand names. 0 if it is not known. */
uint32_t ms_operand_bits(const MsEditor *editor, const MsOperand *operand);

/* As LLVM's BuildMI: `operands`, then the opcode's implicit definitions, then its implicit uses.
 * Operands that the opcode makes early-clobber are flagged so. Implicit operands among `operands`
 * go last. */
MsInstr *ms_amdgpu_build(MsArena *arena, const MsOpcode *opcode, const MsOperand *operands,
                         uint32_t n_operands);
/* How many operands ms_amdgpu_build() adds. An instruction may carry more after them. */
uint32_t ms_amdgpu_n_implicit(const MsOpcode *opcode);
/* Gives `instr` the debug location of `from`, and nothing else of its trailer. */
void ms_instr_take_location(MsInstr *instr, const MsInstr *from);
