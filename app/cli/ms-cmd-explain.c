#include "ms-cli-report.h"

#include "diff/summary/ms-summary.h"

#include <glib/gi18n-lib.h>

typedef enum {
  SAY_SUMMARY,
  SAY_INSTANCES,
  SAY_STEPS,
} Depth;

static void describe_steps(GString *text, const MsStage *stage) {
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
}

static void describe_summary(GString *text, MsSummary *summary, bool with_instances) {
  for (const MsSummaryLine *line = summary->lines; line < summary->lines + summary->n_lines;
       line++) {
    g_string_append_printf(text, "  %s\n", line->title);
    for (uint32_t i = 0; with_instances && i < line->n_instances; i++) {
      g_autofree char *words = ms_summary_describe(summary, &line->instances[i]);
      g_string_append_printf(text, "  %4u. %s\n", line->instances[i].step + 1, words);
    }
  }
}

static void add_json_summary(JsonBuilder *json, MsSummary *summary) {
  ms_json_begin_array(json, "summary");
  for (uint32_t i = 0; summary && i < summary->n_lines; i++) {
    const MsSummaryLine *line = &summary->lines[i];
    json_builder_begin_object(json);
    ms_json_string(json, "rule", line->rule);
    ms_json_string(json, "title", line->title);
    ms_json_begin_array(json, "instances");
    for (uint32_t k = 0; k < line->n_instances; k++) {
      g_autofree char *words = ms_summary_describe(summary, &line->instances[k]);
      json_builder_begin_object(json);
      ms_json_int(json, "step", line->instances[k].step + 1);
      ms_json_string(json, "text", words);
      json_builder_end_object(json);
    }
    json_builder_end_object(json_builder_end_array(json));
  }
  json_builder_end_array(json);
}

static void describe_stage(GString *text, const MsStage *stage, MsSummary *summary, Depth depth) {
  bool is_default = !stage->revision || g_str_equal(stage->revision, MS_DEFAULT_REVISION);
  g_string_append_printf(text, "%s%s: %s%s%s\n", text->len ? "\n" : "", stage->before->name,
                         stage->pass, is_default ? "" : "@", is_default ? "" : stage->revision);
  if (stage->refusal)
    g_string_append_printf(text, "  %s\n", stage->refusal);
  else if (stage->n_steps == 0 && !stage->revision)
    g_string_append_printf(text, "  %s\n", _("The timeline shows no change by this pass."));
  else if (stage->n_steps == 0)
    g_string_append_printf(text, "  %s\n", _("The function has nothing for this pass to look at."));

  if (summary && depth != SAY_STEPS)
    describe_summary(text, summary, depth == SAY_INSTANCES);
  else
    describe_steps(text, stage);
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
    g_autoptr(MsSummary) summary = ms_summary_new(stage);
    if (!report->json) {
      describe_stage(report->text, stage, summary, *(const Depth *)report->options);
      continue;
    }
    json_builder_begin_object(report->json);
    ms_json_string(report->json, "function", stage->after->name);
    ms_json_stage(report->json, stage, true);
    add_json_summary(report->json, summary);
    json_builder_end_object(report->json);
  }
}

static MsExitStatus run(const MsSubcommand *command, char ***argv) {
  g_auto(MsCli) cli;
  gboolean instances = false;
  gboolean steps = false;
  const GOptionEntry options[] = {{"instances", 0, 0, G_OPTION_ARG_NONE, &instances,
                                   N_("For a pass of llc, open each line of the summary")},
                                  {"steps", 0, 0, G_OPTION_ARG_NONE, &steps,
                                   N_("For a pass of llc, list the steps in place of the summary")},
                                  G_OPTION_ENTRY_NULL};
  if (!ms_cli_parse(&cli, command, options, argv))
    return MS_EXIT_ERROR;
  if (cli.passes->len == 0 && !cli.stage)
    return ms_cli_fail(_("name a pass with --pass; “mirscope-cli passes” lists them"));
  cli.shows_change = true;
  Depth depth = steps ? SAY_STEPS : instances ? SAY_INSTANCES : SAY_SUMMARY;
  return ms_cli_report_functions(&cli, MS_DETAIL_FINDINGS, explain_function, &depth);
}

const MsSubcommand ms_command_explain = {
    .name = "explain",
    .usage = N_("FILE (--pass PASS… | --stage PASS) [-- LLC-ARGS]"),
    .summary = N_("Say what a pass does"),
    .takes = MS_CLI_PASSES | MS_CLI_STAGE | MS_CLI_LLC_ARGS,
    .min_files = 1,
    .max_files = 1,
    .run = run,
};
