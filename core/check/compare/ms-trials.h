/* Runs an experiment on input after input, until it shows a difference or has covered the change.
 * Private to core/check. */
#pragma once

#include "check/compare/ms-changes.h"
#include "check/compare/ms-mismatch.h"

/* How much to spend, in actions. */
typedef struct {
  uint64_t sampling; /* On inputs that cover nothing new. */
  uint64_t searching;
  uint64_t edges;     /* On those out of changed blocks, which the verdict does not depend on. */
  uint64_t deepening; /* On further ways to the changed blocks, and to those that follow them. */
} MsEffort;

typedef struct {
  MsExperiment *experiment;
  const MsChanges *changes;
  MsInputPool *pool;
  MsEffort effort;
  MsFindings *findings;
  GCancellable *cancellable;
} MsTrialPlan;

/* Its strings and arrays live as long as the findings. */
typedef struct {
  MsCoverage coverage;
  bool differs; /* If so, there is a new finding. */
  MsDifference difference;
  const char *doubt, *doubt_rule; /* Why finding no difference means too little, or NULL. */
} MsTrials;

/* Stops early, with a result that means nothing, if it is cancelled. */
MsTrials ms_trials_run(const MsTrialPlan *plan);
