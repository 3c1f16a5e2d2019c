/* Seeded random functions for the passes. Each generator appends one YAML document to `out`. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

typedef enum {
  MS_RANDOM_MODE_WRITES = 1 << 0,    /* Immediate writes of MODE, whole and partial. */
  MS_RANDOM_MODE_OWN = 1 << 1,       /* Writes from a register, and S_ROUND_MODE. */
  MS_RANDOM_MODE_CALLS = 1 << 2,     /* Calls, tail calls and returns. */
  MS_RANDOM_MODE_BUNDLES = 1 << 3,   /* Any of the instructions may be in a bundle. */
  MS_RANDOM_MODE_ANY_GRAPH = 1 << 4, /* Also the graphs on which llc 22 never finishes. */
  MS_RANDOM_MODE_EVERYTHING = (1 << 5) - 1,
} MsRandomModeFlags;

/* Any control flow, with instructions that need rounding modes. For gfx900. */
void ms_random_mode_function(GString *out, const char *name, uint32_t seed,
                             MsRandomModeFlags flags);

/* Nested divergent and uniform branches and loops, as the structurizer leaves them, with vreg_1
 * copies and PHIs whose values are stored. It passes the verifier, and every lane ends. */
void ms_random_i1_function(GString *out, const char *name, uint32_t seed, uint32_t wave_size);

/* The same values on any control flow, irreducible too. Not meant to be executed. */
void ms_random_i1_tangle(GString *out, const char *name, uint32_t seed, uint32_t wave_size);
