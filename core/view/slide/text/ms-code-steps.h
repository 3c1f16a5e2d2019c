/* Which lines each step of a code slide is about: "3-5; 8, 10-12". A step may name none. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

typedef struct {
  uint32_t step; /* From 0. */
  uint32_t first;
  uint32_t last;
} MsLineRange;

/* An array of MsLineRange in the order of their steps, for the caller to free; or NULL. `text` may
 * be NULL, and `n_steps` gets one at least. */
GArray *ms_code_steps_read(const char *text, uint32_t *n_steps, GError **error);
