/* What AMDGPU assembly states about each function, gathered but not yet evaluated. */
#pragma once

#include "resources/report/ms-expressions.h"

/* The first are the MsFigures. */
typedef enum {
  MS_STATED_SGPR_SPILLS = MS_N_FIGURES,
  MS_STATED_VGPR_SPILLS,
  MS_STATED_GROUP_SIZE, /* The largest. */
  MS_STATED_WAVE_SIZE,
  MS_STATED_PADDED_VGPRS, /* What is asked of the hardware, which may be more than is used. */
  MS_STATED_PADDED_SGPRS,
  MS_N_STATED,
} MsStated;

/* Expressions by MsStated; NULL where the text has none. */
typedef struct {
  const char *name;
  const char *comments[MS_N_STATED];
  const char *records[MS_N_STATED]; /* The metadata, or else the kernel descriptor. */
  bool has_fixed_group_size;
  GSList *callees; /* The names that its code takes the address of. The list is in the arena. */
} MsStatements;

/* From each function's name to its MsStatements, all owned by `arena`. What `.set` defines goes to
 * `symbols`. */
GHashTable *ms_statements_read(MsArena *arena, MsSlice assembly, MsAsmSymbols *symbols);
