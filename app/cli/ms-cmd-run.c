#include "ms-cli-report.h"

#include "base/ms-file.h"
#include "mir/ms-printer.h"

#include <glib/gi18n-lib.h>
#include <stdio.h>

static void warn_of(const MsStage *stage) {
  if (stage->refusal)
    fprintf(stderr, "%s: %s: %s\n", stage->before->name, stage->pass, stage->refusal);
  for (uint32_t i = 0; i < stage->n_findings; i++)
    fprintf(stderr, "%s: %s: %s\n", stage->before->name, stage->pass, stage->findings[i].message);
}

static void run_function(const MsTimeline *timeline, void *data, GError **error) {
  for (size_t i = timeline->n_source_entries; i < timeline->n_entries; i++)
    warn_of(timeline->entries[i].stage);
  g_autoptr(MsFunction) result = ms_timeline_read(timeline, timeline->last, error);
  if (result)
    ms_print_function(((MsCliReport *)data)->text, result);
}

static MsExitStatus write_as_json(const MsCli *cli, const GString *mir) {
  g_autoptr(JsonBuilder) json = json_builder_begin_object(json_builder_new());
  ms_json_string(json, "mir", mir->str);
  return ms_cli_write_json(cli, json_builder_end_object(json));
}

static size_t count_comment_signs(const char *text) {
  size_t count = 0;
  for (; *text; text++)
    count += *text == ';' || *text == '#' || (text[0] == '/' && text[1] == '*');
  return count;
}

/* The printer leaves out the comments in and between bodies, which in a test are its CHECK lines.
 */
static MsExitStatus write_in_place(const MsCli *cli, MsSource *source, const GString *mir) {
  g_autoptr(GError) error = NULL;
  g_autoptr(GBytes) old = ms_file_read(cli->output, &error);
  if (old && (cli->json || !ms_source_is_verbatim(source) ||
              (cli->function && ms_source_n_functions(source) > 1)))
    ms_file_refuse_to_replace(cli->output, &error);
  if (error)
    return ms_cli_report(error);
  g_autofree char *name = g_filename_display_name(cli->output);
  if (count_comment_signs(mir->str) < count_comment_signs(g_bytes_get_data(old, NULL)))
    return ms_cli_fail(_("%s has comments that writing there would lose; choose another name"),
                       name);
  return ms_cli_write(cli, mir);
}

static MsExitStatus run(const MsSubcommand *command, char ***argv) {
  g_auto(MsCli) cli;
  if (!ms_cli_parse(&cli, command, NULL, argv))
    return MS_EXIT_ERROR;
  g_autoptr(MsSource) source = ms_cli_open_source(&cli, cli.files[0]);
  if (!source)
    return MS_EXIT_ERROR;
  const MsModule *module = ms_source_module(source);
  if (!module)
    return ms_cli_fail(_("“run” takes a .mir file; “mirscope-cli pipeline --save-before PASS” "
                         "makes one from LLVM IR"));
  g_autoptr(GString) mir = g_string_new(NULL);
  ms_module_print_prologue(module, mir);
  /* A module that lacks a function would pass for the whole, so nothing is written. */
  if (ms_cli_each_function(&cli, source, MS_DETAIL_EDITS, run_function,
                           &(MsCliReport){&cli, mir}) != MS_EXIT_FINE)
    return MS_EXIT_ERROR;
  if (ms_file_would_replace(cli.output, cli.files[0]))
    return write_in_place(&cli, source, mir);
  return cli.json ? write_as_json(&cli, mir) : ms_cli_write(&cli, mir);
}

const MsSubcommand ms_command_run = {
    .name = "run",
    .usage = N_("FILE [--pass PASS]… [-o OUT]"),
    .summary = N_("Run built-in passes and print the MIR"),
    .takes = MS_CLI_PASSES | MS_CLI_OUTPUT | MS_CLI_IN_PLACE,
    .min_files = 1,
    .max_files = 1,
    .run = run,
};
