/* Decides llc's options for a file, from what the user states and what its RUN lines offer. */
#pragma once

#include "source/ms-source.h"

/* Where llc starts on a .mir file, unless the user or a RUN line says. */
#define MS_SOURCE_DEFAULT_START "-start-before=finalize-isel"

/* The distinct lists of harmless options in `run_lines`, which are as ms_module_run_lines() gives
 * them. The caller gets the array, which owns them. */
GPtrArray *ms_source_options_offered(const GPtrArray *run_lines);

/* Whether any of them names passes to run, or one to start at. */
bool ms_run_lines_run_passes(const GPtrArray *run_lines);

/* Lists of normalised words. Owns them. */
typedef struct {
  char **words;
  char **tuning; /* Those of them that are switches of a RUN line. */
  char **left;   /* The options of that line that may change the code, and are not among them. */
} MsChosenOptions;

/* `triple` is the one that the file states, or NULL. */
MsChosenOptions ms_source_options_choose(const MsSourceOptions *options, const GPtrArray *run_lines,
                                         const char *triple, bool is_mir);
void ms_chosen_options_clear(MsChosenOptions *chosen);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(MsChosenOptions, ms_chosen_options_clear)
