#include "ms-cli-report.h"

MsExitStatus ms_cli_report_functions(const MsCli *cli, MsDetail detail, MsCliVisit visit,
                                     const void *options) {
  g_autoptr(MsSource) source = ms_cli_open_source(cli, cli->files[0]);
  if (!source)
    return MS_EXIT_ERROR;
  g_autoptr(GString) text = g_string_new(NULL);
  g_autoptr(JsonBuilder) json = cli->json ? json_builder_new() : NULL;
  if (json)
    json_builder_begin_array(json);
  MsExitStatus visited = ms_cli_each_function(
      cli, source, detail, visit,
      &(MsCliReport){.cli = cli, .text = text, .json = json, .options = options});
  MsExitStatus written =
      json ? ms_cli_write_json(cli, json_builder_end_array(json)) : ms_cli_write(cli, text);
  return MAX(visited, written);
}
