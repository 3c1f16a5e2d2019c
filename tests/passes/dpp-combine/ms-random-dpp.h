/* Seeded random functions for gcn-dpp-combine. Link with random_dpp_dep.
 *
 * Each function is one YAML document that passes the verifier, reads its inputs from live-in
 * registers, and ends in an S_ENDPGM that uses its results. */
#pragma once

#include "target/ms-amdgpu.h"

typedef enum {
  MS_RANDOM_DPP_ANY_OPCODE = 1 << 0, /* Every opcode that has a DPP form, not just common ones. */
  MS_RANDOM_DPP_CRASHES = 1 << 1,    /* Also the shapes on which llc 22 crashes. */
} MsRandomDppFlags;

typedef struct MsRandomDpp MsRandomDpp;

MsRandomDpp *ms_random_dpp_new(const MsTargetSpec *spec, MsRandomDppFlags flags);
void ms_random_dpp_free(MsRandomDpp *random);

/* Appends a few moves, with any controls, old values, uses and obstacles. */
void ms_random_dpp_function(MsRandomDpp *random, GString *out, const char *name, uint32_t seed);

/* How many opcodes the uses are drawn from. */
uint32_t ms_random_dpp_n_opcodes(const MsRandomDpp *random);
/* Appends one move with nothing in its way, and one use with that opcode and random operands. */
void ms_random_dpp_single(MsRandomDpp *random, GString *out, const char *name, uint32_t opcode,
                          uint32_t seed);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MsRandomDpp, ms_random_dpp_free)
