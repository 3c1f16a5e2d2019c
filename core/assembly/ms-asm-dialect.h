/* A back end with one of its syntaxes, and how a statement finds its form there. A dialect is a
 * value that owns nothing. */
#pragma once

#include "mir/body/ms-scanner.h"
#include "target/assembly/ms-asm-forms.h"

/* The back ends whose roles are in the table. */
typedef enum {
  MS_ISA_OTHER,
  MS_ISA_AMDGPU,
  MS_ISA_X86,
  MS_ISA_AARCH64,
  MS_ISA_RISCV,
} MsIsa;

typedef struct {
  const MsArch *arch;
  MsIsa isa;
  MsAsmSyntax syntax;
  bool is_wide; /* Its general registers are known to have 64 bits. */
} MsAsmDialect;

/* `triple` may be NULL. Only x86 heeds `is_intel`. */
MsAsmDialect ms_asm_dialect(const char *triple, bool is_intel);

/* In any case of letters. 0 if there is no such register. */
MsPhysReg ms_asm_dialect_register(const MsAsmDialect *dialect, const char *name, size_t length);
void ms_asm_dialect_split(const MsAsmDialect *dialect, MsSlice text, MsAsmStatement *statement);
/* The form that suits the statement best, also under a mnemonic that only other assemblers print.
 * It is not exact if it does not quite suit. A word that the form shows to be a symbol, as in
 * `call f1`, ceases to be a register. False if the mnemonic is unknown. */
bool ms_asm_dialect_match(const MsAsmDialect *dialect, MsAsmStatement *statement, MsAsmForm *form);
/* Those of the statement's form, or none. */
MsOpcodeFlags ms_asm_dialect_flags(const MsAsmDialect *dialect, MsSlice text);
