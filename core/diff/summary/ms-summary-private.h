/* A summary while it is being made, for the files of this folder. */
#pragma once

#include "diff/summary/ms-rewrite.h"
#include "diff/summary/ms-summary.h"

typedef struct {
  const MsStage *stage;
  MsArena *arena;
  GArray *lines; /* Of MsSummaryLine. */
} MsSummaryDraft;

/* Takes over `title`, and copies the MsInstances. */
void ms_summary_add_line(MsSummaryDraft *draft, const char *rule, char *title,
                         const GArray *instances);

typedef struct {
  MsRewrite rewrite;
  MsInstance instance;
} MsOccurrence;

/* An MsOccurrence for each instruction that differs in more than flags, top to bottom. The rows
 * that an expansion makes are not counted apart from it. The caller frees the array. */
GArray *ms_summary_find_rewrites(const MsStage *stage);
/* Adds the lines on the spills and reloads among `rewrites`, and takes those out. */
void ms_summary_tell_spills(MsSummaryDraft *draft, GArray *rewrites);
