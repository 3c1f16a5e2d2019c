/* What the table knows of a back end's assembly: its registers' names, and for each mnemonic with
 * each list of fields, what the instruction reads, writes and does.
 *
 * Everything here is constant and lives as long as the process. A table need not have any names or
 * mnemonics. */
#pragma once

#include "target/assembly/ms-asm-syntax.h"
#include "target/ms-arch.h"

typedef enum {
  MS_ROLE_READ = 'r',
  MS_ROLE_WRITTEN = 'w',
  MS_ROLE_BOTH = 'b',
} MsAsmRole;

/* Whether a form touches other registers than those of its fields and its lists. */
typedef enum {
  MS_REACH_EXACT,
  MS_REACH_PAIRED, /* Only where registers have 32 bits, and one name stands for a pair. */
  MS_REACH_INEXACT,
} MsAsmReach;

typedef struct {
  const MsOpcode *opcode; /* One of those that are printed so, with flags that cover them all. */
  const char *kinds;
  const char *roles; /* Two MsAsmRoles for each field: of its first register, and of the others. */
  MsAsmMarks marks;
  MsAsmReach reach;
  uint32_t n_defs, n_uses;
  const MsPhysReg *defs, *uses;
} MsAsmForm;

/* `name` is in lower case, and need not end in a NUL. */
MsAsmRegister ms_asm_find_register(const MsArch *arch, const char *name, size_t length);
/* The reverse, which goes through all the names. MIR's name if assembly has no other. */
const char *ms_asm_register_name(const MsArch *arch, MsPhysReg reg);

/* A mnemonic's forms, which ms_asm_next_form() takes in turn. */
typedef struct {
  uint32_t next;
} MsAsmForms;

MsAsmForms ms_asm_find_forms(const MsArch *arch, MsAsmSyntax syntax, const char *mnemonic,
                             size_t length);
bool ms_asm_next_form(MsAsmForms *forms, MsAsmForm *form);
