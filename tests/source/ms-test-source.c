#include "ms-test-source.h"

MsSource *ms_test_source_new(const char *name, const char *text, const MsSourceOptions *options,
                             GError **error) {
  g_autoptr(GBytes) bytes = g_bytes_new_take(g_strdup(text), strlen(text));
  return ms_source_new(name, bytes, options, error);
}

MsSource *ms_test_source_load(const char *text, const char *llc, const char *arguments,
                              GError **error) {
  g_auto(GStrv) words = g_strsplit(arguments, " ", -1);
  MsSourceOptions options = {.llc = llc, .llc_args = (const char *const *)words, .run_llc = true};
  g_autoptr(GError) unexpected = NULL;
  MsSource *source = ms_test_source_new("input", text, &options, &unexpected);
  g_assert_no_error(unexpected);
  ms_source_load(source, NULL, error ? error : &unexpected);
  g_assert_no_error(unexpected);
  return source;
}

char *ms_test_source_read(const char *path) {
  char *text = NULL;
  g_assert_true(g_file_get_contents(path, &text, NULL, NULL));
  return text;
}

char *ms_test_source_summary(MsSource *source, size_t function) {
  GString *out = g_string_new(NULL);
  for (size_t i = 0; i < ms_source_n_entries(source, function); i++) {
    MsSourceEntry entry = ms_source_entry(source, function, i);
    if (entry.changed)
      g_string_append_printf(out, "%s +%u -%u ~%u\n", entry.pass, entry.counts.added,
                             entry.counts.removed, entry.counts.changed);
    if (entry.failure)
      g_string_append_printf(out, "%s !\n", entry.pass ? entry.pass : "input");
  }
  return g_string_free(out, false);
}

size_t ms_test_source_entry(MsSource *source, const char *function, const char *pass,
                            size_t *index) {
  size_t entry = 0;
  g_assert_true(ms_source_find_function(source, function, index));
  g_assert_true(ms_source_find_entry(source, *index, pass, &entry));
  return entry;
}
