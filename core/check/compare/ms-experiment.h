/* A stage's two functions, ready to be run on the same inputs. Private to this folder. */
#pragma once

#include "emulator/outcome/ms-outcome.h"
#include "stage/ms-stage.h"

typedef enum {
  MS_SIDE_BEFORE,
  MS_SIDE_AFTER,
  MS_N_SIDES
} MsTrialSide;

typedef struct {
  MsProgram *programs[MS_N_SIDES];
  const char *refusal; /* Why it cannot be run, or NULL. If it is set, what follows is not. */
  MsRun runs[MS_N_SIDES];
  MsLeeway leeway;
  bool two_compilers;
  bool can_steer;
  bool moves_inputs; /* Each function has a live-in register that the other lacks. */
  /* It is a compiler's code, as in a log, and nothing says for which processor. */
  bool lacks_processor;
} MsExperiment;

/* The stage must outlive it. With `two_compilers` it leads from one's result to the other's. */
MsExperiment *ms_experiment_new(const MsStage *stage, bool two_compilers);
void ms_experiment_free(MsExperiment *experiment);

bool ms_experiment_changes_waits(const MsExperiment *experiment);

/* The function after the pass must run to its end first, since the other shares its world. */
void ms_experiment_start(MsExperiment *experiment, MsTrialSide side, MsWaveInput input);
/* Runs both sides. The result is valid until the next run. */
MsMismatch ms_experiment_run(MsExperiment *experiment, MsWaveInput input, uint64_t *n_values);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MsExperiment, ms_experiment_free)
