/* A place in a document by its names, so that it holds in another function or file, and can wait
 * for a pass that has yet to arrive. */
#pragma once

#include <stdint.h>

/* Any of the strings may be NULL. Owns nothing, unless it is a copy. */
typedef struct {
  const char *function;
  /* As in ms-entries.h. A built-in pass that is not listed is added. NULL is the most interesting.
   */
  const char *pass;
  const char *compared; /* A revision of that pass. */
  uint32_t step;        /* Or MS_NO_STEP, which with `compared` is the first difference. */
} MsAddress;

/* A copy in one piece of memory, for g_free(). */
MsAddress *ms_address_copy(const MsAddress *address);
