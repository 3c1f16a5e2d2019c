/* Forces a run along a path by inverting comparisons. Unlike steering at branches, this works on
 * masks that are lowered to EXEC, and means the same in two functions whose blocks differ. */
#pragma once

#include "emulator/ms-wave.h"

typedef struct {
  uint64_t lanes; /* Those in which both operands are defined. A scalar comparison has lane 0. */
  uint64_t operands[2][MS_MAX_LANES];
} MsComparands;

bool ms_action_compares(const MsAction *action);
/* What `action` would compare if it ran now. */
void ms_comparands_read(MsComparands *comparison, const MsWave *wave, const MsAction *action);

/* For MsFlip. Their order does not count, since a pass may commute them. */
static inline uint64_t ms_comparands_key(const MsComparands *comparison, uint32_t lane) {
  return ms_seed_mix(comparison->operands[0][lane], 1) +
         ms_seed_mix(comparison->operands[1][lane], 1);
}

/* Runs an action that is not control flow, with the input's flips. Returns the lanes flipped. */
uint64_t ms_wave_execute_flipped(MsWave *wave, const MsAction *action);
