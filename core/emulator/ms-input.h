/* What decides one run of the emulator. The values that the run reads from outside follow from its
 * seed: see abi/ms-world.h. */
#pragma once

#include "mir/ms-instr.h"

/* Inverts each comparison of two certain values, in any lane, so that what is uniform stays so: see
 * ms-flip.h. One whose key is 0 has an S_TRAP as its site, and keeps branches from leading there.
 */
typedef struct {
  uint64_t key;
  MsInstrId site; /* The one instruction that it holds for, or MS_NO_ID. */
} MsFlip;

/* A value for one of the function's uniform inputs, in place of the seed's. */
typedef struct {
  uint64_t key;
  uint32_t value;
} MsOverride;

typedef struct {
  uint32_t seed;
  /* Whether branches go as the seed says and not as their conditions do, which gets a run out of
   * long loops and into rare blocks. The conditions are still compared. */
  bool steered;
  MsBlockId goal; /* A block to steer towards, or MS_NO_ID. */
  /* Whether the results of unknown instructions count as undefined. They keep their bits, so the
   * run goes the same way, and shows which values depend on one. */
  bool doubts_unknown;
  /* The run is to be compared with another compiler's, so only what the IR fixes may matter. */
  bool two_compilers;
  /* Unless it is 0, the value of half the words that are no pointers; with seed 0, of all. */
  uint32_t favourite;
  /* Unless it is 0, the value of each argument that is an integer. The run gets time to loop so
   * often. */
  uint32_t rounds;
  uint32_t n_overrides, n_flips;
  const MsOverride *overrides; /* Not owned. Of two for one key the later holds. */
  const MsFlip *flips;         /* Not owned. In the order of their keys. */
} MsWaveInput;

/* Whether the run may take a path that no real input does. */
static inline bool ms_input_is_forced(const MsWaveInput *input) {
  return input->steered || input->n_flips > 0;
}

/* Whether every integer that the run is given has one digit. */
static inline bool ms_input_is_small(const MsWaveInput *input) {
  return input->seed < 2 && !input->favourite && !input->rounds && input->n_overrides == 0;
}

static inline uint64_t ms_seed_mix(uint64_t a, uint64_t b) {
  uint64_t x = (a ^ a >> 29) * 0x9e3779b97f4a7c15 + b;
  x = (x ^ x >> 32) * 0xd6e8feb86659fd93;
  return x ^ x >> 32;
}

uint64_t ms_seed_from_text(const char *text);

/* The lanes that are on at the start, of 64. Lane 0 or lane 1 always is. */
uint64_t ms_input_exec(MsWaveInput input);
/* 32 bits for a register, a load or an unknown operation, which `hash` identifies. */
uint32_t ms_input_word(MsWaveInput input, uint64_t hash);

/* Most seeds give moderate numbers. Those from MS_FIRST_EXTREME_SEED on take the other ranges in
 * turn, which reach code that moderate numbers never do. */
typedef enum {
  MS_RANGE_FAR,      /* A later work-group of a large grid with an offset. */
  MS_RANGE_NEGATIVE, /* Some indices are. */
  MS_RANGE_TINY,     /* Floats whose squares are denormal. */
  MS_RANGE_DENORMAL,
  MS_RANGE_HUGE, /* Floats whose squares come near to overflow. */
  MS_RANGE_MODERATE,
} MsInputRange;

enum {
  MS_FIRST_EXTREME_SEED = 1 << 20
};

static inline MsInputRange ms_input_range(MsWaveInput input) {
  return input.seed < MS_FIRST_EXTREME_SEED
             ? MS_RANGE_MODERATE
             : (input.seed - MS_FIRST_EXTREME_SEED) % MS_RANGE_MODERATE;
}
