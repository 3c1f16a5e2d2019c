/* A wave on its way through a program, one action at a time. */
#pragma once

#include "emulator/outcome/ms-execution-trace.h"

typedef struct MsRun {
  MsWave wave;
  MsWaits waits;
  MsExecutionTrace trace;
  MsWorld *own_world;
  GArray *entry_registers; /* For ms_convention_check(). */
  /* A run of a program with the same control flow, whose decisions this one copies. Where its own
   * condition is undefined that is one of its choices, and elsewhere a difference is an alarm. */
  const MsExecutionTrace *leader;
  uint32_t max_time;
  /* A run that was cut short and has other control flow, or NULL. This one stops where it has
   * stored as much, so that their memories can be compared. */
  const struct MsRun *pacer;
  uint32_t n_flipped;    /* How often a flip has inverted a comparison, in any lane. */
  uint32_t n_shunned;    /* How often one has kept a branch from a trap; 0 with a leader. */
  uint32_t block, index; /* The next action, unless `block` is MS_NO_ID. */
  uint32_t *visits;      /* By block, in this run. */
  uint32_t *distances;   /* From each block to the input's goal. */
  bool *had_lanes;       /* By instruction: whether it has run with a lane on, in this run. */
} MsRun;

void ms_run_init(MsRun *run, const MsProgram *program);
void ms_run_clear(MsRun *run);
/* In a world of its own. The run is cut short at the end of a block once `max_time` has passed. */
void ms_run_start(MsRun *run, MsWaveInput input, uint32_t max_time);
/* In the world of `first`, which must have ended. If it `follows`, that one is its leader. */
void ms_run_start_beside(MsRun *run, const MsRun *first, bool follows, uint32_t max_time);
/* NULL once the run is over. */
const MsAction *ms_run_peek(const MsRun *run);
void ms_run_step(MsRun *run);
void ms_run_to_end(MsRun *run);

/* Steering. */

/* The S_TRAP at its start, or NULL. */
const MsInstr *ms_block_find_trap(const MsBlock *block);
/* Fills in `distances`. */
void ms_steer_prepare(MsRun *run);
/* The outcome of a decision, of which `natural` is the one that its condition gives. */
uint64_t ms_steer(MsRun *run, const MsAction *action, uint64_t natural);
