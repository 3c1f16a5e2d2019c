/* `mirscope-cli diff`: how the functions of two files differ, whatever their numbering; or the two
 * ends of one file's timelines, as in a pasted before and after; or the code that two versions of a
 * test expect. */
#include "ms-cli-input.h"

#include "base/ms-symbol.h"
#include "diff/ms-text-diff.h"
#include "patch/checks/ms-test-change.h"

#include <glib/gi18n-lib.h>

typedef struct {
  const MsCli *cli;
  gboolean ignore_flags;
  const MsTestChange *test; /* NULL unless it is CHECK lines that are compared. */
  const char *prefixes;     /* Of the function in hand, there. */
  MsSource *before;
  MsSource *after;
  GString *text;
  JsonBuilder *json; /* NULL without --json. */
} Comparison;

/* Either file may lack the chosen function, and half a file would seem to have lost the rest. */
static bool open_source(const MsCli *cli, const char *path, GBytes *piped, MsSource **source) {
  g_autoptr(GError) error = NULL;
  MsSourceOptions options = ms_cli_source_options(cli);
  *source = piped
                ? ms_source_new(g_str_equal(path, "-") ? "<stdin>" : path, piped, &options, &error)
                : ms_source_open_side(path, &options, &error);
  if (!*source || !ms_cli_load(*source, &error))
    ms_cli_report(error);
  return !error;
}

static void begin_text(Comparison *comparison) {
  char **files = comparison->cli->files;
  if (comparison->text->len == 0)
    g_string_printf(comparison->text, "--- %s\n+++ %s\n", files[0], files[1] ?: files[0]);
}

static void begin_function(Comparison *comparison, const char *name, const char *status) {
  if (comparison->json) {
    json_builder_begin_object(comparison->json);
    ms_json_string(comparison->json, "name", name);
    ms_json_string(comparison->json, "status", status);
    if (comparison->prefixes)
      ms_json_string(comparison->json, "prefixes", comparison->prefixes);
    return;
  }
  begin_text(comparison);
  if (comparison->prefixes)
    g_string_append_printf(comparison->text, "@@ %s (%s): ", name, comparison->prefixes);
  else
    g_string_append_printf(comparison->text, "@@ %s: ", name);
}

static MsExitStatus report_unpaired(Comparison *comparison, const char *name, bool is_added) {
  begin_function(comparison, name, is_added ? "added" : "removed");
  if (comparison->json)
    json_builder_end_object(comparison->json);
  else
    g_string_append_printf(comparison->text, "%s\n",
                           is_added ? _("function added") : _("function removed"));
  return MS_EXIT_DIFFERENT;
}

static void add_json_object(JsonBuilder *json, const MsObjectPair *pair) {
  g_autofree char *before = pair->old ? ms_object_to_string(pair->old) : NULL;
  g_autofree char *after = pair->new ? ms_object_to_string(pair->new) : NULL;
  json_builder_begin_object(json);
  ms_json_string(json, "kind", !before ? "added" : !after ? "removed" : "changed");
  ms_json_string(json, "of", "object");
  ms_json_string(json, "block", NULL);
  ms_json_string(json, "before", before);
  ms_json_string(json, "after", after);
  json_builder_end_object(json);
}

static void add_json_lines(JsonBuilder *json, const MsStage *stage, bool ignore_flags) {
  static const char *const kinds[] = {[MS_LINE_ADDED] = "added",
                                      [MS_LINE_REMOVED] = "removed",
                                      [MS_LINE_CHANGED] = "changed",
                                      [MS_LINE_FLAGS] = "flags",
                                      [MS_LINE_MOVED_IN] = "moved"};
  g_autoptr(GArray) lines = ms_text_diff_lines(stage, ignore_flags);
  ms_json_begin_array(json, "changes");
  for (uint32_t i = 0; i < stage->n_object_pairs; i++)
    if (stage->object_pairs[i].differs)
      add_json_object(json, &stage->object_pairs[i]);
  for (uint32_t i = 0; i < lines->len; i++) {
    const MsDiffLine *line = &g_array_index(lines, MsDiffLine, i);
    if (!kinds[line->kind])
      continue;
    g_autofree char *before = ms_diff_line_text(stage, line, false);
    g_autofree char *after = ms_diff_line_text(stage, line, true);
    json_builder_begin_object(json);
    ms_json_string(json, "kind", kinds[line->kind]);
    ms_json_string(json, "of", line->old || line->new ? "instruction" : "block");
    ms_json_string(json, "block", ms_stage_block_label(stage, line->block));
    ms_json_string(json, "before", before);
    ms_json_string(json, "after", after);
    if (line->reason)
      ms_json_string(json, "reason", line->reason);
    json_builder_end_object(json);
  }
  json_builder_end_array(json);
}

static void print_changes(GString *text, const MsStage *stage, bool ignore_flags) {
  const MsChangeCounts *counts = &stage->counts;
  g_string_append_printf(text, _("%u added, %u removed, %u changed, %u moved"), counts->added,
                         counts->removed, counts->changed - (ignore_flags ? counts->flags_only : 0),
                         counts->moved);
  g_string_append_c(text, '\n');
  for (const MsStep *step = stage->steps; step < stage->steps + stage->n_steps; step++)
    if (step->block != MS_NO_ID && step->instr == MS_NO_ID)
      g_string_append_printf(text, "# %s\n", step->sentence);
  ms_text_diff_print(text, stage, ignore_flags, NULL);
}

static MsExitStatus compare_functions(Comparison *comparison, size_t old_index, size_t new_index) {
  g_auto(MsCliPair) pair;
  if (!ms_cli_pair(&pair, comparison->cli, comparison->before, old_index, comparison->after,
                   new_index))
    return MS_EXIT_ERROR;
  if (comparison->before == comparison->after)
    pair.comparison.from_entry = 0;
  g_autoptr(GError) error = NULL;
  g_autoptr(MsStage) stage = ms_comparison_stage(&pair.comparison, MS_DETAIL_STEPS, &error);
  if (!stage)
    return ms_cli_report(error);
  if (!ms_stage_differs(stage, comparison->ignore_flags))
    return MS_EXIT_FINE;

  begin_function(comparison, stage->before->name, "changed");
  if (comparison->json) {
    ms_json_stage(comparison->json, stage, true);
    add_json_lines(comparison->json, stage, comparison->ignore_flags);
    json_builder_end_object(comparison->json);
  } else {
    print_changes(comparison->text, stage, comparison->ignore_flags);
  }
  return MS_EXIT_DIFFERENT;
}

static MsExitStatus compare_sources(Comparison *comparison) {
  MsExitStatus worst = MS_EXIT_FINE;
  size_t other;
  for (size_t i = 0; i < ms_source_n_functions(comparison->before); i++) {
    const char *name = ms_source_function_name(comparison->before, i);
    if (!ms_source_is_chosen(comparison->before, i, comparison->cli->function))
      continue;
    MsExitStatus status = ms_source_find_function(comparison->after, name, &other)
                              ? compare_functions(comparison, i, other)
                              : report_unpaired(comparison, name, false);
    worst = MAX(worst, status);
  }
  for (size_t i = 0; i < ms_source_n_functions(comparison->after); i++) {
    const char *name = ms_source_function_name(comparison->after, i);
    if (!ms_source_is_chosen(comparison->after, i, comparison->cli->function) ||
        ms_source_find_function(comparison->before, name, &other))
      continue;
    MsExitStatus status = report_unpaired(comparison, name, true);
    worst = MAX(worst, status);
  }
  return worst;
}

static MsExitStatus compare_check(Comparison *comparison, const MsCheckChange *check) {
  comparison->prefixes = check->prefixes;
  if (check->is_added || check->is_removed)
    return report_unpaired(comparison, check->function, check->is_added);
  if (check->before && !check->differs_in_data) {
    g_autoptr(MsSource) before = comparison->before = ms_source_new_of_function("", check->before);
    g_autoptr(MsSource) after = comparison->after = ms_source_new_of_function("", check->after);
    return compare_functions(comparison, 0, 0);
  }
  begin_function(comparison, check->function, "changed");
  if (comparison->json) {
    ms_json_string(comparison->json, "diff", check->diff);
    json_builder_end_object(comparison->json);
  } else {
    g_string_append_printf(comparison->text, "%s\n%s", _("as text"), check->diff);
  }
  return MS_EXIT_DIFFERENT;
}

static MsExitStatus compare_checks(Comparison *comparison) {
  const char *chosen = comparison->cli->function;
  const GArray *functions = comparison->test->functions;
  MsExitStatus worst = MS_EXIT_FINE;
  for (uint32_t i = 0; i < functions->len; i++) {
    const MsCheckChange *check = &g_array_index(functions, MsCheckChange, i);
    if (check->is_same || (chosen && !ms_symbol_is_named(check->function, chosen)))
      continue;
    MsExitStatus status = compare_check(comparison, check);
    worst = MAX(worst, status);
  }
  return worst;
}

/* The changed lines of a test that are in no function's checks. */
static MsExitStatus add_rest(Comparison *comparison) {
  if (!comparison->test || comparison->test->n_rest_lines == 0 || comparison->cli->function)
    return MS_EXIT_FINE;
  if (comparison->json) {
    ms_json_string(comparison->json, "diff", comparison->test->rest->str);
  } else {
    begin_text(comparison);
    g_string_append(comparison->text, comparison->test->rest->str);
  }
  return MS_EXIT_DIFFERENT;
}

static MsExitStatus compare_and_write(Comparison *comparison) {
  const MsCli *cli = comparison->cli;
  g_autoptr(GString) text = g_string_new(NULL);
  g_autoptr(JsonBuilder) json = cli->json ? json_builder_new() : NULL;
  comparison->text = text;
  comparison->json = json;
  if (json)
    ms_json_begin_array(json_builder_begin_object(json), "functions");
  MsExitStatus status = (comparison->test ? compare_checks : compare_sources)(comparison);
  if (json)
    json_builder_end_array(json);
  MsExitStatus of_rest = add_rest(comparison);
  status = MAX(status, of_rest);
  if (json)
    json_builder_end_object(json);
  MsExitStatus written = json ? ms_cli_write_json(cli, json) : ms_cli_write(cli, text);
  return MAX(status, written);
}

static MsExitStatus compare_files(Comparison *comparison, GBytes *const piped[2]) {
  const MsCli *cli = comparison->cli;
  g_autoptr(MsSource) before = NULL;
  g_autoptr(MsSource) after = NULL;
  size_t index;
  if (!open_source(cli, cli->files[0], piped[0], &before) ||
      (cli->files[1] && !open_source(cli, cli->files[1], piped[1], &after)))
    return MS_EXIT_ERROR;
  if (!cli->files[1] && ms_source_kind(before) != MS_SOURCE_LOG)
    return ms_cli_fail(_("“diff” takes two files, or one that holds a before and an after"));
  comparison->before = before;
  comparison->after = cli->files[1] ? after : before;
  if (cli->function && !ms_source_find_chosen(before, cli->function, &index) &&
      !ms_source_find_chosen(comparison->after, cli->function, &index))
    return ms_cli_fail(_("neither file has a function “%s”"), cli->function);
  return compare_and_write(comparison);
}

static MsExitStatus run(const MsSubcommand *command, char ***argv) {
  g_auto(MsCli) cli = {0};
  Comparison comparison = {.cli = &cli};
  gboolean ignore_checks = false;
  const GOptionEntry options[] = {
      {"ignore-flags", 0, 0, G_OPTION_ARG_NONE, &comparison.ignore_flags,
       N_("Leave out changes to flags, live-ins and probabilities alone")},
      {"ignore-checks", 0, 0, G_OPTION_ARG_NONE, &ignore_checks,
       N_("Compare two versions of a test by their own code, not by their CHECK lines")},
      {NULL}};
  if (!ms_cli_parse(&cli, command, options, argv))
    return MS_EXIT_ERROR;

  g_autoptr(GError) error = NULL;
  GBytes *piped[2] = {0};
  bool may_be_tests = cli.files[1] && !ignore_checks && !cli.stage && !cli.llc_args[0];
  g_autoptr(MsPatch) patch =
      may_be_tests ? ms_patch_from_tests(cli.files[0], cli.files[1], piped, &error) : NULL;
  G_GNUC_UNUSED g_autoptr(GBytes) first = piped[0], second = piped[1];
  MsTargetSpec target = ms_cli_target(&cli);
  g_autoptr(MsTestChange) test =
      patch ? ms_test_change_new(ms_patch_file(patch, 0), true, &target) : NULL;
  comparison.test = test;
  if (error)
    return ms_cli_report(error);
  return test ? compare_and_write(&comparison) : compare_files(&comparison, piped);
}

const MsSubcommand ms_command_diff = {
    .name = "diff",
    .usage = N_("BEFORE [AFTER]"),
    .summary = N_("Show how two files differ, ignoring renumbering"),
    .takes = MS_CLI_OUTPUT | MS_CLI_STAGE | MS_CLI_LLC_ARGS,
    .min_files = 1,
    .max_files = 2,
    .run = run,
};
