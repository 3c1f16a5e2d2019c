/* What a user chooses from before llc is run on a source. */
#pragma once

#include "source/ms-source.h"

/* For each of the file's RUN lines, the options known to be harmless, as NULL-terminated words.
 * Lines that come to the same are listed once. The source owns them. */
const GPtrArray *ms_source_run_options(const MsSource *source);

/* What ms_source_command() would be if the same input were opened with `options`, to free. Blocks,
 * since llc is asked for its passes. */
char *ms_source_preview_command(MsSource *source, const MsSourceOptions *options,
                                GCancellable *cancellable, GError **error);
