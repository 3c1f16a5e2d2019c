/* Decides llc's options for a file, from what the user states and what its RUN lines offer. */
#pragma once

#include "source/ms-source.h"

/* Where llc starts on a .mir file, unless the user or a RUN line says. */
#define MS_SOURCE_DEFAULT_START "-start-before=finalize-isel"

/* The distinct lists of harmless options in `run_lines`, which are as ms_module_run_lines() gives
 * them. The caller gets the array, which owns them. */
GPtrArray *ms_source_options_offered(const GPtrArray *run_lines);

/* Normalised words, to free. `triple` is the one that the file states, or NULL. */
char **ms_source_options_choose(const MsSourceOptions *options, const GPtrArray *offered,
                                const char *triple, bool is_mir);
