/* A command's input: a .mir file, IR that llc is run on, or a log; and the stages asked of it. */
#pragma once

#include "ms-cli.h"
#include "source/ms-source.h"

/* Points into `cli`. */
MsSourceOptions ms_cli_source_options(const MsCli *cli);
/* Says on standard error that llc is slow, and how to stop waiting. */
void ms_cli_tell_slow(MsSource *source);
/* Loads the source, and prints its notices on standard error. */
bool ms_cli_load(MsSource *source, GError **error);
/* Opens and loads a file, and checks that it has the chosen function. NULL, reported, if not. If
 * llc fails after it has printed some functions, that is reported and they are given all the same.
 */
MsSource *ms_cli_open_source(const MsCli *cli, const char *path);

/* One MsStage for each --pass, run on the function as --stage left it. Without --stage that is the
 * input of llc's own pass of that kind, or else the end of the timeline.
 *
 * Without --pass, the one stage that --stage names, or else the last that changed anything; under
 * MS_RECORD_EDITS_ONLY it only shows that stage's result. NULL, reported, on failure. */
GPtrArray *ms_cli_stages(const MsCli *cli, MsSource *source, size_t function, MsRecordMode mode);

/* --stage as PASS,N for two functions that are to be compared, which must be taken at the same run
 * of the pass. To free; NULL without --stage. */
char *ms_cli_shared_stage(const MsCli *cli, MsSource *first, size_t of_first, MsSource *second,
                          size_t of_second);

/* `stages` is from ms_cli_stages(), and has at least one. */
typedef MsExitStatus (*MsCliVisit)(const GPtrArray *stages, void *data);
/* Visits the chosen function, or each in turn. Reports and skips a broken one. Returns the worst
 * status, which is an error if the source did not load to its end. */
MsExitStatus ms_cli_each_function(const MsCli *cli, MsSource *source, MsRecordMode mode,
                                  MsCliVisit visit, void *data);

static inline MsFunction *ms_cli_result(const GPtrArray *stages) {
  return ((const MsStage *)stages->pdata[stages->len - 1])->after;
}
