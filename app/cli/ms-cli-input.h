/* A command's input: a .mir file, IR that llc is run on, or a log; and the stages asked of it. */
#pragma once

#include "ms-cli.h"
#include "timeline/ms-timeline.h"

/* Points into `cli`. */
MsSourceOptions ms_cli_source_options(const MsCli *cli);
/* Says on standard error that llc is slow, and how to stop waiting. */
void ms_cli_tell_slow(MsSource *source);
/* Loads the source, and prints its notices on standard error. */
bool ms_cli_load(MsSource *source, GError **error);
/* Whether the source has the function of --function, if there is one. Reports it if not. */
bool ms_cli_has_chosen(const MsCli *cli, MsSource *source);
/* Opens and loads a file, and checks that it has the chosen function. NULL, reported, if not. If
 * llc fails after it has printed some functions, that is reported and they are given all the same.
 */
MsSource *ms_cli_open_source(const MsCli *cli, const char *path);

/* The function's timeline under --stage and --pass. NULL, reported, on failure. */
MsTimeline *ms_cli_timeline(const MsCli *cli, MsSource *source, size_t function, MsDetail detail);

/* Two functions to compare, each at the same run of --stage. Owns its timelines. */
typedef struct {
  MsTimeline *timelines[2];
  MsComparison comparison;
} MsCliPair;

/* Reports a failure. Clear the pair either way. */
bool ms_cli_pair(MsCliPair *pair, const MsCli *cli, MsSource *first, size_t of_first,
                 MsSource *second, size_t of_second);
void ms_cli_pair_clear(MsCliPair *pair);

/* Whether the function is not in the module at --stage, while others are. */
bool ms_cli_is_absent(const MsCli *cli, MsSource *source, size_t function);

/* An error that it sets is reported. */
typedef void (*MsCliVisit)(const MsTimeline *timeline, void *data, GError **error);
/* Visits the chosen function, or each in turn. Reports and skips a broken one. The status is an
 * error then, or if the source did not load to its end. */
MsExitStatus ms_cli_each_function(const MsCli *cli, MsSource *source, MsDetail detail,
                                  MsCliVisit visit, void *data);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(MsCliPair, ms_cli_pair_clear)
