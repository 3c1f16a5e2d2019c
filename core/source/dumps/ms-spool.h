/* Texts kept out of memory, in a temporary file that has no name and so cannot be left behind.
 *
 * A spool is reference-counted. Any thread may add, or read what was added. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

typedef struct MsSpool MsSpool;

typedef struct {
  uint64_t offset;
  size_t length;
} MsSpoolSpan;

MsSpool *ms_spool_new(void);
MsSpool *ms_spool_ref(MsSpool *spool);
void ms_spool_unref(MsSpool *spool);

bool ms_spool_add(MsSpool *spool, const char *text, size_t length, MsSpoolSpan *span,
                  GError **error);
/* The text with a NUL after it, to free. */
char *ms_spool_read(const MsSpool *spool, MsSpoolSpan span, GError **error);
