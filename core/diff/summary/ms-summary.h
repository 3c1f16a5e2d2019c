/* What a diff did, in about ten lines: its edits grouped by what they are, across blocks.
 *
 * A summary is immutable, and keeps its stage alive. Making one takes time in proportion to the
 * function. */
#pragma once

#include "diff/ms-wording.h"

/* One place where the thing that a line tells of happens. */
typedef struct {
  uint32_t step;
  MsBlockId block;
  /* NULL for one that is added, or that is removed or expanded; both are for a step that is about
   * no instruction. */
  const MsInstr *old;
  const MsInstr *new;
  const char *text; /* If it is not NULL, what to say of it. */
} MsInstance;

typedef struct {
  const char *rule;  /* Untranslated: "moves-up". */
  const char *title; /* "29 LDS reads move up" */
  uint32_t n_instances;
  const MsInstance *instances; /* One at least, from the top of the function down. */
} MsSummaryLine;

typedef struct {
  MsArena *arena;
  MsWording wording;
  uint32_t n_lines;
  const MsSummaryLine *lines;
} MsSummary;

/* NULL unless the stage has the steps of a diff. Those of a built-in pass tell their own story. */
MsSummary *ms_summary_new(MsStage *stage);
void ms_summary_free(MsSummary *summary);

/* "bb.6: %12 = DS_READ_B32", for the caller to free. One thread at a time. */
char *ms_summary_describe(MsSummary *summary, const MsInstance *instance);

static inline const MsInstr *ms_instance_instr(const MsInstance *instance) {
  return instance->new ? instance->new : instance->old;
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MsSummary, ms_summary_free)
