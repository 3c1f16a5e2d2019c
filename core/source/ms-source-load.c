/* Fills a source's dump index, from its log or by running llc. */
#include "source/ms-source-private.h"

#include "source/compile/ms-source-options.h"

#include <glib/gi18n-lib.h>
#include <string.h>

enum {
  CHUNK_BYTES = 256 * 1024
};

static bool fail(const MsSource *source, MsErrorCode code, const char *message, GError **error) {
  g_autofree char *name = g_filename_display_name(source->file.name);
  return ms_fail(error, code, "%s: %s", name, message);
}

static bool fail_at(const MsSource *source, MsErrorCode code, uint64_t line, uint64_t column,
                    const char *message, GError **error) {
  g_autofree char *name = g_filename_display_name(source->file.name);
  ms_error_set_at_line(error, code, name, source->file.bytes, line, column, message);
  return false;
}

/* Logs. */

static bool feed(MsSource *source, MsDumpIndexer *indexer, const char *bytes, size_t length,
                 GError **error) {
  if (!ms_log_reader_feed(ms_dump_indexer_reader(indexer), bytes, length)) {
    const GError *cause = ms_dump_indexer_error(indexer);
    return fail(
        source, MS_ERROR_LIMIT,
        cause ? cause->message
              : _("a line, a dump or the text between two dumps is far longer than llc prints"),
        error);
  }
  g_mutex_lock(&source->lock);
  source->fraction += source->file.size > 0 ? (double)length / (double)source->file.size : 0;
  source->fraction = MIN(source->fraction, 1);
  g_mutex_unlock(&source->lock);
  return true;
}

static bool feed_log(MsSource *source, MsDumpIndexer *indexer, GCancellable *cancellable,
                     GError **error) {
  size_t length = 0;
  const char *start = g_bytes_get_data(source->file.bytes, &length);
  for (size_t at = 0; at < length; at += CHUNK_BYTES) {
    if (g_cancellable_set_error_if_cancelled(cancellable, error) ||
        !feed(source, indexer, start + at, MIN(length - at, CHUNK_BYTES), error))
      return false;
  }
  g_autoptr(GInputStream) rest = g_steal_pointer(&source->file.rest);
  g_autofree char *chunk = g_malloc(CHUNK_BYTES);
  gssize got = 0;
  while (rest && (got = g_input_stream_read(rest, chunk, CHUNK_BYTES, cancellable, error)) > 0) {
    if (!feed(source, indexer, chunk, (size_t)got, error))
      return false;
  }
  return got == 0;
}

static bool index_log(MsSource *source, MsDumpIndexer *indexer, GCancellable *cancellable,
                      GError **error) {
  if (!feed_log(source, indexer, cancellable, error))
    return false;
  ms_log_reader_finish(ms_dump_indexer_reader(indexer));
  ms_dump_indexer_finish(indexer, NULL);
  const GError *cause = ms_dump_indexer_error(indexer);
  return !cause || fail(source, MS_ERROR_LIMIT, cause->message, error);
}

/* False for a pipe, which can be read only once. */
static bool rewind_log(MsSource *source) {
  g_auto(MsSourceFile) again = {0};
  if (!source->file.is_ordinary || !ms_source_file_open(&again, source->file.name, NULL) ||
      !g_bytes_equal(again.bytes, source->file.bytes))
    return false;
  source->file.rest = g_steal_pointer(&again.rest);
  return true;
}

/* A log of opt has nothing but LLVM IR, so that is shown although it was not asked for. */
static bool read_log(MsSource *source, MsDumpIndexer *indexer, GCancellable *cancellable,
                     GError **error) {
  bool is_held = !source->file.rest;
  if (source->options.whole_compile)
    ms_dump_indexer_take_ir(indexer, NULL);
  if (!index_log(source, indexer, cancellable, error))
    return false;
  if (!source->options.whole_compile && ms_source_n_functions(source) == 0 &&
      (is_held || rewind_log(source))) {
    ms_dump_indexer_take_ir(indexer, NULL);
    ms_dump_indexer_restart(indexer);
    ms_log_reader_rewind(ms_dump_indexer_reader(indexer));
    if (!index_log(source, indexer, cancellable, error))
      return false;
  }
  if (ms_source_n_functions(source) > 0 || source->options.function)
    return true;
  return fail_at(
      source, MS_ERROR_WRONG_KIND, 1, 1,
      _("there is no dump of machine code or of LLVM IR in this file. Such a dump starts with “# "
        "Machine code for function” or follows “*** IR Dump”; llc, opt and clang print them under "
        "-print-after-all and -print-changed."),
      error);
}

/* llc. */

/* Puts llc's complaint about the input in the form that all errors in files have. False if it
 * names no place. */
static bool place_complaint(const MsSource *source, const char *message, GError **error) {
  g_autofree char *name = g_regex_escape_string(
      source->file.llc_can_open && !source->llc_input ? source->file.name : "<stdin>", -1);
  g_autofree char *pattern =
      g_strdup_printf("error: (?:.*: )?(?:\\./)?%s:(\\d+):(\\d+): (?:error: )?(.+)", name);
  g_autoptr(GRegex) regex = g_regex_new(pattern, 0, 0, NULL);
  g_autoptr(GMatchInfo) match = NULL;
  if (!regex || source->file.kind == MS_SOURCE_BITCODE || !g_regex_match(regex, message, 0, &match))
    return false;
  g_auto(GStrv) parts = g_match_info_fetch_all(match);
  /* Often the file is sound, and only newer than this llc. */
  g_autofree char *llc = g_filename_display_basename(source->compilers.llc->path);
  g_autofree char *complaint = g_strdup_printf(_("%s cannot read this: %s"), llc, parts[3]);
  if (source->file.kind == MS_SOURCE_PROGRAM) {
    g_autofree char *advised = g_strdup_printf(
        _("%s cannot read the IR that clang made: %s. Use a clang of the same version."), llc,
        parts[3]);
    return !fail(source, MS_ERROR_CHILD, advised, error);
  }
  fail_at(source, MS_ERROR_CHILD, g_ascii_strtoull(parts[1], NULL, 10),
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

static bool fail_as_llc_did(MsSource *source, MsDumpIndexer *indexer, const MsLlcResult *result,
                            GError **error) {
  MsSourceProgress last = ms_source_progress(source);
  const GError *cause = ms_dump_indexer_error(indexer);
  if (cause)
    return fail(source, MS_ERROR_LIMIT, cause->message, error);
  g_autofree char *message = ms_dump_indexer_message(indexer, result->summary);
  if (!last.function && place_complaint(source, message, error))
    return false;
  const char *advice = starts_too_early(source, last.function)
                           ? _("The function is past SSA form, but llc started at finalize-isel. "
                               "Name a later pass with -start-after.")
                           : NULL;
  g_autofree char *advised = g_strjoin("\n", message, advice, NULL);
  return fail(source, MS_ERROR_CHILD, advised, error);
}

static bool stream(MsSource *source, MsDumpIndexer *indexer, const MsLlcJob *job, char **command,
                   GCancellable *cancellable, GError **error) {
  g_auto(MsLlcResult) result = {0};
  if (!ms_llc_job_stream(job, command, ms_dump_indexer_reader(indexer), &result, cancellable,
                         error))
    return false;
  source->was_stopped = result.end >= MS_LLC_HUNG;
  ms_dump_indexer_finish(indexer, &result);
  if (result.end == MS_LLC_CANCELLED)
    return !g_cancellable_set_error_if_cancelled(cancellable, error);
  return (result.end == MS_LLC_SUCCEEDED && !ms_dump_indexer_error(indexer)) ||
         fail_as_llc_did(source, indexer, &result, error);
}

static bool compile(MsSource *source, MsDumpIndexer *indexer, const MsLlcJob *job,
                    GCancellable *cancellable, GError **error) {
  ms_origins_set_options(source->origins, job->options);
  if (source->file.kind == MS_SOURCE_BITCODE)
    ms_origins_ask_llc(source->origins, job, cancellable);
  if (source->file.kind == MS_SOURCE_PROGRAM)
    ms_origins_read_ir(source->origins, job->input);
  const char *only = ms_origins_as_symbol(source->origins, source->options.function);
  bool takes_ir = source->options.whole_compile && !job->is_mir;
  g_autoptr(MsIrPlan) plan = takes_ir ? ms_ir_plan_new(job, only, cancellable) : NULL;
  if (takes_ir)
    ms_dump_indexer_take_ir(indexer, plan);
  g_auto(GStrv) of_machine_code = ms_llc_job_dump_command(job, only, cancellable);
  g_auto(GStrv) command = ms_ir_plan_extend_command(plan, of_machine_code);
  g_autofree char *quoted =
      ms_source_quote_commands(&source->program, (const char *const *)command);
  g_mutex_lock(&source->lock);
  source->command = ms_arena_strdup(source->arena, quoted);
  source->n_expected = source->options.function ? 1 : ms_origins_n_functions(source->origins);
  g_mutex_unlock(&source->lock);

  g_auto(GStrv) first = job->is_mir ? ms_llc_job_input_command(job, only) : NULL;
  return (!first || stream(source, indexer, job, first, cancellable, error)) &&
         stream(source, indexer, job, command, cancellable, error);
}

static bool run_llc(MsSource *source, MsDumpIndexer *indexer, GCancellable *cancellable,
                    GError **error) {
  MsLlcJob job;
  if (!ms_source_prepare_job(source, &job, cancellable, error))
    return false;
  GError *failure = NULL;
  while (!compile(source, indexer, &job, cancellable, &failure)) {
    if (ms_source_n_functions(source) > 0 || !ms_source_adapt_job(source, &job, failure->message)) {
      g_propagate_error(error, failure);
      return false;
    }
    g_clear_error(&failure);
    ms_dump_indexer_restart(indexer);
  }
  for (size_t function = 0; function < ms_source_n_functions(source); function++)
    if (!ms_source_add_assembly(source, indexer, function, cancellable, error))
      return false;
  return true;
}

static void set_state(MsSource *source, MsSourceState state, MsDumpIndexer *indexer) {
  g_mutex_lock(&source->lock);
  source->state = state;
  source->indexer = indexer;
  g_mutex_unlock(&source->lock);
}

bool ms_source_load(MsSource *source, GCancellable *cancellable, GError **error) {
  if (!source->dumps) {
    set_state(source, MS_SOURCE_COMPLETE, NULL);
    return true;
  }
  ms_origins_set_options(source->origins, (const char *const *)source->llc_options.words);
  g_autoptr(MsDumpIndexer) indexer =
      ms_dump_indexer_new(source->dumps, source->origins, source->options.function,
                          source->file.kind == MS_SOURCE_LOG ? source->notices : NULL);
  set_state(source, MS_SOURCE_LOADING, indexer);
  bool loaded = (source->file.kind == MS_SOURCE_LOG ? read_log : run_llc)(source, indexer,
                                                                          cancellable, error);
  MsSourceState ending =
      g_cancellable_is_cancelled(cancellable) ? MS_SOURCE_CANCELLED : MS_SOURCE_FAILED;
  set_state(source, loaded ? MS_SOURCE_COMPLETE : ending, NULL);
  return loaded;
}
