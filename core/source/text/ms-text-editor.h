/* The command that opens a file at a line in the user's editor. It is a list of words for exec, and
 * no shell ever sees it. The file is only ever an argument. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

/* Owns nothing. */
typedef struct {
  const char *path; /* Absolute, so that it cannot pass for an option. */
  uint32_t line;
  uint32_t column; /* Or 0. */
} MsFilePosition;

/* `preference` if it is set, or else $VISUAL or $EDITOR; or NULL. */
const char *ms_text_editor_choose(const char *preference);
/* Whether it is known how that program takes a line. */
bool ms_text_editor_is_known(const char *program);

/* `editor` is a program with its options, quoted as for a shell. `%f`, `%l` and `%c` in it stand
 * for the file, the line and the column; with no `%f` they are added as that editor takes them. One
 * that needs a terminal gets one. For g_strfreev(). */
char **ms_text_editor_command(const char *editor, MsFilePosition position, GError **error);
