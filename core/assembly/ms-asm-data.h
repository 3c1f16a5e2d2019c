/* What the labels in a file's data sections stand for, in a few words each. It is filled in the
 * order of the text and then sealed, after which any thread may read it. */
#pragma once

#include "assembly/ms-asm-line.h"
#include "base/ms-arena.h"

typedef struct MsAsmData MsAsmData;

typedef struct {
  const char *label; /* Its first. */
  uint32_t number;   /* That its label ends in, or 0. */
  /* ".long 1, 2". What is too long, and the data that it points to, are summed up in a hash. */
  const char *value;
} MsAsmConstant;

/* It lives in `arena`, and borrows the text of its items. */
MsAsmData *ms_asm_data_new(MsArena *arena);
void ms_asm_data_add(MsAsmData *data, const MsAsmItem *item, bool in_data);
void ms_asm_data_seal(MsAsmData *data);

/* The next that `rest` names, which loses all up to there; or NULL. */
const MsAsmConstant *ms_asm_data_take_named(const MsAsmData *data, MsSlice *rest);
