/* Runs an experiment on one input, and tells whether a difference is the pass's fault. Private to
 * this folder. */
#pragma once

#include "check/compare/ms-experiment.h"

typedef enum {
  MS_TRIAL_AGREES,
  MS_TRIAL_DIFFERS,
  MS_TRIAL_DOUBTFUL,  /* The runs differ, and the emulator cannot tell who is to blame. */
  MS_TRIAL_UNDEFINED, /* They differ, and an undefined value has decided their path. */
  MS_TRIAL_VOID,      /* They differ on an input that the pass need not have allowed for. */
} MsTrialOutcome;

typedef struct {
  MsTrialOutcome outcome;
  MsMismatch mismatch; /* Valid until the experiment's next run. */
  uint64_t n_values;
  const char *rule, *reason; /* For a doubtful or undefined one. */
} MsTrial;

/* The reason is in `arena`. */
MsTrial ms_trial_run(MsExperiment *experiment, MsWaveInput input, MsArena *arena);
/* An instruction that is not modelled and that the pass has made or altered, or NULL. */
const MsInstr *ms_trial_find_changed_unknown(const MsExperiment *experiment);
