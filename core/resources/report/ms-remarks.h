/* llc's optimisation remarks, from the YAML of -pass-remarks-output.
 *
 * An index only finds each function's documents, which are parsed when they are asked for. It is
 * immutable, so any thread may ask it. */
#pragma once

#include "mir/body/ms-scanner.h"
#include "mir/ms-function.h"

typedef struct MsRemarkIndex MsRemarkIndex;

typedef enum {
  MS_REMARK_ANALYSIS,
  MS_REMARK_PASSED,
  MS_REMARK_MISSED,
} MsRemarkKind;

typedef struct {
  MsRemarkKind kind;
  const char *pass;      /* As the remark names it: "regalloc". */
  const char *name;      /* "LoopSpillReloadCopies" */
  const char *message;   /* In llc's words, on one line. */
  const char *brief;     /* The same without the allocator's costs. */
  const MsDebugLoc *loc; /* Or NULL. */
  uint32_t count;        /* How often llc says the same. */
  bool tells_of_spills;
} MsRemark;

typedef struct {
  uint32_t count;
  const MsRemark *items;
} MsRemarks;

/* The index lives in `arena`, with a copy of the documents that it needs. */
MsRemarkIndex *ms_remark_index_new(MsArena *arena, MsSlice yaml);
/* Those on the function of that name, in `arena`, and those that tell of spills first. Remarks that
 * only repeat the resources are left out, and so is what cannot be read. `index` may be NULL. */
MsRemarks ms_remark_index_get(const MsRemarkIndex *index, const char *name, MsArena *arena);
/* The bytes of stack that the function's prologue takes, or -1. */
int64_t ms_remark_index_stack_size(const MsRemarkIndex *index, const char *name);

/* Whether the remark comes from the pass that llc's options call `pass`. */
bool ms_remark_is_of_pass(const MsRemark *remark, const char *pass);
/* For each remark, the first row at its line and column, or else at its line, or else no row. The
 * caller frees the array. */
MsInstrHome *ms_remarks_find_rows(MsRemarks remarks, const MsFunction *function);
