/* Runs an experiment on input after input, until it shows a difference or has covered the change.
 * Private to this folder. */
#pragma once

#include "check/compare/ms-changes.h"
#include "check/compare/ms-mismatch.h"

typedef struct {
  MsCoverage coverage;
  bool differs; /* If so, there is a new finding. */
  MsDifference difference;
  /* Why finding no difference means too little, or NULL. It lives as long as the findings. */
  const char *doubt, *doubt_rule;
} MsTrials;

/* Stops early, with a result that means nothing, if it is cancelled. */
MsTrials ms_trials_run(MsExperiment *experiment, const MsChanges *changes, MsFindings *findings,
                       GCancellable *cancellable);
