/* Finds the file that debug information names, which may have moved since it was compiled. */
#pragma once

#include "source/ms-source.h"
#include "source/text/ms-source-text.h"

/* Owns nothing. */
typedef struct {
  MsDebugFile file;
  const char *input; /* The path of the module or log that names it, or NULL. */
  /* What the user has pointed out: this very file, or NULL; and other files, beside or above which
   * it may lie, NULL-terminated or NULL. */
  const char *located;
  const char *const *neighbours;
} MsTextSearch;

/* Blocks. A file with the recorded checksum wins, wherever it is found. The error is that of the
 * place where the file should be. */
MsSourceText *ms_source_text_find(const MsTextSearch *search, GError **error);

/* Blocks while it reads the source's module; for bitcode, while llc compiles it. NULL for a source
 * that tells nothing, such as a log. */
MsDebugFiles *ms_source_read_debug_files(MsSource *source, GCancellable *cancellable);
