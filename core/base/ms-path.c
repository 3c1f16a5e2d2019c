#include "base/ms-path.h"

#include <string.h>

const char *ms_path_tail(const char *path, unsigned depth) {
  const char *at = path + strlen(path);
  while (at > path && (at[-1] != '/' || --depth > 0))
    at--;
  return at + strspn(at, "/");
}

static unsigned count_distinct(const char *const *paths, unsigned depth) {
  g_autoptr(GHashTable) tails = g_hash_table_new(g_str_hash, g_str_equal);
  for (; *paths; paths++)
    g_hash_table_add(tails, (void *)ms_path_tail(*paths, depth));
  return g_hash_table_size(tails);
}

unsigned ms_paths_distinct_depth(const char *const *paths) {
  unsigned all = count_distinct(paths, G_MAXUINT);
  unsigned depth = 1;
  while (count_distinct(paths, depth) < all)
    depth++;
  return depth;
}

char *ms_text_without_folders(const char *text, const char *const *paths) {
  /* A slash that starts a word, an option's value or the path of -I, and then folders. */
  g_autoptr(GString) pattern = g_string_new("(?:(?<![\\w.~/<*)+-])(?!//)|(?<=\\B-[A-Z]))(?:");
  for (; *paths; paths++) {
    g_autofree char *name = g_filename_display_name(*paths);
    g_autofree char *folder = g_path_get_dirname(name);
    g_autofree char *escaped = g_regex_escape_string(folder, -1);
    if (g_path_is_absolute(folder))
      g_string_append_printf(pattern, "%s/+(?![^\\s'\"]*/)|", escaped);
  }
  g_string_append(pattern, "/+(?:[^\\s'\"/*,:;]+/+)+)");
  g_autoptr(GRegex) folders = g_regex_new(pattern->str, 0, 0, NULL);
  g_autofree char *valid = g_utf8_make_valid(text, -1);
  return g_regex_replace_literal(folders, valid, -1, 0, "", 0, NULL);
}
