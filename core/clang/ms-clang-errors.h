/* Reads what clang says is wrong with a program. */
#pragma once

#include "base/ms-error.h"
#include "llc/ms-llc-process.h"

/* An error, or a note on the one before it. Owns its members. */
typedef struct {
  char *file;      /* As clang names it: absolute, or from the working folder. */
  uint32_t line;   /* From 1. */
  uint32_t column; /* From 1, in bytes. */
  bool is_note;
  char *message;
} MsCompileError;

/* The MsCompileErrors in what clang printed, to unref. */
GArray *ms_compile_errors_read(const char *messages);
/* Sets `error` to the first of them, at its place, with the rest after it; or else to how clang
 * ended. `text` is that of `file`, the program. Returns false. */
bool ms_compile_errors_fail(const GArray *errors, const MsLlcResult *result, const char *file,
                            GBytes *text, GError **error);
