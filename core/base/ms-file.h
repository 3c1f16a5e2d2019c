/* Reading input whole and writing output whole. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* Reads `path`, or standard input for "-". Refuses more than MS_MAX_FILE_BYTES. The bytes are a
 * private copy, so the file may change afterwards, and a NUL follows them. */
GBytes *ms_file_read(const char *path, GError **error);

/* For a reader that looks at the start first. Each appends to `text`: until it is longer than
 * `enough`, or to the end, within the same limit. `path` is for errors. */
bool ms_file_read_past(int fd, const char *path, GString *text, size_t enough, GError **error);
bool ms_file_read_rest(int fd, const char *path, GString *text, GError **error);
/* 0 unless it is an ordinary file. */
size_t ms_file_size(int fd);
bool ms_file_check_size(const char *path, size_t size, size_t limit, GError **error);
/* Sets the error that `errno` has. Returns false. */
bool ms_file_fail(const char *path, GError **error);

/* Replaces `path` with `data`, or fails and leaves the old file as it was. A symbolic link is
 * followed and an existing file keeps its permissions. "-" is standard output. A device, a pipe
 * or an open descriptor, such as /dev/stdout, is written to where it stands. */
bool ms_file_write(const char *path, const void *data, size_t length, GError **error);

/* Whether writing `output` would replace the file that `input` reads, however either is spelt or
 * linked. Either may be NULL. */
bool ms_file_would_replace(const char *output, const char *input);
/* The error for an output of which that holds. Returns false. */
bool ms_file_refuse_to_replace(const char *output, GError **error);
