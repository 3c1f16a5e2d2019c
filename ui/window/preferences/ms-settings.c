#include "window/preferences/ms-settings.h"

#include "ms-config.h"

#define G_SETTINGS_ENABLE_BACKEND
#include <gio/gsettingsbackend.h>

static GSettingsSchema *find_schema_beside_program(void) {
  static const char *const folders[] = {"../data", "../share/glib-2.0/schemas"};
  g_autofree char *program = g_file_read_link("/proc/self/exe", NULL);
  g_autofree char *program_folder = g_path_get_dirname(program ? program : "/");
  for (size_t i = 0; i < G_N_ELEMENTS(folders); i++) {
    g_autofree char *folder = g_build_filename(program_folder, folders[i], NULL);
    GSettingsSchemaSource *source =
        g_settings_schema_source_new_from_directory(folder, NULL, FALSE, NULL);
    GSettingsSchema *schema =
        source ? g_settings_schema_source_lookup(source, MS_APP_ID, FALSE) : NULL;
    g_clear_pointer(&source, g_settings_schema_source_unref);
    if (schema)
      return schema;
  }
  return NULL;
}

static GSettingsBackend *new_backend(void) {
  if (g_getenv("GSETTINGS_BACKEND"))
    return g_settings_backend_get_default();
  g_autofree char *path =
      g_build_filename(g_get_user_config_dir(), "mirscope", "settings.ini", NULL);
  return g_keyfile_settings_backend_new(path, "/org/mirscope/Mirscope/", "Mirscope");
}

GSettings *ms_settings_new(void) {
  g_autoptr(GSettingsSchema) schema = find_schema_beside_program();
  GSettingsBackend *backend = new_backend();
  GSettings *settings = schema ? g_settings_new_full(schema, backend, NULL)
                               : g_settings_new_with_backend(MS_APP_ID, backend);
  g_object_unref(backend);
  return settings;
}
