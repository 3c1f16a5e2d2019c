/* The reader of llc's logs, and what tells the kinds of file apart. */

#include "ms-fuzz.h"

#include "source/ms-source.h"

static void walk_timeline(MsSource *source, size_t function) {
  size_t n_entries = ms_source_n_entries(source, function);
  for (size_t entry = 0; entry < n_entries; entry++) {
    g_autoptr(MsStage) stage = ms_source_stage(source, function, entry, NULL);
    if (stage)
      ms_fuzz_stage(stage);
    if (stage && entry + 1 == n_entries && stage->after->header->language == MS_LANGUAGE_MIR)
      ms_fuzz_function(stage->after);
  }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  g_autoptr(GBytes) bytes = ms_fuzz_bytes(data, size);
  g_autoptr(MsSource) source =
      ms_source_new("fuzz.log", bytes, &(MsSourceOptions){.whole_compile = size % 2}, NULL);
  /* Loading IR would run llc. */
  if (!source || ms_source_kind(source) != MS_SOURCE_LOG)
    return 0;
  ms_source_load(source, NULL, NULL);
  for (size_t function = 0; function < ms_source_n_functions(source); function++)
    walk_timeline(source, function);
  return 0;
}
