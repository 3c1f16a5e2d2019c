/* Takes pasted text apart into lines, and tells which of them are machine code. */
#pragma once

#include "base/ms-arena.h"

#include <stdbool.h>
#include <stdint.h>

typedef enum {
  MS_PASTE_BLANK,  /* Or a comment, or "...". */
  MS_PASTE_BORDER, /* A Markdown fence, "---", a hunk's header. */
  MS_PASTE_OTHER,  /* Prose, or anything else. */
  MS_PASTE_CHECK,  /* A FileCheck line that is no whole line of a body. */
  MS_PASTE_NAME,   /* `name: f`, with the name as its `code`. */
  /* These are the lines of a body. */
  MS_PASTE_LABEL,
  MS_PASTE_LIST, /* Successors, live-ins, or the end of a bundle. */
  MS_PASTE_INSTR,
} MsPasteLineKind;

typedef struct {
  MsPasteLineKind kind;
  uint32_t part;      /* Goes up at each fence, and where the depth of quoting changes. */
  char mark;          /* '-' or '+' in a diff; otherwise 0. */
  bool is_of_dump;    /* It has what only llc's dumps have. */
  const char *text;   /* Without the marks of quoting. Empty for a fence. */
  const char *prefix; /* FileCheck's; otherwise "". */
  const char *code;   /* Without those, a slot index or a remark, and with FileCheck's variables as
                         registers. */
} MsPasteLine;

/* An MsPasteLine for each line of `text`, with its strings in `arena`. */
GArray *ms_paste_lines(MsArena *arena, const char *text, size_t length);
