#include "clang/ms-clang-errors.h"

#include "base/ms-file.h"
#include "mir/body/ms-scanner.h"

static void clear_error(void *data) {
  MsCompileError *error = data;
  g_free(error->file);
  g_free(error->message);
}

static uint32_t number_of(const char *digits) {
  return (uint32_t)g_ascii_strtoull(digits, NULL, 10);
}

GArray *ms_compile_errors_read(const char *messages) {
  static const char pattern[] = "^(.+?):(\\d{1,9}):(\\d{1,9}): (?:fatal )?(error|note): (.*)$";
  GArray *errors = g_array_new(false, false, sizeof(MsCompileError));
  g_array_set_clear_func(errors, clear_error);
  g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_MULTILINE | G_REGEX_RAW, 0, NULL);
  g_autoptr(GMatchInfo) match = NULL;
  for (g_regex_match(regex, messages, 0, &match); g_match_info_matches(match);
       g_match_info_next(match, NULL)) {
    g_auto(GStrv) parts = g_match_info_fetch_all(match);
    bool is_note = g_str_equal(parts[4], "note");
    if (is_note && errors->len == 0)
      continue;
    MsCompileError error = {.file = g_strdup(parts[1]),
                            .line = number_of(parts[2]),
                            .column = number_of(parts[3]),
                            .is_note = is_note,
                            .message = g_utf8_make_valid(parts[5], -1)};
    g_array_append_val(errors, error);
  }
  return errors;
}

static char *describe(const MsCompileError *error) {
  g_autofree char *name = g_filename_display_name(error->file);
  return g_strdup_printf("%s:%u:%u: %s%s", name, error->line, error->column,
                         error->is_note ? "note: " : "", error->message);
}

/* #line can name a device, or a file that is not there. */
static GBytes *read_text(const char *path, const char *file, GBytes *text) {
  if (g_str_equal(path, file) || (g_str_has_prefix(path, "./") && g_str_equal(path + 2, file)))
    return g_bytes_ref(text);
  return g_file_test(path, G_FILE_TEST_IS_REGULAR) && !g_str_equal(path, "-")
             ? ms_file_read(path, NULL)
             : NULL;
}

static bool fail_at(const GArray *errors, GBytes *text, GError **error) {
  const MsCompileError *first = &g_array_index(errors, MsCompileError, 0);
  g_autofree char *name = g_filename_display_name(first->file);
  GError *made = NULL;
  ms_error_set_at_line(&made, MS_ERROR_SYNTAX, name, text, first->line, first->column,
                       first->message);
  for (guint i = 1; i < errors->len; i++) {
    g_autofree char *line = describe(&g_array_index(errors, MsCompileError, i));
    ms_error_add_sequel(made, line);
  }
  g_propagate_error(error, made);
  return false;
}

/* Of a crash, the plea for a report and the frames without names are left out. */
static char *last_words(const MsLlcResult *result) {
  enum {
    MOST_LINES = 12
  };
  g_autofree char *text = g_utf8_make_valid(result->messages->str, -1);
  GString *words = g_string_new(result->summary);
  MsSlice rest = {text, strlen(text)};
  uint32_t n_lines = 0;
  for (MsSlice line; n_lines < MOST_LINES && ms_slice_next_line(&rest, &line);) {
    if (ms_slice_has_prefix(line, "PLEASE ") || ms_slice_has_prefix(line, "Stack dump") ||
        memmem(line.start, line.length, "Program arguments:", strlen("Program arguments:")) ||
        memmem(line.start, line.length, "0x0000", strlen("0x0000")))
      continue;
    g_string_append_len(g_string_append_c(words, '\n'), line.start, (gssize)line.length);
    n_lines++;
  }
  return g_string_free(words, false);
}

bool ms_compile_errors_fail(const GArray *errors, const MsLlcResult *result, const char *file,
                            GBytes *text, GError **error) {
  g_autoptr(GBytes) placed =
      result->end == MS_LLC_FAILED && errors->len > 0
          ? read_text(g_array_index(errors, MsCompileError, 0).file, file, text)
          : NULL;
  if (placed)
    return fail_at(errors, placed, error);
  g_autofree char *name = g_filename_display_name(file);
  g_autofree char *words = last_words(result);
  return ms_fail(error, MS_ERROR_CHILD, "%s: %s", name, words);
}
