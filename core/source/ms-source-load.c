/* Fills a source's dump index, from its log or by running llc. */
#include "source/ms-source-private.h"

#include <glib/gi18n-lib.h>
#include <string.h>

enum {
  CHUNK_BYTES = 256 * 1024
};

bool ms_source_fail(const MsSource *source, MsErrorCode code, const char *message, GError **error) {
  g_autofree char *name = g_filename_display_name(source->file.name);
  return ms_fail(error, code, "%s: %s", name, message);
}

bool ms_source_fail_at(const MsSource *source, MsErrorCode code, uint64_t line, uint64_t column,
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
    return ms_source_fail(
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

/* `copy`, which may be NULL, gets what is streamed ahead of the first machine code. */
static bool feed_log(MsSource *source, MsDumpIndexer *indexer, GMemoryInputStream *copy,
                     GCancellable *cancellable, GError **error) {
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
    if (copy && !ms_dump_indexer_has_machine_code(indexer))
      g_memory_input_stream_add_data(copy, g_memdup2(chunk, (size_t)got), got, g_free);
  }
  return got == 0;
}

static bool index_log(MsSource *source, MsDumpIndexer *indexer, GMemoryInputStream *copy,
                      GCancellable *cancellable, GError **error) {
  if (!feed_log(source, indexer, copy, cancellable, error))
    return false;
  ms_log_reader_finish(ms_dump_indexer_reader(indexer));
  ms_dump_indexer_finish(indexer, NULL);
  const GError *cause = ms_dump_indexer_error(indexer);
  return !cause || ms_source_fail(source, MS_ERROR_LIMIT, cause->message, error);
}

static bool rewind_log(MsSource *source, GInputStream *copy) {
  if (copy) {
    source->file.rest = g_object_ref(copy);
    return true;
  }
  g_auto(MsSourceFile) again = {0};
  if (!ms_source_file_open(&again, source->file.name, NULL) ||
      !g_bytes_equal(again.bytes, source->file.bytes))
    return false;
  source->file.rest = g_steal_pointer(&again.rest);
  return true;
}

/* A log of opt has nothing but LLVM IR, so that is shown although it was not asked for. */
static bool read_log(MsSource *source, MsDumpIndexer *indexer, GCancellable *cancellable,
                     GError **error) {
  /* A pipe can be read only once. */
  bool needs_copy = !source->file.is_ordinary && !source->options.whole_compile;
  g_autoptr(GInputStream) copy = needs_copy ? g_memory_input_stream_new() : NULL;
  if (source->options.whole_compile)
    ms_dump_indexer_take_ir(indexer, NULL);
  if (!index_log(source, indexer, (GMemoryInputStream *)copy, cancellable, error))
    return false;
  if (!source->options.whole_compile && !ms_dump_indexer_has_machine_code(indexer) &&
      rewind_log(source, copy)) {
    ms_dump_indexer_take_ir(indexer, NULL);
    ms_dump_indexer_restart(indexer);
    ms_log_reader_rewind(ms_dump_indexer_reader(indexer));
    if (!index_log(source, indexer, NULL, cancellable, error))
      return false;
  }
  if (ms_source_n_functions(source) > 0 || source->options.function)
    return true;
  return ms_source_fail_at(
      source, MS_ERROR_WRONG_KIND, 1, 1,
      _("there is no dump of machine code or of LLVM IR in this file. Such a dump starts with “# "
        "Machine code for function” or follows “*** IR Dump”; llc, opt and clang print them under "
        "-print-after-all and -print-changed. After a pass over loops or regions they print only a "
        "part of a function, which needs a whole dump ahead of it."),
      error);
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
  bool loaded = (source->file.kind == MS_SOURCE_LOG ? read_log : ms_source_run_llc)(
      source, indexer, cancellable, error);
  MsSourceState ending =
      g_cancellable_is_cancelled(cancellable) ? MS_SOURCE_CANCELLED : MS_SOURCE_FAILED;
  set_state(source, loaded ? MS_SOURCE_COMPLETE : ending, NULL);
  return loaded;
}
