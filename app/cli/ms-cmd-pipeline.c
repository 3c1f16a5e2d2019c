/* `pipeline`: what each pass did, from a run of llc or from a log. */
#include "ms-cli-input.h"

#include "base/ms-error.h"
#include "source/compile/ms-source-save.h"
#include "source/compile/ms-source-verify.h"
#include "timeline/ms-entries.h"

#include <glib/gi18n-lib.h>

typedef struct {
  gboolean all;
  gboolean verify;
  gboolean verbose;
  char *save[MS_SAVE_LIT_TEST + 1]; /* The pass to save in each MsSaveForm, or NULL. */
} Request;

static void clear_request(Request *request) {
  for (size_t form = 0; form < G_N_ELEMENTS(request->save); form++)
    g_free(request->save[form]);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Request, clear_request)

/* The table. */

static bool has_row(const MsSourceEntry *entry) {
  return entry->changed || (entry->pass && entry->language == MS_LANGUAGE_ASM);
}

static void append_lines(GString *out, MsSource *source, size_t function) {
  for (size_t i = 0; i < ms_source_n_entries(source, function); i++) {
    MsSourceEntry entry = ms_source_entry(source, function, i);
    if (has_row(&entry))
      ms_cli_add_row(out, "%s\t%s\t%u\t%u\t%u\n", ms_source_function_name(source, function),
                     entry.pass, entry.counts.added, entry.counts.removed,
                     entry.counts.changed + entry.counts.moved);
  }
}

static void add_entry(JsonBuilder *json, const MsSourceEntry *entry, bool says_language) {
  static const char *const kinds[] = {NULL, "ended", "rejected", "cut-short", "unreadable"};
  static const char *const languages[] = {
      [MS_LANGUAGE_MIR] = "mir", [MS_LANGUAGE_IR] = "ir", [MS_LANGUAGE_ASM] = "asm"};
  json_builder_begin_object(json);
  ms_json_string(json, "pass", entry->pass);
  ms_json_string(json, "title", entry->title);
  if (says_language)
    ms_json_string(json, "language", languages[entry->language]);
  ms_json_int(json, "instance", entry->instance);
  ms_json_int(json, "added", entry->counts.added);
  ms_json_int(json, "removed", entry->counts.removed);
  ms_json_int(json, "changed", entry->counts.changed);
  ms_json_int(json, "flags_only", entry->counts.flags_only);
  ms_json_int(json, "moved", entry->counts.moved);
  ms_json_int(json, "blocks", entry->counts.blocks);
  ms_json_int(json, "objects", entry->counts.objects);
  if (entry->failure) {
    ms_json_string(json, "failure", kinds[entry->failure_kind]);
    ms_json_string(json, "message", entry->failure);
  }
  json_builder_end_object(json);
}

/* A tree of all the functions would take many times the memory of its text, so each is made alone.
 */
static void append_json_function(GString *out, MsSource *source, size_t function, bool all) {
  g_autoptr(JsonBuilder) json = json_builder_new();
  json_builder_begin_object(json);
  ms_json_string(json, "name", ms_source_function_name(source, function));
  ms_json_int(json, "passes_run",
              (int64_t)ms_source_n_entries(source, function) -
                  !ms_source_entry(source, function, 0).pass);
  ms_json_begin_array(json, "passes");
  for (size_t i = 0; i < ms_source_n_entries(source, function); i++) {
    MsSourceEntry entry = ms_source_entry(source, function, i);
    if (has_row(&entry) || entry.failure)
      add_entry(json, &entry, all || entry.language != MS_LANGUAGE_MIR);
  }
  json_builder_end_array(json);
  json_builder_end_object(json);
  g_autoptr(JsonNode) root = json_builder_get_root(json);
  g_autofree char *text = json_to_string(root, false);
  g_string_append_printf(out, "%s\n    %s", function > 0 ? "," : "", text);
}

static char *json_string(const char *text) {
  g_autoptr(JsonNode) node = json_node_alloc();
  return json_to_string(text ? json_node_init_string(node, text) : json_node_init_null(node),
                        false);
}

static MsExitStatus write_table(const MsCli *cli, MsSource *source, bool all, const GError *error) {
  g_autoptr(GString) out = g_string_new(NULL);
  if (cli->json) {
    g_autofree char *command = json_string(ms_source_command(source));
    g_string_append_printf(out, "{\n  \"command\": %s,\n  \"complete\": %s,\n  \"functions\": [",
                           command, error ? "false" : "true");
  }
  for (size_t function = 0; function < ms_source_n_functions(source); function++)
    if (cli->json)
      append_json_function(out, source, function, all);
    else
      append_lines(out, source, function);
  if (cli->json)
    g_string_append(out, "\n  ]\n}\n");
  return ms_cli_write(cli, out);
}

/* Failures. */

static MsExitStatus status_of(MsSource *source, MsFailureKind kind) {
  if (kind == MS_FAILURE_UNREADABLE)
    return MS_EXIT_ERROR;
  /* What a log tells of is not a failure to read it. */
  if (ms_source_kind(source) == MS_SOURCE_LOG)
    return MS_EXIT_FINE;
  return kind == MS_FAILURE_REJECTED ? MS_EXIT_DIFFERENT : MS_EXIT_ERROR;
}

/* Where an entry has llc's message, `error` would only say it again. */
static MsExitStatus report_failures(MsSource *source, const GError *error) {
  MsExitStatus worst = MS_EXIT_FINE;
  bool is_told = false;
  for (size_t function = 0; function < ms_source_n_functions(source); function++) {
    for (size_t i = 0; i < ms_source_n_entries(source, function); i++) {
      MsSourceEntry entry = ms_source_entry(source, function, i);
      if (!entry.failure)
        continue;
      g_autofree char *file = g_filename_display_name(ms_source_name(source));
      g_printerr("%s: %s: %s: %s\n", file, ms_source_function_name(source, function),
                 entry.pass ? entry.pass : _("input"), entry.failure);
      worst = MAX(worst, status_of(source, entry.failure_kind));
      is_told |=
          entry.failure_kind == MS_FAILURE_ENDED || entry.failure_kind == MS_FAILURE_REJECTED;
    }
  }
  if (error && !(is_told && error->domain == MS_ERROR && error->code == MS_ERROR_CHILD))
    ms_cli_report(error);
  return error ? MS_EXIT_ERROR : worst;
}

/* Saving. */

static MsExitStatus save(const MsCli *cli, MsSource *source, MsSaveForm form, const char *pass) {
  if (form == MS_SAVE_LIT_TEST && ms_source_n_functions(source) > 1)
    return ms_cli_fail(_("a test is of one function: choose it with --function"));
  size_t function = 0;
  size_t entry = 0;
  MsSourceEntry best = {0};
  for (size_t i = 0, found; i < ms_source_n_functions(source); i++) {
    if (!ms_source_find_entry(source, i, pass, &found))
      continue;
    MsSourceEntry run = ms_source_entry(source, i, found);
    if (!best.pass || ms_source_entry_outranks(&run, &best)) {
      best = run;
      function = i;
      entry = found;
    }
  }
  if (!best.pass)
    return ms_cli_fail(_("llc did not run the pass “%s”"), pass);

  g_auto(MsSavedStage) saved = {0};
  g_autoptr(GError) error = NULL;
  if (!ms_source_save(source, function, entry, form, &saved, NULL, &error))
    return ms_cli_report(error);
  if (saved.warning)
    g_printerr("%s\n", saved.warning);
  g_autoptr(GString) text = g_string_new(saved.text);
  return ms_cli_write(cli, text);
}

/* The command. */

static MsExitStatus follow(const MsCli *cli, const Request *request, MsSource *source) {
  g_autoptr(GError) error = NULL;
  bool loaded = ms_cli_load(source, &error);
  if (request->verbose && ms_source_command(source))
    g_printerr("%s\n", ms_source_command(source));
  if (ms_source_n_functions(source) == 0 && !loaded)
    return ms_cli_report(error);
  if (ms_source_n_functions(source) == 0 && !ms_cli_has_chosen(cli, source))
    return MS_EXIT_ERROR;

  /* The input of a pass that crashes is the one most worth saving. */
  for (size_t form = 0; form < G_N_ELEMENTS(request->save); form++) {
    if (request->save[form]) {
      report_failures(source, error);
      return save(cli, source, form, request->save[form]);
    }
  }
  MsVerification verification;
  if (request->verify)
    ms_source_verify(source, &verification, NULL, loaded ? &error : NULL);
  MsExitStatus written = write_table(cli, source, request->all, error);
  MsExitStatus found = report_failures(source, error);
  return MAX(written, found);
}

static MsExitStatus run(const MsSubcommand *command, char ***argv) {
  g_auto(Request) request = {0};
  const GOptionEntry entries[] = {
      {"all", 0, 0, G_OPTION_ARG_NONE, &request.all,
       N_("Also list the passes over LLVM IR, and the assembly")},
      {"verify", 0, 0, G_OPTION_ARG_NONE, &request.verify,
       N_("Find the first pass whose result llc’s verifier rejects")},
      {"save-before", 0, 0, G_OPTION_ARG_STRING, &request.save[MS_SAVE_BEFORE],
       N_("Write the MIR or LLVM IR that a pass is given"), N_("PASS[,N]")},
      {"save-after", 0, 0, G_OPTION_ARG_STRING, &request.save[MS_SAVE_AFTER],
       N_("Write the MIR or LLVM IR that a pass leaves"), N_("PASS[,N]")},
      {"save-test", 0, 0, G_OPTION_ARG_STRING, &request.save[MS_SAVE_LIT_TEST],
       N_("Write a lit test of a pass on one function"), N_("PASS[,N]")},
      {"verbose", 'v', 0, G_OPTION_ARG_NONE, &request.verbose,
       N_("Print llc’s command on standard error")},
      G_OPTION_ENTRY_NULL,
  };
  g_auto(MsCli) cli = {0};
  if (!ms_cli_parse(&cli, command, entries, argv))
    return MS_EXIT_ERROR;
  if (request.verify + !!request.save[MS_SAVE_BEFORE] + !!request.save[MS_SAVE_AFTER] +
          !!request.save[MS_SAVE_LIT_TEST] >
      1)
    return ms_cli_fail(_("give only one of --verify, --save-before, --save-after and --save-test"));

  MsSourceOptions options = ms_cli_source_options(&cli);
  options.run_llc = true;
  options.whole_compile = request.all;
  for (size_t form = 0; form < G_N_ELEMENTS(request.save); form++)
    options.whole_compile |= request.save[form] && ms_entry_needs_whole_compile(
                                                       request.save[form], form == MS_SAVE_BEFORE);
  g_autoptr(GError) error = NULL;
  g_autoptr(MsSource) source = ms_source_open(cli.files[0], &options, &error);
  return source ? follow(&cli, &request, source) : ms_cli_report(error);
}

const MsSubcommand ms_command_pipeline = {
    .name = "pipeline",
    .usage = N_("FILE [--all] [-- LLC-ARGS]"),
    .summary = N_("List the passes that change each function"),
    .takes = MS_CLI_OUTPUT | MS_CLI_LLC_ARGS,
    .min_files = 1,
    .max_files = 1,
    .run = run,
};
