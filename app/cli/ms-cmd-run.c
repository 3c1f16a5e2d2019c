#include "ms-cli-report.h"

#include "mir/ms-printer.h"

#include <glib/gi18n-lib.h>
#include <stdio.h>

static void warn_of(const MsStage *stage) {
  if (stage->refusal)
    fprintf(stderr, "%s: %s: %s\n", stage->before->name, stage->pass, stage->refusal);
  for (uint32_t i = 0; i < stage->n_findings; i++)
    fprintf(stderr, "%s: %s: %s\n", stage->before->name, stage->pass, stage->findings[i].message);
}

static MsExitStatus run_function(MsFunction *function, void *data) {
  const MsCliReport *report = data;
  g_autoptr(GPtrArray) stages = ms_cli_run_passes(report->cli, function, MS_RECORD_EDITS_ONLY);
  for (uint32_t i = 0; i < stages->len; i++) {
    const MsStage *stage = stages->pdata[i];
    warn_of(stage);
    function = stage->after;
  }
  ms_print_function(report->text, function);
  return MS_EXIT_FINE;
}

static MsExitStatus write_as_json(const MsCli *cli, const GString *mir) {
  g_autoptr(JsonBuilder) json = json_builder_begin_object(json_builder_new());
  ms_json_string(json, "mir", mir->str);
  return ms_cli_write_json(cli, json_builder_end_object(json));
}

static MsExitStatus run(const MsCommand *command, char ***argv) {
  g_auto(MsCli) cli;
  if (!ms_cli_parse(&cli, command, NULL, argv))
    return MS_EXIT_ERROR;
  g_autoptr(MsModule) module = ms_cli_open(&cli, cli.files[0]);
  if (!module)
    return MS_EXIT_ERROR;
  g_autoptr(GString) mir = g_string_new(NULL);
  ms_module_print_prologue(module, mir);
  /* A module that lacks a function would pass for the whole, so nothing is written. */
  if (ms_cli_each_function(&cli, module, run_function, &(MsCliReport){&cli, mir}) != MS_EXIT_FINE)
    return MS_EXIT_ERROR;
  return cli.json ? write_as_json(&cli, mir) : ms_cli_write(&cli, mir);
}

const MsCommand ms_command_run = {
    .name = "run",
    .usage = N_("FILE [--pass PASS]… [-o OUT]"),
    .summary = N_("Run built-in passes and print the MIR"),
    .takes = MS_CLI_PASSES | MS_CLI_OUTPUT,
    .min_files = 1,
    .max_files = 1,
    .run = run,
};
