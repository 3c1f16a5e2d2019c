/* How much of a program has run. A block counts once it was entered and each of its vector
 * instructions had a lane on, since EXEC may change inside it. Private to core/check. */
#pragma once

#include "emulator/ms-run.h"

typedef struct {
  const MsProgram *program;
  uint32_t *visits;   /* By position; only whether it is 0 counts. */
  bool *had_lanes;    /* By instruction. */
  bool *edges;        /* By their index in the graph's `succs`. NULL for a single run, */
  const GArray *path; /* which has this instead. */
} MsReach;

MsReach ms_reach_new(const MsProgram *program);
void ms_reach_clear(MsReach *reach);
/* The latest run alone. It borrows from the run, and is not to be cleared. */
MsReach ms_reach_of_run(const MsRun *run);
/* `more` is of a single run. */
void ms_reach_add(MsReach *reach, const MsReach *more);

/* Whether the action is one that must have a lane on, and has had none. */
bool ms_reach_lacks(const MsReach *reach, const MsAction *action);
bool ms_reach_has_block(const MsReach *reach, uint32_t position);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(MsReach, ms_reach_clear)
