/* The registers and blocks that one function's text names. Each gets the next index when it is
 * first mentioned, so that tables grow with the function and not with its largest number. */
#pragma once

#include "mir/body/ms-scanner.h"
#include "mir/ms-function.h"

typedef struct {
  MsBlock *block;      /* In the arena. Only its identity, number and label are set here. */
  const char *mention; /* Where it was first named. */
  bool defined;
} MsBlockName;

typedef struct {
  MsArena *arena;
  const MsArch *arch;
  GArray *regs;   /* MsRegInfo */
  GArray *blocks; /* MsBlockName, by identity. */
  GHashTable *reg_by_number;
  GHashTable *reg_by_name; /* Keys have their sigil. */
  GHashTable *block_by_number;
  MsSlice recent[16];
} MsNames;

void ms_names_init(MsNames *names, MsArena *arena, const MsArch *arch);
void ms_names_clear(MsNames *names);

MsReg ms_names_numbered_reg(MsNames *names, uint32_t number);
/* Reads the register that starts here with `%` or `$`, and gives its name, which is in the arena.
 */
bool ms_names_scan_reg(MsNames *names, MsScanner *scanner, MsReg *reg, const char **name);
/* Reads a block's number and IR name, from after `bb.`. Valid until the next block is named. */
MsBlockName *ms_names_scan_block(MsNames *names, MsScanner *scanner, MsSlice *ir_name);

/* A copy of a class, type or subregister in the arena; the same few come again and again. */
const char *ms_names_keep(MsNames *names, MsSlice text);

static inline MsRegInfo *ms_names_reg(const MsNames *names, MsReg reg) {
  return &g_array_index(names->regs, MsRegInfo, ms_reg_index(reg));
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(MsNames, ms_names_clear)
