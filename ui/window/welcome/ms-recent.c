#include "window/welcome/ms-recent.h"

enum {
  MAX_RECENT = 10
};

/* URIs are stored, since a path need not be UTF-8. */
void ms_recent_add(GSettings *settings, const char *path) {
  g_autoptr(GFile) file = g_file_new_for_path(path);
  g_autofree char *uri = g_file_get_uri(file);
  g_auto(GStrv) old = g_settings_get_strv(settings, MS_RECENT_KEY);
  if (g_strcmp0(old[0], uri) == 0)
    return;
  const char *uris[MAX_RECENT + 1] = {uri};
  size_t count = 1;
  for (size_t i = 0; old[i] && count < MAX_RECENT; i++) {
    if (!g_str_equal(old[i], uri))
      uris[count++] = old[i];
  }
  g_settings_set_strv(settings, MS_RECENT_KEY, uris);
}

GPtrArray *ms_recent_list(GSettings *settings) {
  g_auto(GStrv) uris = g_settings_get_strv(settings, MS_RECENT_KEY);
  GPtrArray *files = g_ptr_array_new_with_free_func(g_object_unref);
  for (size_t i = 0; uris[i]; i++) {
    g_autofree char *path = g_filename_from_uri(uris[i], NULL, NULL);
    if (path)
      g_ptr_array_add(files, g_file_new_for_path(path));
  }
  return files;
}

char *ms_recent_action(GFile *file) {
  g_autofree char *uri = g_file_get_uri(file);
  return g_strconcat("win.open-recent::", uri, NULL);
}
