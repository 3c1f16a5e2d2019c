/* Keeps the source places of LLVM IR in comments, as `; gemm.cl:162:5`, so that a function's text
 * needs no module. A text has a line for each row, label or case, and a NUL after it. */
#pragma once

#include "mir/debug/ms-metadata.h"
#include "mir/ms-function.h"

/* These give `text` with a comment for each `!dbg` that has none and can be resolved, to free; or
 * NULL if there is no such row. */

/* `metadata` must have been printed together with the text, or it has other numbers. */
char *ms_ir_add_places(const char *text, MsMetadata *metadata);
/* For a dump that has no metadata. `after` is `text` in the identities of `before`: a row that
 * was there before tells what its number stands for. */
char *ms_ir_inherit_places(const char *text, const MsFunction *before, const MsFunction *after);

/* Whether the two differ in no more than their comments. */
bool ms_ir_same_code(const char *a, const char *b);
/* A key for the lines of a body in any order, without their comments and the numbers of metadata.
 */
uint64_t ms_ir_fingerprint(const char *text);
