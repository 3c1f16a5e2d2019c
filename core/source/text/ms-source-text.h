/* A file of a program's source, as text that is fit to show. Its path comes from debug information,
 * which can name anything, so this is the only way in which such a file is read.
 *
 * It is immutable and reference-counted. */
#pragma once

#include "source/text/ms-debug-files.h"

/* How the file stands to the one that was compiled. */
typedef enum {
  MS_TEXT_UNCHECKED, /* No checksum was recorded. */
  MS_TEXT_SAME,
  MS_TEXT_DIFFERS,
} MsTextState;

typedef struct {
  char *path; /* Absolute. */
  /* UTF-8 whose only line end is "\n", with the lines that a compiler counts. Very long ones are
   * cut. */
  char *text;
  size_t length;
  MsTextState state;
} MsSourceText;

/* Blocks. Refuses all but a regular file of text within MS_MAX_SOURCE_TEXT_BYTES, and opens no
 * other kind. `recorded` has the checksum. */
MsSourceText *ms_source_text_read(const char *path, const MsDebugFile *recorded, GError **error);
/* The same for the bytes of such a file. */
MsSourceText *ms_source_text_new(const char *path, MsSlice bytes, const MsDebugFile *recorded,
                                 GError **error);
MsSourceText *ms_source_text_ref(MsSourceText *text);
void ms_source_text_unref(MsSourceText *text);

/* Where a line of `old` stands in `new`, a later version. One that was rewritten is told by its
 * neighbours. */
uint32_t ms_source_text_follow_line(const MsSourceText *old, const MsSourceText *new,
                                    uint32_t line);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MsSourceText, ms_source_text_unref)
