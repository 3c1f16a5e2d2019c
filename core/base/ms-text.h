/* Turns a file's bytes into the one form of text that the readers take. */
#pragma once

#include <glib.h>

/* UTF-8 with no byte-order mark and no NUL, whose lines end in "\n", followed by a NUL as `bytes`
 * must be. Lines and columns stay as an editor shows them. Copies only if there is a "\r". */
GBytes *ms_text_from_bytes(const char *file, GBytes *bytes, GError **error);
