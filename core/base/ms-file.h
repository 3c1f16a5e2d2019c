/* Reading input whole and writing output whole. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* Reads `path`, or standard input for "-". Refuses more than MS_MAX_FILE_BYTES. The bytes are a
 * private copy, so the file may change afterwards, and a NUL follows them. */
GBytes *ms_file_read(const char *path, GError **error);

/* Replaces `path` with `data`, or fails and leaves the old file as it was. A symbolic link is
 * followed and an existing file keeps its permissions. "-" is standard output. */
bool ms_file_write(const char *path, const void *data, size_t length, GError **error);
