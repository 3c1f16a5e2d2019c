/* Checks a rewrite that is given as two texts. */
#pragma once

#include "check/ms-check.h"

/* `text` is the blocks of both functions at once. A line that starts with `-` is only in the first,
 * and one that starts with `+` only in the second. A first line `bb.0:` may be left out.
 * After that mark, `!` starts a line of the YAML document, and `&` the function's IR signature. */
MsVerdict *ms_check_patch(const char *cpu, const char *pass, const char *text);

typedef struct {
  const char *name;
  const char *rule; /* The verdict's. */
  const char *text;
  const char *summary; /* A part of the verdict's, or NULL. */
  const char *cpu;     /* NULL for gfx900. */
  const char *pass;    /* May be NULL. */
} MsPatchCase;

/* Adds a test for each case, under `group`. */
void ms_add_patch_cases(const char *group, const MsPatchCase *cases, size_t count);
