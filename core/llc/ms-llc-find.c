#include "llc/ms-llc-find.h"

#include "base/ms-error.h"
#include "llc/ms-llc-process.h"

#include <glib/gi18n-lib.h>
#include <stdlib.h>
#include <string.h>

enum {
  VERSION_SECONDS = 5
};

void ms_llc_free(MsLlc *llc) {
  g_free(llc->path);
  g_free(llc);
}

static bool is_program(const char *path) {
  return g_file_test(path, G_FILE_TEST_IS_REGULAR) && g_file_test(path, G_FILE_TEST_IS_EXECUTABLE);
}

static uint32_t number_after(const char *text, const char *prefix) {
  const char *at = strstr(text, prefix);
  return at ? (uint32_t)g_ascii_strtoull(at + strlen(prefix), NULL, 10) : 0;
}

static uint32_t ask_version(const char *path) {
  const char *argv[] = {path, "--version", NULL};
  MsLlcProcess process = {.argv = argv, .keep_output = true, .patience = {VERSION_SECONDS}};
  g_auto(MsLlcResult) result = {0};
  if (!ms_llc_process_run(&process, &result, NULL, NULL))
    return 0;
  return number_after(result.output->str, "LLVM version ");
}

/* Starting llc takes longer than opening a small file, so a distribution's name for it is trusted.
 */
static MsLlc *llc_at(const char *path) {
  g_autofree char *real = realpath(path, NULL);
  MsLlc *llc = g_new0(MsLlc, 1);
  llc->path = g_strdup(path);
  if (real && g_regex_match_simple("^/usr/lib/llvm-[0-9]+/bin/llc$", real, 0, 0))
    llc->major = number_after(real, "llvm-");
  else
    llc->major = ask_version(path);
  return llc;
}

static bool is_llc_name(const char *name) {
  return g_str_has_prefix(name, "llc") && g_regex_match_simple("^llc(-[0-9.]+)?$", name, 0, 0);
}

static void add_folder(GPtrArray *found, GHashTable *seen, const char *folder) {
  /* A relative entry of PATH would find a program that came with the user's files. */
  g_autoptr(GDir) dir = g_path_is_absolute(folder) ? g_dir_open(folder, 0, NULL) : NULL;
  for (const char *name; dir && (name = g_dir_read_name(dir));) {
    if (!is_llc_name(name))
      continue;
    g_autofree char *path = g_build_filename(folder, name, NULL);
    char *real = is_program(path) ? realpath(path, NULL) : NULL;
    if (real && g_hash_table_add(seen, real))
      g_ptr_array_add(found, llc_at(path));
  }
}

static int compare_newest_first(const void *a, const void *b) {
  uint32_t first = (*(MsLlc *const *)a)->major;
  uint32_t second = (*(MsLlc *const *)b)->major;
  return (first < second) - (first > second);
}

GPtrArray *ms_llc_find_all(void) {
  GPtrArray *found = g_ptr_array_new_with_free_func((GDestroyNotify)ms_llc_free);
  g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, free, NULL);
  const char *path = g_getenv("PATH");
  g_auto(GStrv) folders = g_strsplit(path ? path : "", G_SEARCHPATH_SEPARATOR_S, -1);
  for (char **folder = folders; *folder; folder++)
    add_folder(found, seen, *folder);
  g_ptr_array_sort(found, compare_newest_first);
  return found;
}

static char *resolve_name(const char *name) {
  if (!strchr(name, G_DIR_SEPARATOR)) {
    char *on_path = g_find_program_in_path(name);
    if (on_path || !g_file_test(name, G_FILE_TEST_IS_DIR))
      return on_path;
  }
  const char *const places[] = {NULL, "llc", "bin/llc"};
  for (size_t i = 0; i < G_N_ELEMENTS(places); i++) {
    g_autofree char *path = g_build_filename(name, places[i], NULL);
    if (is_program(path))
      return g_steal_pointer(&path);
  }
  return NULL;
}

static MsLlc *find_newest(GError **error) {
  g_autoptr(GPtrArray) found = ms_llc_find_all();
  if (found->len > 0)
    return g_ptr_array_steal_index(found, 0);
  g_set_error_literal(error, MS_ERROR, MS_ERROR_USAGE,
                      _("there is no llc on PATH. Install LLVM (on Debian and Ubuntu, “sudo apt "
                        "install llvm”), or name an llc or a build tree of your own."));
  return NULL;
}

MsLlc *ms_llc_find(const char *name, GError **error) {
  if (!name || !*name)
    return find_newest(error);
  g_autofree char *path = resolve_name(name);
  if (path)
    return llc_at(path);
  g_autofree char *shown = g_filename_display_name(name);
  g_set_error(error, MS_ERROR, MS_ERROR_USAGE,
              _("“%s” is neither a program nor a build tree with an llc"), shown);
  return NULL;
}
