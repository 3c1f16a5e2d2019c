/* A line on a terminal that says how far a source has loaded, once that has taken a while. */
#pragma once

#include "source/ms-source.h"

typedef struct MsCliProgress MsCliProgress;

/* NULL unless standard error is a terminal. It borrows the source. */
MsCliProgress *ms_cli_progress_start(MsSource *source);
/* Wipes the line. */
void ms_cli_progress_end(MsCliProgress *progress);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MsCliProgress, ms_cli_progress_end)
