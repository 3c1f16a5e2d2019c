/* `mirscope-cli review`: what differs between two llc programs, two revisions of a pass, or two
 * files. */
#include "ms-cli-input.h"

#include "review/ms-report.h"

#include <glib/gi18n-lib.h>
#include <unistd.h>

enum {
  PROGRESS_INTERVAL = 200 * 1000
};

typedef struct {
  MsReview *review;
  GAsyncQueue *finished;
} Watch;

static void *show_progress(void *data) {
  const Watch *watch = data;
  while (!g_async_queue_timeout_pop(watch->finished, PROGRESS_INTERVAL)) {
    MsReviewProgress progress = ms_review_progress(watch->review);
    g_autofree char *summary = ms_review_summary(watch->review);
    g_printerr("\r[%u/%u] %s\033[K", progress.n_files_done, progress.n_files, summary);
  }
  g_printerr("\r\033[K");
  return NULL;
}

static void run_with_progress(MsReview *review) {
  g_autoptr(GAsyncQueue) finished = g_async_queue_new();
  Watch watch = {review, finished};
  GThread *thread = isatty(STDERR_FILENO) ? g_thread_new("progress", show_progress, &watch) : NULL;
  ms_review_run(review, NULL);
  g_async_queue_push(finished, review);
  if (thread)
    g_thread_join(thread);
}

static const char *verdict_of(const MsReviewSide *side) {
  return side->reason ? ms_verdict_word(side->verdict) : NULL;
}

static const char *or_dash(const char *text) {
  return text ? text : "-";
}

static MsExitStatus write_table(const MsCli *cli, const GPtrArray *rows) {
  g_autoptr(GString) text = g_string_new(NULL);
  for (uint32_t i = 0; i < rows->len; i++) {
    const MsReviewRow *row = rows->pdata[i];
    if (row->status != MS_REVIEW_FAILED)
      ms_cli_add_row(text, "%s\t%s\t%s\t%u\t%u\t%u\t%s\t%s\t%s\n", row->file, row->function,
                     ms_review_status_word(row->status), row->size, row->base.n_instrs,
                     row->head.n_instrs, or_dash(row->divergence.pass),
                     or_dash(verdict_of(&row->base)), or_dash(verdict_of(&row->head)));
  }
  return ms_cli_write(cli, text);
}

static void add_json_side(JsonBuilder *json, const char *name, const MsReviewSide *side) {
  json_builder_begin_object(json_builder_set_member_name(json, name));
  ms_json_int(json, "instructions", side->n_instrs);
  ms_json_string(json, "verdict", verdict_of(side));
  ms_json_string(json, "reason", side->reason);
  json_builder_end_object(json);
}

static void add_json_row(JsonBuilder *json, const MsReviewRow *row) {
  json_builder_begin_object(json);
  ms_json_string(json, "file", row->file);
  ms_json_string(json, "function", row->function);
  ms_json_string(json, "status", ms_review_status_word(row->status));
  if (row->status == MS_REVIEW_FAILED) {
    ms_json_string(json, "failure", row->failure);
  } else {
    ms_json_int(json, "size", row->size);
    ms_json_int(json, "added", row->counts.added);
    ms_json_int(json, "removed", row->counts.removed);
    ms_json_int(json, "changed", row->counts.changed);
    ms_json_int(json, "moved", row->counts.moved);
    ms_json_string(json, "first_diverging_pass", row->divergence.pass);
    add_json_side(json, "base", &row->base);
    add_json_side(json, "head", &row->head);
    ms_json_witness(json, row->outputs ? row->outputs->difference : NULL);
  }
  json_builder_end_object(json);
}

static MsExitStatus write_json(const MsCli *cli, MsReview *review, const GPtrArray *rows) {
  g_autoptr(JsonBuilder) json = json_builder_new();
  MsReviewProgress progress = ms_review_progress(review);
  json_builder_begin_object(json);
  ms_json_string(json, "base", ms_review_request(review)->base);
  ms_json_string(json, "head", ms_review_request(review)->head);
  ms_json_int(json, "files", progress.n_files);
  ms_json_int(json, "functions", progress.n_functions);
  ms_json_begin_array(json, "rows");
  for (uint32_t i = 0; i < rows->len; i++)
    add_json_row(json, rows->pdata[i]);
  json_builder_end_object(json_builder_end_array(json));
  return ms_cli_write_json(cli, json);
}

static MsExitStatus write_results(const MsCli *cli, MsReview *review) {
  g_autoptr(GPtrArray) rows = ms_review_rows(review);
  MsReviewProgress progress = ms_review_progress(review);
  g_autofree char *summary = ms_review_summary(review);
  g_autofree char *notices = ms_review_notices(review);
  g_printerr("%s", notices);
  MsExitStatus status = cli->json ? write_json(cli, review, rows) : write_table(cli, rows);

  for (uint32_t i = 0; i < progress.n_failures; i++) {
    const MsReviewRow *row = rows->pdata[i];
    status = row->function ? ms_cli_fail("%s: %s: %s", row->file, row->function, row->failure)
                           : ms_cli_fail("%s", row->failure);
  }
  if (cli->function && progress.n_functions == 0 && progress.n_failures == 0)
    return ms_cli_fail(_("no file has a function “%s”"), cli->function);
  if (!cli->json)
    g_printerr("%s\n", summary);
  return MAX(status, rows->len > 0 ? MS_EXIT_DIFFERENT : MS_EXIT_FINE);
}

static MsExitStatus review_and_write(MsCli *cli, const MsReviewRequest *request,
                                     uint32_t n_pictured) {
  g_autofree char *folder = g_steal_pointer(&cli->output); /* The table is for standard output. */
  g_autoptr(GError) error = NULL;
  g_autoptr(MsReview) review = ms_review_new(request, &error);
  if (!review || (folder && !ms_report_check_folder(folder, &error)))
    return ms_cli_report(error);
  run_with_progress(review);
  MsExitStatus status = write_results(cli, review);
  if (folder && !ms_report_write(review, folder, n_pictured, NULL, &error))
    return ms_cli_report(error);
  return status;
}

/* Splits each use of an option as a shell would. Reports a failure. */
static bool split_words(char ***words) {
  g_autofree char *line = *words ? g_strstrip(g_strjoinv(" ", *words)) : NULL;
  g_autoptr(GError) error = NULL;
  g_clear_pointer(words, g_strfreev);
  if (line && *line && !g_shell_parse_argv(line, NULL, words, &error))
    ms_cli_report(error);
  return !error;
}

static MsExitStatus run(const MsSubcommand *command, char ***argv) {
  g_auto(MsCli) cli = {0};
  g_autofree char *base = NULL;
  g_autofree char *head = NULL;
  g_auto(GStrv) base_args = NULL;
  g_auto(GStrv) head_args = NULL;
  gboolean ignore_flags = false;
  int n_pictured = MS_REPORT_DEFAULT_PICTURES;
  const GOptionEntry options[] = {
      {"base", 0, 0, G_OPTION_ARG_FILENAME, &base, N_("The llc or PASS@REVISION before the patch"),
       "A"},
      {"head", 0, 0, G_OPTION_ARG_FILENAME, &head, N_("The llc or PASS@REVISION after the patch"),
       "B"},
      {"base-args", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &base_args,
       N_("Options of llc for the base alone"), N_("ARGS")},
      {"head-args", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &head_args,
       N_("Options of llc for the head alone, such as -global-isel"), N_("ARGS")},
      {"ignore-flags", 0, 0, G_OPTION_ARG_NONE, &ignore_flags,
       N_("Leave out changes to flags, live-ins and probabilities alone")},
      {"pictures", 0, 0, G_OPTION_ARG_INT, &n_pictured,
       N_("Draw only the N largest changes in the report (200)"), "N"},
      {NULL}};
  if (!ms_cli_parse(&cli, command, options, argv))
    return MS_EXIT_ERROR;

  if (!split_words(&base_args) || !split_words(&head_args))
    return MS_EXIT_ERROR;
  bool of_two_files = !base && !head && cli.n_files == 2;
  if (!of_two_files && (!base || !head))
    return ms_cli_fail("%s", _("give both --base and --head, or just two files"));
  if (n_pictured < 0)
    return ms_cli_fail("%s", _("--pictures cannot be negative"));
  MsReviewRequest request = {.base = of_two_files ? cli.files[0] : base,
                             .head = of_two_files ? cli.files[1] : head,
                             .files = of_two_files ? NULL : (const char *const *)cli.files,
                             .llc_args = (const char *const *)cli.llc_args,
                             .base_args = (const char *const *)base_args,
                             .head_args = (const char *const *)head_args,
                             .llc = cli.llc,
                             .function = cli.function,
                             .target = ms_cli_target(&cli),
                             .ignore_flags = ignore_flags,
                             .silence_seconds =
                                 cli.timeout == 0 ? UINT32_MAX : (uint32_t)MAX(cli.timeout, 0),
                             .on_slow = ms_cli_tell_slow};
  return review_and_write(&cli, &request, n_pictured);
}

const MsSubcommand ms_command_review = {
    .name = "review",
    .usage = N_("--base A --head B FILE… [-o DIR] [-- LLC-ARGS]"),
    .summary = N_("Compare two llc programs, or two revisions of a pass"),
    .takes = MS_CLI_OUTPUT | MS_CLI_LLC_ARGS,
    .min_files = 1,
    .max_files = UINT32_MAX,
    .run = run,
};
