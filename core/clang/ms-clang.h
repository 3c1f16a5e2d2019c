/* Has clang make LLVM IR of a program, and works out what llc needs to finish as clang would.
 *
 * Lists of words are NULL-terminated. Every call blocks. */
#pragma once

#include "base/ms-notices.h"
#include "llc/ms-llc-find.h"
#include "target/ms-target.h"
#include "clang/ms-clang-errors.h"

/* Borrows its members. */
typedef struct {
  const MsLlc *clang;
  const char *name; /* Its suffix tells the language. */
  bool is_file;     /* `name` is an ordinary file that holds `text`. */
  GBytes *text;
  MsTargetSpec target;
  const char *const *flags; /* The user's own, which win over all others. */
  const char *database;     /* As for ms_compile_commands_find(); "" is none. */
  MsLlcPatience patience;
  MsNotices *notices; /* Is told what is missing or left out. */
} MsClangJob;

/* Owns its members. */
typedef struct {
  char **command;
  char **llc_options; /* Normalised. */
  GBytes *ir;         /* With a NUL after it. */
  GArray *errors;     /* Of MsCompileError; NULL unless clang has failed. */
  char **headers;     /* Those that it read but for the system's, as absolute paths; or NULL. */
} MsClangResult;

/* Fills `command` and `llc_options`, for which clang is asked what it would do. */
bool ms_clang_plan(const MsClangJob *job, MsClangResult *result, GCancellable *cancellable,
                   GError **error);
/* The same, and then compiles. A fault in the program is an MS_ERROR_SYNTAX with its place. Clear
 * the result also after a failure. */
bool ms_clang_compile(const MsClangJob *job, MsClangResult *result, GCancellable *cancellable,
                      GError **error);
void ms_clang_result_clear(MsClangResult *result);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(MsClangResult, ms_clang_result_clear)
