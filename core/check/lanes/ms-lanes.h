/* The lane view: a run of the emulator as a stage without edits, to play or export like any other.
 *
 * Each step is an edge taken or an instruction executed. Its marks give the path and EXEC on each
 * block and edge, and its diagram gives the values in each lane. Any thread may call these. */
#pragma once

#include "check/ms-check.h"

/* The stage's `pass`. */
#define MS_LANES_PASS "lanes"

typedef struct {
  uint32_t seed; /* Each number gives other inputs. 0 gives small ones, with every lane on. */
  MsReg watch;   /* A register to show at every step, or MS_NO_REG. */
} MsLanesOptions;

/* If the function cannot be emulated, the stage has no steps and its `refusal` says why. The
 * caller gets a reference. */
MsStage *ms_lanes_run(MsFunction *function, const MsLanesOptions *options);

/* Two runs on one input, to show side by side. Owns its stages. */
typedef struct {
  MsStage *before;
  MsStage *after;
  uint32_t before_step; /* In each, the step at which they first differ. */
  uint32_t after_step;
  uint32_t lane;
  bool two_compilers; /* The runs are of a base and a head, and not of a pass. */
} MsWitness;

/* NULL if the verdict has no `difference`. With MS_NO_REG, watches the register that differs. */
MsWitness *ms_witness_new(const MsVerdict *verdict, MsReg watch);
void ms_witness_free(MsWitness *witness);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MsWitness, ms_witness_free)
