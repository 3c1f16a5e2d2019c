/* The RUN lines of a test that call FileCheck. They are read, and never run. */
#pragma once

#include "mir/file/ms-ir-facts.h"

typedef struct {
  const char *const *prefixes; /* NULL-terminated, sorted. */
  const char *prefix_key;      /* The same in one string. */
  const char *command_key;     /* Equal for two spellings of one command of llc. */
  MsTarget *target;
} MsCheckRun;

typedef struct {
  uint32_t count;
  const MsCheckRun *runs;
} MsCheckRuns;

/* The result is in `arena`. `options` wins over each RUN line, that over the IR's triple, and that
 * over the folder which `path` names. */
MsCheckRuns ms_check_runs_read(MsArena *arena, const char *path, MsSlice text, const MsIrFacts *ir,
                               const MsTargetSpec *options);
/* The target of a test without RUN lines. `arena` keeps it. */
MsTarget *ms_check_target_of_path(MsArena *arena, const char *path, const MsTargetSpec *options);

#define MS_NO_RUN UINT32_MAX

/* For each run of `after`, the run of `before` that it carries on, or MS_NO_RUN; to free. */
uint32_t *ms_check_runs_pair(MsCheckRuns before, MsCheckRuns after);
