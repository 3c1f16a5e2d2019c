/* Times the diffs of all passes of a pipeline: bench-diff FILE.ll */
#include "diff/ms-diff.h"
#include "source/ms-source.h"

#include <time.h>

typedef struct {
  uint32_t n_diffs;
  uint64_t n_instrs;
  clock_t time;
} Total;

static void time_function(MsSource *source, size_t function, Total *total) {
  g_autoptr(MsFunction) before = ms_source_read_function(source, function, 0, NULL);
  for (size_t entry = 1; before && entry < ms_source_n_entries(source, function); entry++) {
    if (!ms_source_entry(source, function, entry).changed)
      continue;
    g_autoptr(MsFunction) after = ms_source_read_function(source, function, entry, NULL);
    clock_t start = clock();
    g_autoptr(MsStage) stage = ms_diff(before, after, NULL, MS_RECORD_EDITS_ONLY);
    total->time += clock() - start;
    total->n_diffs++;
    total->n_instrs += ms_function_count_instrs(after);
    ms_function_unref(before);
    before = ms_function_ref(stage->after);
  }
}

int main(int argc, char **argv) {
  g_autoptr(GError) error = NULL;
  g_autoptr(MsSource) source = argc == 2 ? ms_source_open(argv[1], NULL, &error) : NULL;
  if (!source || !ms_source_load(source, NULL, &error)) {
    g_printerr("%s\n", error ? error->message : "usage: bench-diff FILE.ll");
    return 2;
  }
  Total total = {0};
  for (size_t function = 0; function < ms_source_n_functions(source); function++)
    time_function(source, function, &total);
  g_print("%u diffs of %" G_GUINT64_FORMAT " instructions in %ld ms of CPU time\n", total.n_diffs,
          total.n_instrs, (long)(total.time * 1000 / CLOCKS_PER_SEC));
  return 0;
}
