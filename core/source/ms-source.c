#include "source/ms-source-private.h"

#include "mir/file/ms-run-lines.h"

#include "base/ms-suggestion.h"
#include "base/ms-symbol.h"
#include "source/compile/ms-source-options.h"
#include "source/paste/ms-paste.h"

#include <glib/gi18n-lib.h>

#define HOLD_LOCK(source) \
  G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&(source)->lock)

/* Opening. */

static void clear_source(void *data) {
  MsSource *source = data;
  g_clear_pointer(&source->stages, ms_stage_maker_free);
  g_clear_pointer(&source->dumps, ms_dump_index_free);
  g_clear_pointer(&source->origins, ms_origins_free);
  g_clear_pointer(&source->module, ms_module_unref);
  g_clear_pointer(&source->assembly, ms_asm_file_unref);
  g_clear_pointer(&source->printed, ms_asm_file_unref);
  g_mutex_clear(&source->assembly_lock);
  g_clear_pointer(&source->given, ms_function_unref);
  g_clear_pointer(&source->run_lines, g_ptr_array_unref);
  ms_compilers_clear(&source->compilers);
  ms_clang_result_clear(&source->program);
  g_clear_pointer(&source->llc_input, g_bytes_unref);
  g_clear_pointer(&source->all_words, g_ptr_array_unref);
  ms_llc_result_clear(&source->plain_result);
  ms_once_clear(&source->preparation);
  ms_once_clear(&source->plain_run);
  g_mutex_clear(&source->words_lock);
  ms_notices_free(source->notices);
  ms_chosen_options_clear(&source->llc_options);
  g_clear_pointer(&source->offered, g_ptr_array_unref);
  ms_source_file_clear(&source->file);
  ms_arena_unref(source->arena);
  g_mutex_clear(&source->lock);
}

MsSource *ms_source_ref(MsSource *source) {
  return g_atomic_rc_box_acquire(source);
}

void ms_source_unref(MsSource *source) {
  g_atomic_rc_box_release_full(source, clear_source);
}

MsSourceOptions ms_source_options_copy(MsArena *arena, const MsSourceOptions *options) {
  MsSourceOptions copy = *options;
  const char **strings[] = {&copy.target.triple,   &copy.target.cpu, &copy.target.features,
                            &copy.function,        &copy.llc,        &copy.clang,
                            &copy.compile_commands};
  for (size_t i = 0; i < G_N_ELEMENTS(strings); i++)
    *strings[i] = ms_arena_strdup(arena, *strings[i]);
  copy.llc_args = options->llc_args ? ms_arena_strdupv(arena, options->llc_args) : NULL;
  copy.clang_args = options->clang_args ? ms_arena_strdupv(arena, options->clang_args) : NULL;
  return copy;
}

static bool read_outline(MsSource *source, GError **error) {
  MsSourceFile *file = &source->file;
  if (file->is_paste && !ms_paste_unwrap(file, &source->options.target, source->notices, error))
    return false;
  g_autofree char *name = g_filename_display_name(file->name);
  if (file->kind == MS_SOURCE_MIR &&
      !(source->module = ms_module_new(name, file->bytes, &source->options.target, error)))
    return false;
  if (file->kind == MS_SOURCE_ASM &&
      !(source->assembly = ms_asm_file_new(name, file->bytes, &source->options.target, error)))
    return false;
  if (source->assembly && ms_asm_file_n_functions(source->assembly) == 0)
    ms_notices_add(source->notices, 0, 0, _("the file is assembly, but has no function"));
  if (source->module)
    ms_module_tell_skipped(source->module, source->notices);
  MsSlice ir = {g_bytes_get_data(file->bytes, NULL),
                file->kind == MS_SOURCE_IR ? g_bytes_get_size(file->bytes) : 0};
  g_autoptr(GPtrArray) of_ir = ms_run_lines_parse(ir);
  source->run_lines =
      g_ptr_array_ref(source->module ? (GPtrArray *)ms_module_run_lines(source->module) : of_ir);
  source->offered = ms_source_options_offered(source->run_lines);
  return true;
}

/* Takes what `file` owns. */
static MsSource *new_source(MsSourceFile *file, const MsSourceOptions *options, GError **error) {
  options = options ? options : &(MsSourceOptions){0};
  g_autoptr(MsSource) source = g_atomic_rc_box_new0(MsSource);
  g_mutex_init(&source->lock);
  g_mutex_init(&source->words_lock);
  g_mutex_init(&source->assembly_lock);
  ms_once_init(&source->preparation);
  ms_once_init(&source->plain_run);
  source->all_words = g_ptr_array_new_with_free_func((GDestroyNotify)g_strfreev);
  source->file = *file;
  *file = (MsSourceFile){0};
  source->arena = ms_arena_new();
  source->notices = ms_notices_new(source->file.name);
  source->options = ms_source_options_copy(source->arena, options);
  if (!read_outline(source, error))
    return NULL;
  source->options.run_llc |= options->follow_run_line && ms_run_lines_run_passes(source->run_lines);
  if (ms_source_has_passes(source)) {
    source->origins = ms_origins_new(&source->file, source->module);
    source->dumps = ms_dump_index_new();
    source->stages = ms_stage_maker_new(source->dumps);
    source->llc_options = ms_source_choose_options(source, options);
  }
  return g_steal_pointer(&source);
}

MsSource *ms_source_open(const char *path, const MsSourceOptions *options, GError **error) {
  g_auto(MsSourceFile) file = {0};
  return ms_source_file_open(&file, path, error) ? new_source(&file, options, error) : NULL;
}

MsSource *ms_source_new(const char *name, GBytes *bytes, const MsSourceOptions *options,
                        GError **error) {
  g_auto(MsSourceFile) file = {0};
  return ms_source_file_take_bytes(&file, name, bytes, error) ? new_source(&file, options, error)
                                                              : NULL;
}

MsSource *ms_source_open_side(const char *path, const MsSourceOptions *options, GError **error) {
  if (!g_str_equal(path, "/dev/null"))
    return ms_source_open(path, options, error);
  static const char nothing[] = "--- |\n  ; No functions.\n...\n";
  g_autoptr(GBytes) bytes = g_bytes_new_static(nothing, strlen(nothing));
  MsSource *source = ms_source_new(path, bytes, NULL, error);
  /* It is no news here that there are no functions. */
  ms_notices_free(source->notices);
  source->notices = ms_notices_new(path);
  return source;
}

MsSource *ms_source_new_of_function(const char *name, MsFunction *function) {
  MsSource *source = g_atomic_rc_box_new0(MsSource);
  g_mutex_init(&source->lock);
  source->file = (MsSourceFile){.name = g_strdup(name), .kind = MS_SOURCE_MIR};
  source->arena = ms_arena_new();
  source->notices = ms_notices_new(name);
  source->given = ms_function_ref(function);
  source->state = MS_SOURCE_COMPLETE;
  return source;
}

/* The source as a whole. */

MsSourceKind ms_source_kind(const MsSource *source) {
  return source->file.kind;
}

const char *ms_source_name(const MsSource *source) {
  return source->file.name;
}

MsNotices *ms_source_notices(const MsSource *source) {
  return source->notices;
}

bool ms_source_is_verbatim(const MsSource *source) {
  return !source->file.is_paste && ms_notices_count(source->notices) == 0;
}

MsModule *ms_source_module(const MsSource *source) {
  return source->module;
}

bool ms_source_has_passes(const MsSource *source) {
  return source->file.kind == MS_SOURCE_MIR ? source->options.run_llc
                                            : source->file.kind != MS_SOURCE_ASM;
}

const char *ms_source_command(MsSource *source) {
  HOLD_LOCK(source);
  return source->command;
}

MsSourceProgress ms_source_progress(MsSource *source) {
  MsSourceProgress progress = {.fraction = -1};
  HOLD_LOCK(source);
  progress.state = source->state;
  progress.slow_seconds = source->slow_seconds;
  progress.is_in_clang = source->is_in_clang;
  if (source->dumps)
    ms_dump_index_describe(source->dumps, &progress);
  progress.version += (source->command != NULL) + (source->state != MS_SOURCE_LOADING);
  size_t n_begun = source->indexer ? ms_dump_indexer_n_begun(source->indexer) : 0;
  if (source->slow_seconds > 0) {
    progress.function = source->slow_function;
    progress.pass = source->slow_pass;
  }
  progress.is_outdated = source->is_outdated;
  progress.n_functions = source->n_expected;
  progress.n_done = MIN(MAX(source->n_done, MAX(n_begun, 1) - 1), source->n_expected);
  if (source->state != MS_SOURCE_LOADING)
    progress.fraction = 1;
  else if (source->fraction > 0)
    progress.fraction = source->fraction;
  else if (source->n_expected > 1 && n_begun > 0)
    progress.fraction = (double)(MIN(n_begun, source->n_expected) - 1) / (double)source->n_expected;
  return progress;
}

void ms_source_note_share(MsSource *source, size_t n_done, size_t n_functions, double fraction) {
  HOLD_LOCK(source);
  source->n_done = n_done;
  source->n_expected = n_functions;
  source->fraction = fraction;
}

void ms_source_note_outdated(MsSource *source) {
  HOLD_LOCK(source);
  source->is_outdated = true;
}

void ms_source_prefer(MsSource *source, const char *name) {
  HOLD_LOCK(source);
  if (source->state == MS_SOURCE_LOADING && g_strcmp0(source->preferred, name) != 0)
    source->preferred = ms_arena_strdup(source->arena, name);
}

/* Functions and entries. */

bool ms_source_is_pending(MsSource *source, size_t function) {
  return source->dumps && ms_dump_index_is_pending(source->dumps, function);
}

size_t ms_source_n_functions(MsSource *source) {
  if (source->given)
    return 1;
  if (source->assembly)
    return ms_asm_file_n_functions(source->assembly);
  return source->dumps ? ms_dump_index_n_functions(source->dumps)
                       : ms_module_n_functions(source->module);
}

const char *ms_source_function_name(MsSource *source, size_t function) {
  if (source->given)
    return source->given->name;
  if (source->assembly)
    return ms_asm_file_function_name(source->assembly, function);
  return source->dumps ? ms_dump_index_function(source->dumps, function)->name
                       : ms_module_function_name(source->module, function);
}

bool ms_source_find_function(MsSource *source, const char *name, size_t *function) {
  if (source->given) {
    *function = 0;
    return g_str_equal(name, source->given->name);
  }
  if (source->assembly)
    return ms_asm_file_find_function(source->assembly, name, function);
  return source->dumps ? ms_dump_index_find_function(source->dumps, name, function)
                       : ms_module_find_function(source->module, name, function);
}

bool ms_source_is_chosen(MsSource *source, size_t function, const char *name) {
  const char *symbol = ms_source_function_name(source, function);
  size_t exact;
  return !name ||
         (ms_source_find_function(source, name, &exact) ? g_str_equal(symbol, name)
                                                        : ms_symbol_is_named(symbol, name));
}

bool ms_source_find_chosen(MsSource *source, const char *name, size_t *function) {
  if (name && ms_source_find_function(source, name, function))
    return true;
  for (*function = 0; *function < ms_source_n_functions(source); ++*function)
    if (ms_source_is_chosen(source, *function, name))
      return true;
  return false;
}

char *ms_source_spelling_hint(MsSource *source, const char *name) {
  MsSuggestion suggestion = {.typed = name};
  if (source->origins) /* It knows those that were left out. */
    ms_origins_offer_names(source->origins, &suggestion);
  for (size_t i = 0; i < ms_source_n_functions(source); i++)
    ms_suggestion_offer(&suggestion, ms_source_function_name(source, i));
  return ms_suggestion_text(&suggestion);
}

uint32_t ms_source_count_blocks(MsSource *source, size_t function) {
  if (source->given)
    return source->given->n_blocks;
  if (source->assembly)
    return ms_asm_file_count_blocks(source->assembly, function);
  return source->dumps ? ms_dump_index_entry(source->dumps, function, 0).snapshot->n_blocks
                       : ms_module_count_blocks(source->module, function);
}

size_t ms_source_n_entries(MsSource *source, size_t function) {
  return source->dumps ? ms_dump_index_n_entries(source->dumps, function) : 1;
}

MsSourceEntry ms_source_entry(MsSource *source, size_t function, size_t entry) {
  if (source->given)
    return (MsSourceEntry){.language = source->given->header->language};
  if (source->assembly)
    return (MsSourceEntry){.language = MS_LANGUAGE_ASM};
  return source->dumps ? ms_dump_index_summarise(source->dumps, function, entry)
                       : (MsSourceEntry){0};
}

static int rank_work(const MsSourceEntry *run) {
  if (run->failure_kind == MS_FAILURE_ENDED || run->failure_kind == MS_FAILURE_REJECTED)
    return 3;
  return run->changed + (ms_counts_size(run->counts, true) > 0);
}

/* greedy's assignments are in no dump, and targets allocate their ordinary registers last. */
bool ms_source_entry_outranks(const MsSourceEntry *run, const MsSourceEntry *earlier) {
  return rank_work(run) > rank_work(earlier) ||
         (rank_work(run) == rank_work(earlier) && g_str_equal(run->pass, "greedy"));
}

bool ms_source_find_run(MsSource *source, size_t function, const char *pass, uint32_t instance,
                        size_t *entry) {
  for (size_t i = 0, count = ms_source_n_entries(source, function); i < count; i++) {
    MsSourceEntry about = ms_source_entry(source, function, i);
    if (g_strcmp0(about.pass, pass) == 0 && about.instance == instance) {
      *entry = i;
      return true;
    }
  }
  return false;
}

/* A pass also goes by its class, and is found in an entry that it shares. */
static bool is_called(const MsSourceEntry *run, const char *name) {
  if (!run->pass)
    return g_str_equal(name, MS_PASS_INPUT);
  g_auto(GStrv) passes =
      run->language == MS_LANGUAGE_IR ? g_strsplit(run->pass, MS_PASS_JOINER, -1) : NULL;
  return g_str_equal(run->pass, name) ||
         (passes &&
          (g_str_equal(run->title, name) || g_strv_contains((const char *const *)passes, name)));
}

bool ms_source_find_entry(MsSource *source, size_t function, const char *pass, size_t *entry) {
  g_auto(GStrv) parts = g_strsplit(pass, ",", 2);
  guint64 instance = 0;
  if (parts[0] && parts[1])
    return g_ascii_string_to_unsigned(parts[1], 10, 0, UINT32_MAX, &instance, NULL) &&
           ms_source_find_run(source, function, parts[0], (uint32_t)instance, entry);
  MsSourceEntry best = {0};
  bool is_found = false;
  for (size_t i = 0, count = ms_source_n_entries(source, function); i < count; i++) {
    MsSourceEntry run = ms_source_entry(source, function, i);
    if (is_called(&run, pass) && (!is_found || ms_source_entry_outranks(&run, &best))) {
      best = run;
      is_found = true;
      *entry = i;
    }
  }
  return is_found;
}

MsFunction *ms_source_read_function(MsSource *source, size_t function, size_t entry,
                                    GError **error) {
  if (source->given)
    return ms_function_ref(source->given);
  if (source->assembly)
    return ms_asm_file_read_function(source->assembly, function, error);
  if (!source->dumps)
    return ms_module_read_function(source->module, function, error);
  const MsSnapshot *snapshot = ms_dump_index_entry(source->dumps, function, entry).snapshot;
  return ms_dump_index_read_function(source->dumps, function, snapshot, error);
}

MsStage *ms_source_stage(MsSource *source, size_t function, size_t entry, GError **error) {
  if (source->stages)
    return ms_stage_maker_make(source->stages, function, entry, error);
  g_autoptr(MsFunction) input = ms_source_read_function(source, function, entry, error);
  return input ? ms_stage_new_input(input) : NULL;
}
