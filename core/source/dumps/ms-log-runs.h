/* Tells apart the runs of llc in one log, so that a function that is compiled again starts a
 * timeline of its own: `f`, then `f#2`. */
#pragma once

#include "llc/ms-log-reader.h"

typedef struct MsLogRuns MsLogRuns;

MsLogRuns *ms_log_runs_new(void);
void ms_log_runs_free(MsLogRuns *runs);

/* Takes each line between dumps, where a command may stand. */
void ms_log_runs_add_line(MsLogRuns *runs, const char *line);
/* Whether `dump` is of another run than those so far. If so, call ms_log_runs_begin(). */
bool ms_log_runs_is_another(const MsLogRuns *runs, const MsDump *dump);
void ms_log_runs_begin(MsLogRuns *runs);
/* Takes each dump, and gives the name of its timeline. Valid until the next call. */
const char *ms_log_runs_add_dump(MsLogRuns *runs, const MsDump *dump);
/* The name of the function's latest timeline, which may be `function` itself. */
const char *ms_log_runs_name(const MsLogRuns *runs, const char *function);
