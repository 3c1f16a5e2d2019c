/* Chooses how llc prints a source's passes: in one run, from a slice, or in pieces. */
#include "base/ms-symbol.h"
#include "source/split/ms-split.h"

enum {
  WORTH_SPLITTING_BYTES = 16 * 1024
};

/* One try at compiling. Owns its members but the first three, and they may be NULL. */
typedef struct {
  MsSource *source;
  MsDumpIndexer *indexer;
  const MsLlcJob *job;
  GBytes *ir; /* As text. */
  MsModuleMap *map;
  MsSlicer *slicer;
  char **passes;
} Attempt;

static void clear_attempt(Attempt *attempt) {
  g_clear_pointer(&attempt->slicer, ms_slicer_free);
  g_clear_pointer(&attempt->map, ms_module_map_free);
  g_clear_pointer(&attempt->ir, g_bytes_unref);
  g_strfreev(attempt->passes);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Attempt, clear_attempt)

static GBytes *read_ir(MsSource *source, const MsLlcJob *job, GCancellable *cancellable) {
  if (job->is_mir)
    return NULL;
  GBytes *ir = source->file.kind == MS_SOURCE_BITCODE ? ms_llc_job_disassemble(job, cancellable)
                                                      : g_bytes_ref(job->input);
  if (ir && source->file.kind != MS_SOURCE_IR)
    ms_origins_read_ir(source->origins, ir);
  return ir;
}

/* Each llc would write such a file anew, and without comments no assembly can be compared. */
static bool forbids_slices(const char *const *options) {
  for (; *options; options++) {
    if (g_regex_match_simple("^--?(asm-verbose|[-\\w]*(output|file|path|dir|dump|prefix)[-\\w]*)",
                             *options, G_REGEX_RAW, 0) &&
        !ms_llc_options_have(MS_WORDS(*options), MS_LLC_OPTION_OUTPUT))
      return true;
  }
  return false;
}

static const MsArch *find_arch(const Attempt *attempt) {
  const char *const *options = attempt->job->options;
  g_autofree char *of_module = ms_module_map_triple(attempt->map);
  const char *triple = ms_run_line_option(options, "march") ?: ms_run_line_option(options, "mtriple") ?: of_module;
  return triple ? ms_arch_for_triple(triple) : NULL;
}

static void map_module(Attempt *attempt) {
  if (!attempt->ir || g_bytes_get_size(attempt->ir) < WORTH_SPLITTING_BYTES ||
      forbids_slices(attempt->job->options))
    return;
  attempt->map = ms_module_map_new(attempt->ir);
  if (attempt->map && ms_split_is_possible(attempt->map))
    attempt->slicer = ms_slicer_new(attempt->map, find_arch(attempt), attempt->job->options);
}

/* The passes are the same for any module of a target, and llc reads an empty one soonest. */
static char **list_passes(const Attempt *attempt, GCancellable *cancellable) {
  if (!attempt->slicer)
    return ms_llc_job_is_worth_filtering(attempt->job)
               ? ms_llc_job_passes_to_filter(attempt->job, cancellable)
               : NULL;
  g_autoptr(GBytes) empty = ms_slicer_cut(attempt->slicer, NULL, 0);
  MsLlcJob job = *attempt->job;
  job.path = NULL;
  job.input = empty;
  return ms_llc_job_passes_to_filter(&job, cancellable);
}

/* What is shown and copied is the one command that prints the same passes. */
static void note_whole_command(const Attempt *attempt, const char *const *functions) {
  g_auto(GStrv) command = ms_llc_job_print_command(attempt->job, functions, attempt->passes);
  ms_source_note_command(attempt->source, command);
}

static bool print(const Attempt *attempt, const MsLlcJob *job, const char *const *functions,
                  GCancellable *cancellable, GError **error) {
  MsSource *source = attempt->source;
  MsDumpRun run = {.job = job,
                   .indexer = attempt->indexer,
                   .dumps = source->dumps,
                   .functions = functions,
                   .passes = attempt->passes,
                   .is_the_command = job == attempt->job};
  g_auto(MsLlcResult) result = {0};
  bool printed = ms_source_print_passes(source, &run, &result, cancellable, error);
  source->was_stopped = result.end >= MS_LLC_HUNG;
  return printed;
}

/* One function. */

/* As ms_source_is_chosen() has it. */
static void find_chosen(const Attempt *attempt, GPtrArray *functions, GPtrArray *symbols) {
  const char *name = attempt->source->options.function;
  for (int is_demangled = 0; is_demangled <= 1 && functions->len == 0; is_demangled++) {
    for (guint i = 0; i < attempt->map->entities->len; i++) {
      const MsEntity *entity = ms_module_map_entity(attempt->map, i);
      g_autofree char *symbol =
          entity->kind == MS_ENTITY_FUNCTION ? ms_entity_symbol(entity) : NULL;
      if (!symbol || !(is_demangled ? ms_symbol_is_named(symbol, name) : g_str_equal(symbol, name)))
        continue;
      g_ptr_array_add(functions, (void *)entity);
      g_ptr_array_add(symbols, g_steal_pointer(&symbol));
    }
  }
}

/* To wait for a run of the whole module would take longer than all else, so a slice serves only
 * where it is known to be exact. Text made from bitcode has lost the order of its uses. */
static bool print_chosen(const Attempt *attempt, GCancellable *cancellable, GError **error) {
  MsSource *source = attempt->source;
  g_autoptr(GPtrArray) functions = g_ptr_array_new();
  g_autoptr(GPtrArray) symbols = g_ptr_array_new_null_terminated(1, g_free, true);
  find_chosen(attempt, functions, symbols);
  bool is_exact = functions->len > 0 && source->file.kind != MS_SOURCE_BITCODE;
  for (guint i = 0; i < functions->len; i++)
    is_exact &= ms_slicer_is_exact(attempt->slicer, functions->pdata[i]);
  if (symbols->len == 0)
    g_ptr_array_add(symbols, g_strdup(source->options.function));
  const char *const *names = (const char *const *)symbols->pdata;
  if (!is_exact)
    return print(attempt, attempt->job, names, cancellable, error);

  note_whole_command(attempt, names);
  g_autoptr(GBytes) slice =
      ms_slicer_cut(attempt->slicer, (const MsEntity *const *)functions->pdata, functions->len);
  MsLlcJob job = *attempt->job;
  job.path = NULL;
  job.input = slice;
  g_autoptr(GError) failure = NULL;
  if (print(attempt, &job, names, cancellable, &failure))
    return true;
  if (source->was_stopped || ms_source_n_functions(source) > 0) {
    g_propagate_error(error, g_steal_pointer(&failure));
    return false;
  }
  /* A complaint about the input must have its place in the file. */
  ms_dump_indexer_restart(attempt->indexer);
  return print(attempt, attempt->job, names, cancellable, error);
}

/* All of them. */

static bool print_in_pieces(const Attempt *attempt, GCancellable *cancellable, GError **error) {
  note_whole_command(attempt, NULL);
  MsPieceSetting setting = {.source = attempt->source,
                            .job = *attempt->job,
                            .module = attempt->ir,
                            .slicer = attempt->slicer,
                            .passes = attempt->passes};
  return ms_split_load(&setting, attempt->map, attempt->indexer, cancellable, error);
}

static bool compile(MsSource *source, MsDumpIndexer *indexer, const MsLlcJob *job,
                    GCancellable *cancellable, GError **error) {
  ms_origins_set_options(source->origins, job->options);
  g_auto(Attempt) attempt = {
      .source = source, .indexer = indexer, .job = job, .ir = read_ir(source, job, cancellable)};
  const char *function = source->options.function;
  g_mutex_lock(&source->lock);
  source->n_expected = function ? 1 : ms_origins_n_functions(source->origins);
  g_mutex_unlock(&source->lock);
  if (function || ms_source_has_output(source))
    map_module(&attempt);
  attempt.passes = list_passes(&attempt, cancellable);
  if (attempt.slicer)
    return (function ? print_chosen : print_in_pieces)(&attempt, cancellable, error);
  const char *only = ms_origins_as_symbol(source->origins, function);
  return print(&attempt, job, only ? MS_WORDS(only) : NULL, cancellable, error);
}

bool ms_source_run_llc(MsSource *source, MsDumpIndexer *indexer, GCancellable *cancellable,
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
  for (size_t function = 0; function < ms_source_n_functions(source); function++) {
    if (g_cancellable_set_error_if_cancelled(cancellable, error) ||
        !ms_source_add_assembly(source, indexer, function, cancellable, error))
      return false;
  }
  return true;
}
