/* A stage's net changes as lines of text, in the manner of a unified diff. */
#pragma once

#include "stage/ms-stage.h"

typedef enum {
  MS_LINE_SAME,
  MS_LINE_ADDED,
  MS_LINE_REMOVED,
  MS_LINE_CHANGED,
  MS_LINE_FLAGS,     /* Changed, but only in its flags. */
  MS_LINE_MOVED_OUT, /* Where a moved instruction was. */
  MS_LINE_MOVED_IN,  /* Where a moved instruction or block is, changed or not. */
} MsLineKind;

/* An instruction, or the head of a block if it has neither `old` nor `new`. */
typedef struct {
  MsLineKind kind;
  MsBlockId block;
  const MsInstr *old;
  const MsInstr *new;
  char *reason; /* Why it differs where the two forms read alike, or NULL. */
} MsDiffLine;

/* The MsDiffLines of the whole function. The caller frees the array, which points into the stage.
 */
GArray *ms_text_diff_lines(const MsStage *stage, bool ignore_flags);
/* A line as it was before the stage, or as it is after; NULL if it is not there then. The caller
 * frees it. */
char *ms_diff_line_text(const MsStage *stage, const MsDiffLine *line, bool after);

/* Appends the objects and the lines that differ, with a few around them and the heads of their
 * blocks. Each starts with a sign: a space, `-`, `+`, `<` where a moved line was, or `>` where it
 * is. Unless `blocks` is NULL, only the lines of those that it marks, by identity. */
void ms_text_diff_print(GString *out, const MsStage *stage, bool ignore_flags, const bool *blocks);
/* The same with every line, changed or not. */
void ms_text_diff_print_whole(GString *out, const MsStage *stage, bool ignore_flags,
                              const bool *blocks);

/* Whether anything but numbers differs, and with `ignore_flags` anything but flags. */
bool ms_stage_differs(const MsStage *stage, bool ignore_flags);
