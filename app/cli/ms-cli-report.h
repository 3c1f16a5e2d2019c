/* The frame of a command that has something to say of each function in one file. */
#pragma once

#include "ms-cli-input.h"

/* What a function's part is added to: an open JSON array with --json, and the text without. */
typedef struct {
  const MsCli *cli;
  GString *text;
  JsonBuilder *json;
  const void *options; /* The command's own. */
} MsCliReport;

/* Opens the first file, calls `visit` with an MsCliReport for each function, and writes the report.
 * Functions that can be read are reported even if others cannot. */
MsExitStatus ms_cli_report_functions(const MsCli *cli, MsDetail detail, MsCliVisit visit,
                                     const void *options);
