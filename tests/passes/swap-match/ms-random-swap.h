/* Seeded random functions for v-swap-match. Link with random_swap_dep. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

typedef enum {
  MS_RANDOM_SWAP_VIRTUAL = 1 << 0, /* Virtual registers and their parts, instead of physical. */
  MS_RANDOM_SWAP_16_BIT = 1 << 1,  /* Also halves of physical registers, for real-true16. */
  /* Also implicit definitions on the moves and undef operands, whose values mean nothing. */
  MS_RANDOM_SWAP_LIVENESS = 1 << 2,
} MsRandomSwapFlags;

/* Appends a YAML document with exchanges through a temporary, and what may get in their way. It
 * passes the verifier, holds nothing else that llc's shrink pass changes, and ends in an S_ENDPGM
 * that uses the exchanged registers. */
void ms_random_swap_function(GString *out, const char *name, uint32_t seed, uint32_t wave_size,
                             MsRandomSwapFlags flags);
