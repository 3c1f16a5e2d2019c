/* Works out which machine a text of assembly is for. */
#pragma once

#include "assembly/ms-asm-dialect.h"
#include "target/ms-target.h"

/* What `options` (which may be NULL) states wins over the directives, and those over the mnemonics
 * and registers. Only the start of the text is looked at. The caller gets a reference. */
MsTarget *ms_asm_guess_target(MsSlice text, const MsTargetSpec *options);
/* The text shows which of x86's syntaxes it is in. */
MsAsmDialect ms_asm_guess_dialect(MsSlice text, const MsTarget *target);
