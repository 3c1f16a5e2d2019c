/* Applies the hunks of a diff to a text in memory, forwards or backwards. */
#pragma once

#include "patch/ms-unified-diff.h"

/* Owns its text. */
typedef struct {
  GString *text;      /* NULL if a hunk fits nowhere. */
  uint64_t distance;  /* How far the hunks are from where they say, in lines. */
  uint64_t n_matched; /* The lines that they found to the letter. */
} MsApplied;

/* A hunk fits at the nearest place that has all its lines, but for blanks at their ends. */
MsApplied ms_apply(const MsFileDiff *diff, MsSlice text, bool backwards);
void ms_applied_clear(MsApplied *applied);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(MsApplied, ms_applied_clear)
