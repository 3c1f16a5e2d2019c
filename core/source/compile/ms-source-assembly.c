/* The last entry of each function: its part of what llc prints for the whole module. */
#include "source/ms-source-private.h"

static const MsAsmFile *index_output(MsSource *source, GCancellable *cancellable, GError **error) {
  const MsSourceOutput *output = ms_source_output(source, cancellable, error);
  if (!output)
    return NULL;
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&source->assembly_lock);
  if (!source->printed) {
    g_autoptr(GBytes) text = g_bytes_new_static(output->assembly.start, output->assembly.length);
    source->printed = ms_asm_file_new(source->file.name, text, NULL, error);
  }
  return source->printed;
}

bool ms_source_add_assembly(MsSource *source, MsDumpIndexer *indexer, size_t function,
                            GCancellable *cancellable, GError **error) {
  if (!source->options.whole_compile || !ms_source_has_output(source) ||
      ms_source_is_pending(source, function) ||
      ms_source_entry(source, function, ms_source_n_entries(source, function) - 1).language ==
          MS_LANGUAGE_ASM)
    return true;
  const MsAsmFile *printed = index_output(source, cancellable, error);
  const char *name = ms_source_function_name(source, function);
  size_t index;
  /* A function that was inlined everywhere is not printed. */
  if (!printed || !ms_asm_file_find_function(printed, name, &index))
    return printed != NULL;
  MsSlice text = ms_asm_file_function_text(printed, index);
  g_autofree char *body = g_strndup(text.start, text.length);
  MsDump dump = {.kind = MS_DUMP_AFTER,
                 .language = MS_LANGUAGE_ASM,
                 .function = name,
                 .title = "Assembly Printer",
                 .pass = MS_PASS_ASM,
                 .body = body,
                 .length = text.length,
                 .data = ms_asm_file_data(printed),
                 .n_blocks = ms_asm_file_count_blocks(printed, index)};
  if (ms_dump_indexer_add(indexer, &dump))
    return true;
  g_propagate_error(error, g_error_copy(ms_dump_indexer_error(indexer)));
  return false;
}
