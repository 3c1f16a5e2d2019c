/* Reads one function of assembly into blocks and rows.
 *
 * A block starts at each `%bb.N:` comment, at each label of llc's blocks (`.LBB0_N` is `bb.N`), at
 * any other label that the code or a jump table names, and in code that llc did not number, after a
 * branch. A comment that llc prints for an instruction (`implicit-def:`, `kill:`, the bounds and
 * the comments of inline assembly) is a row with MS_OPCODE_META.
 *
 * A row's `opcode` is its mnemonic, its `shape` the text with single spaces, and its `trailer` the
 * comment on its line (" # 8-byte Spill"). Every explicit operand is MS_OPERAND_SPELT:
 *
 *   MS_OPERAND_REG     each register, also within an address or a list: `v[4:7]`, `%eax`, `a0`
 *   MS_OPERAND_IMM     an integer, with its value in `imm`: `$8`, `#-1`, `0x24`
 *   MS_OPERAND_BLOCK   a label of this function
 *   MS_OPERAND_SYMBOL  a symbol, a modifier (`glc`, `offset:16`, `lsl`) or any other number
 *   MS_OPERAND_OTHER   a word with a FileCheck pattern or variable in it: `{{[0-9]+}}`
 *
 * Brackets, signs and an arrangement such as `.4s` stay in the shape. A register that is written
 * has MS_OPERAND_DEF. If it is read too, or only a part of it is written, an implicit use of it
 * follows, with MS_OPERAND_TIED and its index in `tied_def`. Then come the opcode's implicit
 * registers. Where LLVM prints several opcodes alike, a register that only some of them write is
 * read and written.
 *
 * A call or a return has the registers that the standard calling convention lets it read and write.
 * That is an upper bound, so a use has MS_OPERAND_UNDEF unless its block gives it a value or the
 * signature needs it. What a call only clobbers has MS_OPERAND_DEAD: if that is read later, the
 * callee has kept it. A register that discards what is written (`xzr`, `null`) is then a symbol.
 *
 * The function's objects are its jump tables and, in a file, the data that its rows name. No
 * operand leads to one by ms_objects_find().
 *
 * `desc` is an opcode that LLVM prints so, whose flags (and AMDGPU formats) are true of the row.
 * Its operands are not the row's: ms_instr_is_opaque() holds. It is NULL for an unknown mnemonic.
 */
#pragma once

#include "assembly/ms-asm-data.h"
#include "mir/body/ms-scanner.h"
#include "mir/ms-function.h"

/* Owns nothing. */
typedef struct {
  const char *name;
  MsSlice text; /* The lines after the function's label, or with it. May be those of FileCheck. */
  MsTarget *target; /* If NULL or of no known back end, the mnemonics choose one. */
  /* The IR's text between `define` and the body, or NULL. It bounds what a return reads. */
  const char *signature;
  /* Directives, other labels and other comments are rows with MS_OPCODE_META too. */
  bool keeps_every_line;
  bool is_printed;       /* By ms_print_body() with no indent, or with places. */
  const MsAsmData *data; /* Of the file that it is from, or NULL. */
  MsObjects objects;     /* Of a text that `is_printed`, which does not show them. */
} MsAsmBody;

/* The text is copied, and a row's `line` counts from 1 within it. Only a limit makes this fail. The
 * caller gets a reference. */
MsFunction *ms_asm_read(const MsAsmBody *body, GError **error);
/* The same with every line kept, and no signature. */
MsFunction *ms_asm_read_body(const char *name, MsSlice body, MsTarget *target, GError **error);

/* Whether the operands are all that the row reads and writes, with the right roles. If not, as for
 * an unknown mnemonic, inline assembly, a pattern in place of a register, a register that is
 * indexed at run time or a RISC-V vector group, the row may read and write any register. */
bool ms_asm_roles_are_known(const MsInstr *instr);
