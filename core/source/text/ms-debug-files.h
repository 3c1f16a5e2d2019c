/* What a module says of the files that it was compiled from. A row's place has only a file's name,
 * which is often relative; the directory and the checksum stand elsewhere in the module.
 *
 * The table is immutable, and owns its strings. */
#pragma once

#include "mir/body/ms-scanner.h"

typedef struct {
  const char *name;
  const char *directory; /* What a relative name starts from, or NULL. */
  const char *checksum;  /* In hexadecimal, or NULL. */
  GChecksumType checksum_type;
} MsDebugFile;

typedef struct MsDebugFiles MsDebugFiles;

/* From the `!DIFile` nodes of LLVM IR and the `.file` directives of assembly, wherever they stand
 * in `text`. A NUL must follow it. */
MsDebugFiles *ms_debug_files_new(MsSlice text);
void ms_debug_files_free(MsDebugFiles *files);

/* All that is known of the file that a place names, which may be just that name. Modules that were
 * linked together can have one name in several directories; `function`, which may be NULL, then
 * chooses that of its own compile unit. `files` may be NULL. */
MsDebugFile ms_debug_files_find(const MsDebugFiles *files, const char *name, const char *function);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MsDebugFiles, ms_debug_files_free)
