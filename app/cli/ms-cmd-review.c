/* `mirscope-cli review`: what a patch does to the code in its tests, or what differs between two
 * llc programs, two revisions of a pass, two files or two folders. */
#include "ms-cli-input.h"
#include "ms-review-output.h"

#include "base/ms-file.h"
#include "review/report/ms-report.h"

#include <glib/gi18n-lib.h>
#include <unistd.h>

enum {
  PROGRESS_INTERVAL = 200 * 1000
};

/* The command's own. Owns its members. */
typedef struct {
  char *base;
  char *head;
  char **base_args;
  char **head_args;
  char *git_range;
  char *repository;
  char *kinds;
  char *sort;
  char *notes;
  gboolean ignore_flags;
  gboolean ignore_checks;
  gboolean is_wide;
  gboolean as_reading;
  gboolean as_markdown;
  int n_pictured;
} Options;

static void options_clear(Options *options) {
  char *strings[] = {options->base,  options->head, options->git_range, options->repository,
                     options->kinds, options->sort, options->notes};
  for (size_t i = 0; i < G_N_ELEMENTS(strings); i++)
    g_free(strings[i]);
  g_strfreev(options->base_args);
  g_strfreev(options->head_args);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Options, options_clear)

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

static MsReviewOrder order_of(const Options *options) {
  return (MsReviewOrder){.kinds = options->kinds, .sort = options->sort};
}

static MsExitStatus write_rows(const MsCli *cli, const Options *options, MsReview *review,
                               const MsReviewMarks *marks, const GPtrArray *listed) {
  g_autoptr(MsDigest) digest = ms_review_digest(review);
  if (cli->json) {
    g_autoptr(JsonBuilder) json = json_builder_new();
    ms_review_build_json(json, review, digest, listed);
    return ms_cli_write_json(cli, json);
  }
  g_autofree char *markdown = options->as_markdown ? ms_report_markdown(review, marks) : NULL;
  g_autoptr(GString) text = g_string_new(markdown);
  if (options->as_reading)
    ms_review_print_reading(text, digest, listed);
  else if (!markdown)
    ms_review_print_table(text, listed, options->is_wide || ms_review_progress(review).is_patch);
  return ms_cli_write(cli, text);
}

static MsExitStatus write_results(const MsCli *cli, const Options *options, MsReview *review,
                                  const MsReviewMarks *marks) {
  g_autoptr(MsDigest) digest = ms_review_digest(review);
  MsReviewOrder order = order_of(options);
  g_autoptr(GPtrArray) listed = ms_review_order_apply(&order, digest);
  MsReviewProgress progress = ms_review_progress(review);
  g_autofree char *notices = ms_review_notices(review);
  g_printerr("%s", notices);
  MsExitStatus status = write_rows(cli, options, review, marks, listed);

  for (uint32_t i = 0; i < progress.n_failures; i++) {
    const MsReviewRow *row = digest->rows[i].row;
    status = row->function ? ms_cli_fail("%s: %s: %s", row->file, row->function, row->failure)
                           : ms_cli_fail("%s", row->failure);
  }
  if (cli->function && progress.n_functions == 0 && progress.n_rows == 0)
    return progress.is_patch ? ms_cli_fail(_("the patch changes no function “%s”"), cli->function)
                             : ms_cli_fail(_("no file has a function “%s”"), cli->function);
  bool has_no_patch = !ms_review_request(review)->base && !progress.is_patch;
  g_autoptr(GString) summary = g_string_new(NULL);
  if (!cli->json && !options->as_markdown && !has_no_patch)
    ms_review_print_summary(summary, review, digest);
  g_printerr("%s", summary->str);
  return MAX(status, listed->len > 0 ? MS_EXIT_DIFFERENT : MS_EXIT_FINE);
}

static MsExitStatus review_and_write(MsCli *cli, const Options *options,
                                     const MsReviewRequest *request) {
  g_autofree char *folder = g_steal_pointer(&cli->output); /* The table is for standard output. */
  g_autoptr(GError) error = NULL;
  MsReviewOrder order = order_of(options);
  g_autoptr(MsReview) review =
      ms_review_order_check(&order, &error) ? ms_review_new(request, &error) : NULL;
  if (!review || (folder && !ms_report_check_folder(folder, &error)) ||
      (options->notes && access(options->notes, R_OK) != 0 &&
       !ms_file_fail(options->notes, &error)))
    return ms_cli_report(error);
  run_with_progress(review);
  g_autoptr(MsReviewMarks) marks = folder || options->as_markdown
                                       ? ms_review_marks_load_for(review, options->notes, &error)
                                       : NULL;
  MsExitStatus status = error ? ms_cli_report(error) : MS_EXIT_FINE;
  MsExitStatus written = write_results(cli, options, review, marks);
  g_clear_error(&error);
  if (folder && !ms_report_write(review, marks, folder, options->n_pictured, NULL, &error))
    return ms_cli_report(error);
  return MAX(status, written);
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

static bool parse(MsCli *cli, Options *options, const MsSubcommand *command, char ***argv) {
  const GOptionEntry entries[] = {
      {"git", 0, 0, G_OPTION_ARG_FILENAME, &options->git_range,
       N_("Review these commits, or with one revision the working tree"), "A..B"},
      {"repo", 0, 0, G_OPTION_ARG_FILENAME, &options->repository,
       N_("The checkout that the patch or the commits belong to"), N_("DIR")},
      {"base", 0, 0, G_OPTION_ARG_FILENAME, &options->base,
       N_("The llc or PASS@REVISION before the patch"), "A"},
      {"head", 0, 0, G_OPTION_ARG_FILENAME, &options->head,
       N_("The llc or PASS@REVISION after the patch"), "B"},
      {"base-args", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &options->base_args,
       N_("Options of llc for the base alone"), N_("ARGS")},
      {"head-args", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &options->head_args,
       N_("Options of llc for the head alone, such as -global-isel"), N_("ARGS")},
      {"ignore-flags", 0, 0, G_OPTION_ARG_NONE, &options->ignore_flags,
       N_("Leave out changes to flags, live-ins and probabilities alone")},
      {"ignore-checks", 0, 0, G_OPTION_ARG_NONE, &options->ignore_checks,
       N_("Compare two versions of a test by their own code, not by their CHECK lines")},
      {"kind", 0, 0, G_OPTION_ARG_STRING, &options->kinds,
       N_("List only these, such as changed,added or regressed"), N_("KINDS")},
      {"sort", 0, 0, G_OPTION_ARG_STRING, &options->sort,
       N_("List the worst first by this, such as vgprs or loop_instructions"), N_("KEY")},
      {"wide", 0, 0, G_OPTION_ARG_NONE, &options->is_wide,
       N_("Add the columns for kind and cost, which a patch always has")},
      {"read", 0, 0, G_OPTION_ARG_NONE, &options->as_reading,
       N_("Print each rewrite once, and then all else that is left to read")},
      {"markdown", 0, 0, G_OPTION_ARG_NONE, &options->as_markdown,
       N_("Print a summary with your notes, for the pull request")},
      {"notes", 0, 0, G_OPTION_ARG_FILENAME, &options->notes,
       N_("Take the notes from this file, not from those that the window saved"), N_("FILE")},
      {"pictures", 0, 0, G_OPTION_ARG_INT, &options->n_pictured,
       N_("Draw only the first N rows in the report (200)"), "N"},
      {NULL}};
  return ms_cli_parse(cli, command, entries, argv) && split_words(&options->base_args) &&
         split_words(&options->head_args);
}

/* What is wrong with the command line, or NULL. */
static const char *find_fault(const MsCli *cli, const Options *options) {
  bool has_sides = options->base || options->head;
  bool is_patch = options->git_range || (!has_sides && cli->n_files == 1);
  if (options->n_pictured < 0)
    return _("--pictures cannot be negative");
  if (cli->json + options->as_markdown + options->as_reading > 1)
    return _("give only one of --json, --markdown and --read");
  if (options->git_range && (has_sides || cli->n_files > 0))
    return _("--git takes no files, and neither --base nor --head");
  if (is_patch && (cli->llc_args[0] || options->base_args || options->head_args))
    return _("no llc is run on a patch, so it takes no options for one");
  if (!is_patch && options->repository)
    return _("--repo goes with a patch or with --git");
  bool is_whole = has_sides ? options->base && options->head && cli->n_files > 0
                            : is_patch || cli->n_files == 2;
  return is_whole ? NULL
                  : _("give a patch, --git with a range, two files or two folders, or else both "
                      "--base and --head with the files to compile");
}

static MsExitStatus run(const MsSubcommand *command, char ***argv) {
  g_auto(MsCli) cli = {0};
  g_auto(Options) options = {.n_pictured = MS_REPORT_DEFAULT_PICTURES};
  if (!parse(&cli, &options, command, argv))
    return MS_EXIT_ERROR;
  if (find_fault(&cli, &options))
    return ms_cli_fail("%s", find_fault(&cli, &options));
  bool of_two = !options.base && cli.n_files == 2;
  MsReviewRequest request = {.patch = !options.base && cli.n_files == 1 ? cli.files[0] : NULL,
                             .git_range = options.git_range,
                             .repository = options.repository,
                             .base = of_two ? cli.files[0] : options.base,
                             .head = of_two ? cli.files[1] : options.head,
                             .files = options.base ? (const char *const *)cli.files : NULL,
                             .llc_args = (const char *const *)cli.llc_args,
                             .base_args = (const char *const *)options.base_args,
                             .head_args = (const char *const *)options.head_args,
                             .llc = cli.llc,
                             .clang = cli.clang,
                             .clang_args = (const char *const *)cli.clang_args,
                             .compile_commands = cli.compile_commands,
                             .function = cli.function,
                             .target = ms_cli_target(&cli),
                             .ignore_flags = options.ignore_flags,
                             .ignore_checks = options.ignore_checks,
                             .silence_seconds =
                                 cli.timeout == 0 ? UINT32_MAX : (uint32_t)MAX(cli.timeout, 0),
                             .on_slow = ms_cli_tell_slow};
  return review_and_write(&cli, &options, &request);
}

const MsSubcommand ms_command_review = {
    .name = "review",
    .usage = N_("PATCH | --git A..B | BEFORE AFTER | --base A --head B FILE… [-- LLC-ARGS]"),
    .summary = N_("Review a patch, or compare two llc programs or revisions of a pass"),
    .takes = MS_CLI_OUTPUT | MS_CLI_LLC_ARGS,
    .min_files = 0,
    .max_files = UINT32_MAX,
    .run = run,
};
