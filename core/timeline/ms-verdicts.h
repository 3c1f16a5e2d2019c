/* The verdicts on many entries at once, on all cores. */
#pragma once

#include "timeline/ms-timeline.h"

/* What to check of one function. Owns nothing. */
typedef struct {
  const MsTimeline *timeline;
  size_t first, end;              /* Consecutive entries, */
  const MsComparison *comparison; /* or this, as if it were entry `first`, unless it is NULL. */
} MsCheckTask;

/* Gets a verdict or an error, on the caller's thread. `task` is an index. */
typedef void (*MsVerdictFunc)(void *data, size_t task, MsVerdict *verdict, const GError *error);

/* Reports every entry of every task, in order. Blocks. */
void ms_check_tasks(const MsCheckTask *tasks, size_t n_tasks, MsVerdictFunc report, void *data);
