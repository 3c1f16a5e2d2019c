/* One run of llc that prints its passes into a dump index, and what is said if it fails. */
#include "source/ms-source-private.h"

#include <glib/gi18n-lib.h>

/* Puts llc's complaint about the input in the form that all errors in files have. False if it
 * names no place. */
static bool place_complaint(const MsSource *source, const MsLlcJob *job, const char *message,
                            GError **error) {
  g_autofree char *name = g_regex_escape_string(job->path ? job->path : "<stdin>", -1);
  g_autofree char *pattern =
      g_strdup_printf("error: (?:.*: )?(?:\\./)?%s:(\\d+):(\\d+): (?:error: )?(.+)", name);
  g_autoptr(GRegex) regex = g_regex_new(pattern, 0, 0, NULL);
  g_autoptr(GMatchInfo) match = NULL;
  if (!regex || source->file.kind == MS_SOURCE_BITCODE || !g_regex_match(regex, message, 0, &match))
    return false;
  g_auto(GStrv) parts = g_match_info_fetch_all(match);
  /* Often the file is sound, and only newer than this llc. */
  g_autofree char *llc = g_filename_display_basename(job->llc->path);
  bool is_of_clang = source->file.kind == MS_SOURCE_PROGRAM;
  g_autofree char *complaint = g_strdup_printf(
      is_of_clang ? _("%s cannot read the IR that clang made: %s. Use a clang of the same version.")
                  : _("%s cannot read this: %s"),
      llc, parts[3]);
  if (is_of_clang)
    ms_source_fail(source, MS_ERROR_CHILD, complaint, error);
  else
    ms_source_fail_at(source, MS_ERROR_CHILD, g_ascii_strtoull(parts[1], NULL, 10),
                      g_ascii_strtoull(parts[2], NULL, 10), complaint, error);
  return true;
}

/* llc's own words for this speak of -O0, or are a crash. */
static bool starts_too_early(MsSource *source, const char *name) {
  size_t index;
  if (!name ||
      !g_strv_contains((const char *const *)source->llc_options.words, MS_SOURCE_DEFAULT_START) ||
      !ms_source_find_function(source, name, &index))
    return false;
  g_autoptr(MsFunction) input = ms_source_read_function(source, index, 0, NULL);
  const MsInstr *blame;
  return input && !ms_function_is_ssa(input, &blame);
}

static bool fail_as_llc_did(MsSource *source, const MsDumpRun *run, const MsLlcResult *result,
                            GError **error) {
  MsSourceProgress last = {0};
  ms_dump_index_describe(run->dumps, &last);
  const GError *cause = ms_dump_indexer_error(run->indexer);
  if (cause)
    return ms_source_fail(source, MS_ERROR_LIMIT, cause->message, error);
  g_autofree char *message = ms_dump_indexer_message(run->indexer, result->summary);
  if (!last.function && place_complaint(source, run->job, message, error))
    return false;
  const char *advice = starts_too_early(source, last.function)
                           ? _("The function is past SSA form, but llc started at finalize-isel. "
                               "Name a later pass with -start-after.")
                           : NULL;
  g_autofree char *advised = g_strjoin("\n", message, advice, NULL);
  return ms_source_fail(source, MS_ERROR_CHILD, advised, error);
}

static bool stream(MsSource *source, const MsDumpRun *run, char **command, MsLlcResult *result,
                   GCancellable *cancellable, GError **error) {
  if (!ms_llc_job_stream(run->job, command, ms_dump_indexer_reader(run->indexer), result,
                         cancellable, error))
    return false;
  ms_dump_indexer_finish(run->indexer, result);
  if (result->end == MS_LLC_CANCELLED)
    return !g_cancellable_set_error_if_cancelled(cancellable, error);
  return (result->end == MS_LLC_SUCCEEDED && !ms_dump_indexer_error(run->indexer)) ||
         fail_as_llc_did(source, run, result, error);
}

void ms_source_note_command(MsSource *source, char **command) {
  g_autofree char *quoted =
      ms_source_quote_commands(&source->program, (const char *const *)command);
  G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&source->lock);
  source->command = ms_arena_strdup(source->arena, quoted);
}

bool ms_source_print_passes(MsSource *source, const MsDumpRun *run, MsLlcResult *result,
                            GCancellable *cancellable, GError **error) {
  const MsLlcJob *job = run->job;
  const char *only = run->functions && !run->functions[1] ? run->functions[0] : NULL;
  bool takes_ir = source->options.whole_compile && !job->is_mir;
  g_autoptr(MsIrPlan) plan = takes_ir ? ms_ir_plan_new(job, only, cancellable) : NULL;
  if (takes_ir)
    ms_dump_indexer_take_ir(run->indexer, plan);
  g_auto(GStrv) of_machine_code = ms_llc_job_print_command(job, run->functions, run->passes);
  g_auto(GStrv) command = ms_ir_plan_extend_command(plan, of_machine_code);
  if (run->is_the_command)
    ms_source_note_command(source, command);
  if (job->is_mir) {
    g_auto(GStrv) first = ms_llc_job_input_command(job, only);
    if (!stream(source, run, first, result, cancellable, error))
      return false;
    ms_llc_result_clear(result);
  }
  return stream(source, run, command, result, cancellable, error);
}
