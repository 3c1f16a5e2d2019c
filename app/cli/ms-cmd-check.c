/* `mirscope-cli check`: a verdict on each function's rewrite. */
#include "ms-cli-report.h"

#include "base/ms-file.h"
#include "export/ms-export.h"
#include "view/ms-views.h"

#include <glib/gi18n-lib.h>

typedef struct {
  MsCliReport report;
  MsSource *first, *second; /* The second may be NULL. */
  MsVerdict *first_wrong;
} Job;

static void add_json_coverage(JsonBuilder *json, const MsCoverage *coverage) {
  json_builder_begin_object(json_builder_set_member_name(json, "coverage"));
  ms_json_int(json, "runs", coverage->runs);
  ms_json_int(json, "changed_blocks", coverage->changed_blocks);
  ms_json_int(json, "covered_blocks", coverage->covered_blocks);
  ms_json_int(json, "values", (int64_t)coverage->values);
  json_builder_end_object(json);
}

static void add_json(JsonBuilder *json, const MsVerdict *verdict) {
  json_builder_begin_object(json);
  ms_json_string(json, "function", verdict->stage->before->name);
  ms_json_string(json, "verdict", ms_verdict_word(verdict->kind));
  ms_json_string(json, "rule", verdict->rule);
  ms_json_string(json, "summary", verdict->summary);
  add_json_coverage(json, &verdict->coverage);
  if (verdict->difference) {
    json_builder_begin_object(json_builder_set_member_name(json, "witness"));
    ms_json_int(json, "seed", verdict->difference->input.seed);
    ms_json_bool(json, "steered", verdict->difference->input.steered);
    ms_json_int(json, "lane", verdict->difference->lane);
    json_builder_end_object(json);
  }
  ms_json_stage(json, verdict->stage, false);
  json_builder_end_object(json);
}

/* Of two that are alike the first is kept, unless it says only that nothing changed. */
static bool is_worse(const MsVerdict *verdict, const MsVerdict *worst) {
  return verdict->kind > worst->kind ||
         (verdict->kind == worst->kind && worst->kind == MS_VERDICT_OK &&
          !ms_stage_changes(worst->stage));
}

/* One pass's coverage would pass for that of them all. */
static char *summarise(const MsVerdict *worst, const GPtrArray *verdicts) {
  if (worst->kind != MS_VERDICT_OK && verdicts->len > 1 && worst->stage->pass)
    return g_strdup_printf("%s: %s", worst->stage->pass, worst->summary);
  uint32_t n_changing = 0;
  for (uint32_t i = 0; i < verdicts->len; i++)
    n_changing += ms_stage_changes(((const MsVerdict *)verdicts->pdata[i])->stage);
  if (worst->kind != MS_VERDICT_OK || n_changing < 2)
    return g_strdup(worst->summary);
  return g_strdup_printf(
      g_dngettext(GETTEXT_PACKAGE, "No difference was found after the %u pass that changes it.",
                  "No difference was found after any of the %u passes that change it.", n_changing),
      n_changing);
}

/* Prints the worst of a function's verdicts, or with --json each. */
static MsExitStatus report_verdicts(Job *job, const GPtrArray *verdicts) {
  MsVerdict *worst = verdicts->pdata[0];
  for (uint32_t i = 0; i < verdicts->len; i++) {
    if (job->report.json)
      add_json(job->report.json, verdicts->pdata[i]);
    worst = is_worse(verdicts->pdata[i], worst) ? verdicts->pdata[i] : worst;
  }
  g_autofree char *summary = summarise(worst, verdicts);
  ms_cli_add_row(job->report.text, "%s\t%s\t%s\n", worst->stage->before->name,
                 ms_verdict_word(worst->kind), summary);
  if (worst->kind != MS_VERDICT_WRONG)
    return MS_EXIT_FINE;
  if (!job->first_wrong)
    job->first_wrong = ms_verdict_ref(worst);
  return MS_EXIT_DIFFERENT;
}

/* Takes over `verdict`, which is NULL if there is an error. */
static MsExitStatus add_verdict(GPtrArray *verdicts, MsVerdict *verdict, GError **error) {
  if (!verdict)
    return ms_cli_report(*error);
  g_ptr_array_add(verdicts, verdict);
  return MS_EXIT_FINE;
}

static MsExitStatus check_pair(const Job *job, size_t index, GPtrArray *verdicts) {
  const MsCli *cli = job->report.cli;
  const char *name = ms_source_function_name(job->first, index);
  size_t other;
  if (!ms_source_find_function(job->second, name, &other))
    return ms_cli_fail(_("%s has no function “%s”"), ms_source_name(job->second), name);
  g_auto(MsCliPair) pair;
  if (!ms_cli_pair(&pair, cli, job->first, index, job->second, other))
    return MS_EXIT_ERROR;
  /* Here --pass only tells what made the second file. */
  if (cli->passes->len > 0)
    pair.comparison.pass = g_array_index(cli->passes, MsPassChoice, 0).pass->name;
  g_autoptr(GError) error = NULL;
  return add_verdict(verdicts, ms_comparison_check(&pair.comparison, NULL, &error), &error);
}

static MsExitStatus check_timeline(const Job *job, size_t index, GPtrArray *verdicts) {
  const MsCli *cli = job->report.cli;
  g_autoptr(MsTimeline) timeline = ms_cli_timeline(cli, job->first, index, MS_DETAIL_EDITS);
  if (!timeline)
    return MS_EXIT_ERROR;
  bool all = cli->passes->len == 0 && !cli->stage;
  if (all && timeline->n_entries < 2)
    return ms_cli_fail(_("nothing has rewritten “%s”; give a second file, or --pass"),
                       ms_source_function_name(job->first, index));
  g_autoptr(GError) error = NULL;
  size_t end = all ? timeline->n_entries : timeline->last + 1;
  for (size_t entry = all ? 1 : timeline->first; entry < end && !error; entry++)
    add_verdict(verdicts, ms_timeline_check(timeline, entry, NULL, &error), &error);
  return error ? MS_EXIT_ERROR : MS_EXIT_FINE;
}

static MsExitStatus check_function(Job *job, size_t index) {
  g_autoptr(GPtrArray) verdicts = g_ptr_array_new_with_free_func((GDestroyNotify)ms_verdict_unref);
  MsExitStatus status = (job->second ? check_pair : check_timeline)(job, index, verdicts);
  return status == MS_EXIT_FINE ? report_verdicts(job, verdicts) : status;
}

static MsExitStatus check_sources(Job *job) {
  const MsCli *cli = job->report.cli;
  MsExitStatus worst =
      ms_source_progress(job->first).state == MS_SOURCE_COMPLETE ? MS_EXIT_FINE : MS_EXIT_ERROR;
  for (size_t i = 0; i < ms_source_n_functions(job->first); i++) {
    if (!ms_source_is_chosen(job->first, i, cli->function))
      continue;
    MsExitStatus status = check_function(job, i);
    worst = MAX(worst, status);
    /* What is said of one function of a plain .mir file would be said of them all. */
    if (!job->second && cli->passes->len == 0 && !ms_source_has_passes(job->first))
      break;
  }
  return worst;
}

/* A static finding has no runs to show, so its picture is the diff with its path. */
static MsExitStatus write_witness(const MsVerdict *verdict, const char *path, MsFormat format) {
  g_autoptr(MsWitness) witness = ms_witness_new(verdict, MS_NO_REG);
  g_autoptr(MsArena) arena = ms_arena_new();
  MsView view = witness ? ms_view_of_witness(arena, witness) : ms_view_of_stage(verdict->stage);
  MsExportOptions options = {format, .opening = UINT32_MAX};
  g_autoptr(GError) error = NULL;
  g_autoptr(GBytes) bytes = ms_export(&view, 1, &options, NULL, NULL, &error);
  if (bytes && ms_file_write(path, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), &error))
    return MS_EXIT_FINE;
  return ms_cli_report(error);
}

static MsExitStatus check_files(const MsCli *cli, const char *witness, MsFormat format) {
  g_autoptr(MsSource) first = ms_cli_open_source(cli, cli->files[0]);
  g_autoptr(MsSource) second = cli->n_files > 1 ? ms_cli_open_source(cli, cli->files[1]) : NULL;
  if (!first || (cli->n_files > 1 && !second))
    return MS_EXIT_ERROR;
  g_autoptr(GString) text = g_string_new(NULL);
  g_autoptr(JsonBuilder) json = cli->json ? json_builder_new() : NULL;
  if (json)
    json_builder_begin_array(json);
  Job job = {{cli, text, json}, first, second};
  MsExitStatus checked = check_sources(&job);
  g_autoptr(MsVerdict) wrong = job.first_wrong;
  MsExitStatus written =
      json ? ms_cli_write_json(cli, json_builder_end_array(json)) : ms_cli_write(cli, text);
  MsExitStatus drawn = witness && wrong ? write_witness(wrong, witness, format) : MS_EXIT_FINE;
  return MAX(checked, MAX(written, drawn));
}

static MsExitStatus run(const MsSubcommand *command, char ***argv) {
  g_auto(MsCli) cli = {0};
  g_autofree char *witness = NULL;
  const GOptionEntry options[] = {
      {"witness", 0, 0, G_OPTION_ARG_FILENAME, &witness,
       N_("Draw the first wrong function's witness, in the format of the extension"), N_("OUT")},
      G_OPTION_ENTRY_NULL};
  if (!ms_cli_parse(&cli, command, options, argv) || !ms_cli_spares_inputs(&cli, witness))
    return MS_EXIT_ERROR;
  if (cli.n_files == 2 && cli.passes->len > 1)
    return ms_cli_fail(_("with two files, --pass names the one pass that made the second"));

  g_autoptr(GError) error = NULL;
  MsFormat format = MS_FORMAT_SVG;
  const char *dot = witness ? strrchr(witness, '.') : NULL;
  if (witness && !ms_format_from_name(dot ? dot + 1 : "", &format, &error))
    return ms_cli_report(error);
  return check_files(&cli, witness, format);
}

const MsSubcommand ms_command_check = {
    .name = "check",
    .usage = N_("BEFORE AFTER | FILE [--pass PASS…]"),
    .summary = N_("Tell whether a rewrite is right, by running it on a simulated wave"),
    .takes = MS_CLI_PASSES | MS_CLI_OUTPUT | MS_CLI_STAGE | MS_CLI_LLC_ARGS,
    .min_files = 1,
    .max_files = 2,
    .run = run,
};
