/* Where each variable of a function is read and written. It owns its members and borrows the
 * function. A "row" is an instruction's position in the whole function. */
#pragma once

#include "analysis/dataflow/ms-variables.h"

typedef enum {
  MS_ACCESS_ROW,
  MS_ACCESS_PHI,     /* A PHI reads it on leaving `block`. */
  MS_ACCESS_LIVE_IN, /* The block's `liveins:` list has it. */
} MsAccessKind;

/* All that one instruction does to one variable, in lanes. Debug instructions and `undef` uses read
 * nothing. */
typedef struct {
  MsAccessKind kind;
  uint32_t block;     /* A position in the function's blocks. */
  uint32_t row;       /* For MS_ACCESS_ROW. */
  uint32_t phi_block; /* For MS_ACCESS_PHI. */
  uint64_t reads;
  uint64_t writes;
  uint64_t ends; /* The lanes whose old values are gone afterwards. */
} MsAccess;

typedef struct {
  const MsFunction *function;
  MsVariables *variables;
  uint32_t n_rows;
  uint32_t *first_row;    /* By block position, and one past the last. */
  uint32_t *calls_before; /* By row, likewise: how many calls are above it. */
  uint32_t *first_access; /* By variable, likewise. */
  MsAccess *accesses;     /* Variable by variable; those of MS_ACCESS_ROW in layout order. */
} MsDefUse;

MsDefUse *ms_def_use_new(const MsFunction *function);
void ms_def_use_free(MsDefUse *def_use);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MsDefUse, ms_def_use_free)
