#include "ms-cli-report.h"

#include <glib/gi18n-lib.h>

static void list_function(const MsTimeline *timeline, void *data, GError **error) {
  g_autoptr(MsFunction) function = ms_timeline_read(timeline, timeline->last, error);
  if (!function)
    return;
  const MsCliReport *report = data;
  uint32_t edges = ms_function_count_edges(function);
  uint32_t instrs = ms_function_count_instrs(function);
  if (!report->json) {
    ms_cli_add_row(report->text, "%s\t%u\t%u\t%u\n", function->name, function->n_blocks, edges,
                   instrs);
    return;
  }
  json_builder_begin_object(report->json);
  ms_json_string(report->json, "name", function->name);
  ms_json_int(report->json, "blocks", function->n_blocks);
  ms_json_int(report->json, "edges", edges);
  ms_json_int(report->json, "instructions", instrs);
  ms_json_string(report->json, "triple", ms_target_spec(function->target)->triple);
  ms_json_string(report->json, "cpu", ms_target_spec(function->target)->cpu);
  json_builder_end_object(report->json);
}

static MsExitStatus run(const MsSubcommand *command, char ***argv) {
  g_auto(MsCli) cli;
  if (!ms_cli_parse(&cli, command, NULL, argv))
    return MS_EXIT_ERROR;
  return ms_cli_report_functions(&cli, MS_DETAIL_EDITS, list_function, NULL);
}

const MsSubcommand ms_command_list = {
    .name = "list",
    .usage = N_("FILE [--stage PASS] [-- LLC-ARGS]"),
    .summary = N_("List each function's name, blocks, edges and instructions"),
    .takes = MS_CLI_STAGE | MS_CLI_LLC_ARGS,
    .min_files = 1,
    .max_files = 1,
    .run = run,
};
