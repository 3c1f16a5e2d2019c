#include "ms-cli-report.h"

#include <glib/gi18n-lib.h>

static void describe_stage(GString *text, const MsStage *stage) {
  bool is_default = !stage->revision || g_str_equal(stage->revision, MS_DEFAULT_REVISION);
  g_string_append_printf(text, "%s%s: %s%s%s\n", text->len ? "\n" : "", stage->before->name,
                         stage->pass, is_default ? "" : "@", is_default ? "" : stage->revision);
  if (stage->refusal)
    g_string_append_printf(text, "  %s\n", stage->refusal);
  else if (stage->n_steps == 0 && !stage->revision)
    g_string_append_printf(text, "  %s\n", _("The timeline shows no change by this pass."));
  else if (stage->n_steps == 0)
    g_string_append_printf(text, "  %s\n", _("The function has nothing for this pass to look at."));

  const char *phase = NULL;
  for (uint32_t i = 0; i < stage->n_steps; i++) {
    const MsStep *step = &stage->steps[i];
    if (step->phase && g_strcmp0(step->phase, phase) != 0)
      g_string_append_printf(text, "  %s\n", step->phase);
    phase = step->phase;
    g_string_append_printf(text, "  %4u. %s", i + 1, step->sentence);
    if (step->kind == MS_STEP_DECLINE && step->rule)
      g_string_append_printf(text, " [%s]", step->rule);
    g_string_append_c(text, '\n');
  }
  for (uint32_t i = 0; i < stage->n_findings; i++)
    g_string_append_printf(text, "  ! %s: %s\n", stage->findings[i].title,
                           stage->findings[i].message);
}

static void explain_function(const MsTimeline *timeline, void *data, GError **error) {
  const MsCliReport *report = data;
  for (size_t i = timeline->first; i <= timeline->last; i++) {
    g_autoptr(MsStage) stage = ms_timeline_stage(timeline, i, MS_DETAIL_FINDINGS, error);
    if (!stage)
      return;
    if (!report->json) {
      describe_stage(report->text, stage);
      continue;
    }
    json_builder_begin_object(report->json);
    ms_json_string(report->json, "function", stage->after->name);
    ms_json_stage(report->json, stage, true);
    json_builder_end_object(report->json);
  }
}

static MsExitStatus run(const MsSubcommand *command, char ***argv) {
  g_auto(MsCli) cli;
  if (!ms_cli_parse(&cli, command, NULL, argv))
    return MS_EXIT_ERROR;
  if (cli.passes->len == 0 && !cli.stage)
    return ms_cli_fail(_("name a pass with --pass; “mirscope-cli passes” lists them"));
  return ms_cli_report_functions(&cli, MS_DETAIL_FINDINGS, explain_function);
}

const MsSubcommand ms_command_explain = {
    .name = "explain",
    .usage = N_("FILE (--pass PASS… | --stage PASS) [-- LLC-ARGS]"),
    .summary = N_("Print what a pass does, a sentence for each step"),
    .takes = MS_CLI_PASSES | MS_CLI_STAGE | MS_CLI_LLC_ARGS,
    .min_files = 1,
    .max_files = 1,
    .run = run,
};
