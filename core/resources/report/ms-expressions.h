/* The assembler's expressions in which llc states a figure that depends on other functions:
 * `max(32, callee.num_vgpr)`, `occupancy(…)`.
 *
 * A table of symbols is filled and settled by one thread. After that any thread may evaluate. */
#pragma once

#include "mir/body/ms-scanner.h"
#include "resources/ms-resources.h"

typedef struct MsAsmSymbols MsAsmSymbols;

typedef struct {
  int64_t number; /* Or MS_UNKNOWN_FIGURE. */
  /* The function of the last symbol that decides the number, MS_UNSEEN_CALLEE, or NULL. */
  const char *origin;
} MsAsmValue;

/* The table lives in `arena`, as do the origins that it gives. */
MsAsmSymbols *ms_asm_symbols_new(MsArena *arena);
/* `definition` is what follows `.set`: "f.num_vgpr, max(3, g.num_vgpr)". */
void ms_asm_symbols_define(MsAsmSymbols *symbols, MsSlice definition);
void ms_asm_symbols_settle(MsAsmSymbols *symbols);

/* That of the symbol `function.property`. Its origin is never the function itself. */
MsAsmValue ms_asm_symbols_get(const MsAsmSymbols *symbols, const char *function,
                              const char *property);
/* Words after the expression, as in "8 bytes/workgroup", are passed over. */
int64_t ms_asm_evaluate(const MsAsmSymbols *symbols, const char *text, const MsTarget *target);

/* A symbol as LLVM IR names it, without quotes or the prefix of a local one; in `arena`. */
const char *ms_asm_plain_name(MsArena *arena, MsSlice symbol);
