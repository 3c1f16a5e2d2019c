#include "ms-patch-test.h"

#include <glib/gstdio.h>
#include <json-glib/json-glib.h>
#include <string.h>

static void run_in_folder(const void *data) {
  static const char *const environment[][2] = {{"GIT_CONFIG_GLOBAL", "/dev/null"},
                                               {"GIT_CONFIG_SYSTEM", "/dev/null"},
                                               {"GIT_AUTHOR_NAME", "Test"},
                                               {"GIT_COMMITTER_NAME", "Test"},
                                               {"GIT_AUTHOR_EMAIL", "test@example.org"},
                                               {"GIT_COMMITTER_EMAIL", "test@example.org"}};
  g_autofree char *start = g_get_current_dir();
  g_autofree char *folder = g_dir_make_tmp("mirscope-patch-XXXXXX", NULL);
  for (size_t i = 0; i < G_N_ELEMENTS(environment); i++)
    g_setenv(environment[i][0], environment[i][1], true);
  g_setenv("XDG_DATA_HOME", folder, true);
  g_assert_cmpint(g_chdir(folder), ==, 0);
  (*(void (*const *)(void))data)();
  g_assert_cmpint(g_chdir(start), ==, 0);
  g_auto(MsTestRun) removal = ms_test_run((const char *[]){"rm", "-rf", folder, NULL}, NULL, 60);
  g_assert_cmpint(removal.status, ==, 0);
}

void ms_patch_test_add(const char *path, void (*test)(void)) {
  g_test_add_data_func_full(path, g_memdup2((const void *)&test, sizeof test), run_in_folder,
                            g_free);
}

void ms_put_file(const char *path, const char *text) {
  g_autofree char *folder = g_path_get_dirname(path);
  g_assert_cmpint(g_mkdir_with_parents(folder, 0777), ==, 0);
  g_assert_true(
      g_file_set_contents_full(path, text, -1, G_FILE_SET_CONTENTS_CONSISTENT, 0666, NULL));
}

char *ms_get_file(const char *path) {
  char *text = NULL;
  g_assert_true(g_file_get_contents(path, &text, NULL, NULL));
  return text;
}

void ms_shell(const char *line) {
  g_auto(MsTestRun) run = ms_test_run((const char *[]){"sh", "-ec", line, NULL}, NULL, 60);
  if (run.status != 0)
    g_error("“%s” failed:\n%s%s", line, run.out, run.err);
}

void ms_assert_has(const char *text, const char *part) {
  if (!strstr(text, part))
    g_error("“%s” is not in:\n%s", part, text);
}

void ms_assert_query(const char *arguments, const char *path, const char *expected) {
  g_autofree char *all = g_strconcat(arguments, " --json", NULL);
  g_auto(MsTestRun) run = ms_test_cli(all, NULL);
  g_autoptr(JsonNode) root = json_from_string(run.out, NULL);
  g_autoptr(JsonNode) found = json_path_query(path, root, NULL);
  g_autofree char *compact = json_to_string(found, false);
  g_assert_cmpstr(g_strdelimit(compact, "\"", '\''), ==, expected);
}

static int compare_texts(const void *a, const void *b) {
  return strcmp(*(char *const *)a, *(char *const *)b);
}

void ms_assert_rows(const char *arguments, const char *expected) {
  g_autofree char *all = g_strconcat("review ", arguments, NULL);
  g_auto(MsTestRun) run = ms_test_cli(all, NULL);
  g_auto(GStrv) lines = g_strsplit(g_strchomp(run.out), "\n", -1);
  for (char **line = lines; *line; line++) {
    g_auto(GStrv) cells = g_strsplit(*line, "\t", -1);
    g_assert_cmpuint(g_strv_length(cells), ==, 14);
    g_free(*line);
    *line = g_strjoin(" ", cells[0], cells[1], cells[9], NULL);
  }
  qsort(lines, g_strv_length(lines), sizeof *lines, compare_texts);
  g_autofree char *rows = g_strjoinv("; ", lines);
  g_test_message("%s: %s", all, run.err);
  g_assert_cmpstr(rows, ==, expected);
  g_assert_cmpint(run.status, ==, *expected ? 1 : 0);
}
