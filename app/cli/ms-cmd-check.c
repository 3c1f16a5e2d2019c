/* `mirscope-cli check`: a verdict on each function's rewrite. */
#include "ms-cli-report.h"

#include "base/ms-file.h"
#include "check/pipeline/ms-verdict-summary.h"
#include "export/ms-export.h"
#include "timeline/ms-verdicts.h"
#include "view/ms-views.h"

#include <glib/gi18n-lib.h>
#include <unistd.h>

enum {
  FUNCTIONS_AT_ONCE = 256, /* Their timelines are all in memory. */
  PROGRESS_INTERVAL = 100 * 1000,
};

typedef struct {
  MsCliPair pair; /* With one file, only its first timeline. */
  MsVerdictSummary *summary;
  bool has_failed;
} Subject;

typedef struct {
  MsCliReport report;
  MsSource *first, *second; /* The second may be NULL. */
  MsVerdict *first_wrong;
  MsExitStatus status;
  size_t n_earlier, n_subjects;
  Subject subjects[FUNCTIONS_AT_ONCE];
  MsCheckTask tasks[FUNCTIONS_AT_ONCE];
  int64_t next_progress; /* When to show it; never, unless on a terminal. */
} Job;

static void add_json_coverage(JsonBuilder *json, const MsCoverage *coverage) {
  json_builder_begin_object(json_builder_set_member_name(json, "coverage"));
  ms_json_int(json, "runs", coverage->runs);
  ms_json_int(json, "changed_blocks", coverage->changed_blocks);
  ms_json_int(json, "covered_blocks", coverage->covered_blocks);
  ms_json_int(json, "lone_blocks", coverage->lone_blocks);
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
  ms_json_witness(json, verdict->difference);
  ms_json_stage(json, verdict->stage, false);
  json_builder_end_object(json);
}

static void show_progress(Job *job, size_t index, const MsStage *stage) {
  if (g_get_monotonic_time() < job->next_progress)
    return;
  job->next_progress = g_get_monotonic_time() + PROGRESS_INTERVAL;
  /* Wrapping is off, since a long name would otherwise leave lines behind. */
  g_autofree char *name = g_strescape(stage->after->name, NULL);
  g_printerr("\r\033[?7l[%zu/%zu] %s %s\033[K\033[?7h", job->n_earlier + index + 1,
             job->report.cli->function ? 1 : ms_source_n_functions(job->first), name,
             stage->pass ? stage->pass : "");
}

static void hide_progress(const Job *job) {
  if (job->next_progress != INT64_MAX)
    g_printerr("\r\033[K");
}

static void take_verdict(void *data, size_t index, MsVerdict *verdict, const GError *error) {
  Job *job = data;
  Subject *subject = &job->subjects[index];
  if (subject->has_failed)
    return;
  if (!verdict) {
    hide_progress(job);
    subject->has_failed = true;
    job->status = ms_cli_report(error);
    return;
  }
  show_progress(job, index, verdict->stage);
  if (job->report.json)
    add_json(job->report.json, verdict);
  ms_verdict_summary_add(subject->summary, verdict);
}

static void report_subject(Job *job, const Subject *subject) {
  MsVerdict *worst = ms_verdict_summary_worst(subject->summary);
  g_autofree char *line = ms_verdict_summary_line(subject->summary);
  ms_cli_add_row(job->report.text, "%s\t%s\t%s\n", worst->stage->before->name,
                 ms_verdict_word(worst->kind), line);
  if (worst->kind != MS_VERDICT_WRONG)
    return;
  job->status = MAX(job->status, MS_EXIT_DIFFERENT);
  if (!job->first_wrong)
    job->first_wrong = ms_verdict_ref(worst);
}

static void check_subjects(Job *job) {
  ms_check_tasks(job->tasks, job->n_subjects, take_verdict, job);
  hide_progress(job);
  for (Subject *subject = job->subjects; subject < job->subjects + job->n_subjects; subject++) {
    if (!subject->has_failed)
      report_subject(job, subject);
    ms_verdict_summary_free(subject->summary);
    ms_cli_pair_clear(&subject->pair);
  }
  job->n_earlier += job->n_subjects;
  job->n_subjects = 0;
}

static MsExitStatus plan_pair(const Job *job, size_t index, MsCliPair *pair, MsCheckTask *task) {
  const MsCli *cli = job->report.cli;
  const char *name = ms_source_function_name(job->first, index);
  size_t other;
  if (!ms_source_find_function(job->second, name, &other))
    return ms_cli_fail(_("%s has no function “%s”"), ms_source_name(job->second), name);
  if (!ms_cli_pair(pair, cli, job->first, index, job->second, other))
    return MS_EXIT_ERROR;
  /* Here --pass only tells what made the second file. */
  if (cli->passes->len > 0)
    pair->comparison.pass = g_array_index(cli->passes, MsPassChoice, 0).pass->name;
  *task = (MsCheckTask){.end = 1, .comparison = &pair->comparison};
  return MS_EXIT_FINE;
}

static MsExitStatus plan_timeline(const Job *job, size_t index, MsCliPair *pair,
                                  MsCheckTask *task) {
  const MsCli *cli = job->report.cli;
  const MsTimeline *timeline = pair->timelines[0] =
      ms_cli_timeline(cli, job->first, index, MS_DETAIL_EDITS);
  if (!timeline)
    return MS_EXIT_ERROR;
  bool all = cli->passes->len == 0 && !cli->stage;
  if (all && timeline->n_entries < 2)
    return ms_cli_fail(_("nothing has rewritten “%s”; give a second file, --pass or --stage"),
                       ms_source_function_name(job->first, index));
  *task = (MsCheckTask){.timeline = timeline,
                        .first = all ? 1 : timeline->first,
                        .end = all ? timeline->n_entries : timeline->last + 1};
  return MS_EXIT_FINE;
}

static void add_subject(Job *job, size_t index) {
  Subject *subject = &job->subjects[job->n_subjects];
  *subject = (Subject){0};
  if ((job->second ? plan_pair : plan_timeline)(job, index, &subject->pair,
                                                &job->tasks[job->n_subjects]) != MS_EXIT_FINE) {
    job->status = MS_EXIT_ERROR;
    ms_cli_pair_clear(&subject->pair);
    return;
  }
  subject->summary = ms_verdict_summary_new();
  if (++job->n_subjects == FUNCTIONS_AT_ONCE)
    check_subjects(job);
}

static MsExitStatus check_sources(Job *job) {
  const MsCli *cli = job->report.cli;
  job->status =
      ms_source_progress(job->first).state == MS_SOURCE_COMPLETE ? MS_EXIT_FINE : MS_EXIT_ERROR;
  job->next_progress =
      isatty(STDERR_FILENO) ? g_get_monotonic_time() + PROGRESS_INTERVAL : INT64_MAX;
  for (size_t i = 0; i < ms_source_n_functions(job->first); i++) {
    if (!ms_source_is_chosen(job->first, i, cli->function))
      continue;
    add_subject(job, i);
    /* What is said of one function of a plain .mir file would be said of them all. */
    if (!job->second && cli->passes->len == 0 && !ms_source_has_passes(job->first))
      break;
  }
  check_subjects(job);
  return job->status;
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
  Job job = {.report = {cli, text, json}, .first = first, .second = second};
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

  cli.follows_run_line = cli.n_files == 1 && cli.passes->len == 0;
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
    .summary = N_("Tell whether a rewrite is right, by running it on an emulated wave"),
    .takes = MS_CLI_PASSES | MS_CLI_OUTPUT | MS_CLI_STAGE | MS_CLI_LLC_ARGS,
    .min_files = 1,
    .max_files = 2,
    .run = run,
};
