/* What was skipped or left of an input that opens all the same. Any thread may add or read. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

typedef struct MsNotices MsNotices;

/* `file` names the input, and is copied. */
MsNotices *ms_notices_new(const char *file);
void ms_notices_free(MsNotices *notices);

/* About the lines from `first` to `last`, counted from 1; 0 and 0 are no place in particular. Past
 * the first hundred, notices are only counted. */
void ms_notices_add(MsNotices *notices, uint64_t first, uint64_t last, const char *format, ...)
    G_GNUC_PRINTF(4, 5);
size_t ms_notices_count(MsNotices *notices);
/* A line for each, as "file:12-40: warning: message", to free. Empty if there are none. */
char *ms_notices_format(MsNotices *notices);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MsNotices, ms_notices_free)
