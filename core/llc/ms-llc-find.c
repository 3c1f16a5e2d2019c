#include "llc/ms-llc-find.h"

#include "base/ms-error.h"
#include "llc/ms-llc-process.h"

#include <glib/gi18n-lib.h>
#include <stdlib.h>
#include <string.h>

enum {
  VERSION_SECONDS = 5
};

static const char *const TOOL_NAMES[] = {[MS_TOOL_LLC] = "llc", [MS_TOOL_CLANG] = "clang"};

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
  return number_after(result.output->str, "LLVM version ")
             ?: number_after(result.output->str, "clang version ");
}

/* Starting llc takes longer than opening a small file, so a distribution's name for it is trusted.
 */
static MsLlc *llc_at(const char *path) {
  g_autofree char *real = realpath(path, NULL);
  MsLlc *llc = g_new0(MsLlc, 1);
  llc->path = g_strdup(path);
  llc->is_packaged =
      real && g_regex_match_simple("^/usr/lib/llvm-[0-9]+/bin/(llc|clang)$", real, 0, 0);
  llc->major = llc->is_packaged ? number_after(real, "llvm-") : ask_version(path);
  return llc;
}

static bool is_name_of(MsTool tool, const char *name) {
  return g_str_has_prefix(name, TOOL_NAMES[tool]) &&
         g_regex_match_simple("^(-[0-9.]+)?$", name + strlen(TOOL_NAMES[tool]), 0, 0);
}

static void add_folder(GPtrArray *found, GHashTable *seen, MsTool tool, const char *folder) {
  /* A relative entry of PATH would find a program that came with the user's files. */
  g_autoptr(GDir) dir = g_path_is_absolute(folder) ? g_dir_open(folder, 0, NULL) : NULL;
  for (const char *name; dir && (name = g_dir_read_name(dir));) {
    if (!is_name_of(tool, name))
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

static GPtrArray *find_all(MsTool tool) {
  GPtrArray *found = g_ptr_array_new_with_free_func((GDestroyNotify)ms_llc_free);
  g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, free, NULL);
  const char *path = g_getenv("PATH");
  g_auto(GStrv) folders = g_strsplit(path ? path : "", G_SEARCHPATH_SEPARATOR_S, -1);
  for (char **folder = folders; *folder; folder++)
    add_folder(found, seen, tool, *folder);
  g_ptr_array_sort(found, compare_newest_first);
  return found;
}

GPtrArray *ms_llc_find_all(void) {
  return find_all(MS_TOOL_LLC);
}

static char *resolve_name(MsTool tool, const char *name) {
  if (!strchr(name, G_DIR_SEPARATOR)) {
    char *on_path = g_find_program_in_path(name);
    if (on_path || !g_file_test(name, G_FILE_TEST_IS_DIR))
      return on_path;
  }
  const char *const places[][2] = {{NULL}, {TOOL_NAMES[tool]}, {"bin", TOOL_NAMES[tool]}};
  for (size_t i = 0; i < G_N_ELEMENTS(places); i++) {
    g_autofree char *path = g_build_filename(name, places[i][0], places[i][1], NULL);
    if (is_program(path))
      return g_steal_pointer(&path);
  }
  return NULL;
}

static MsLlc *find_beside(MsTool tool, const MsLlc *partner) {
  g_autofree char *real = realpath(partner->path, NULL);
  g_autofree char *folder = real ? g_path_get_dirname(real) : NULL;
  g_autofree char *path = folder ? g_build_filename(folder, TOOL_NAMES[tool], NULL) : NULL;
  g_autoptr(MsLlc) found = path && is_program(path) ? llc_at(path) : NULL;
  return found && found->major == partner->major ? g_steal_pointer(&found) : NULL;
}

/* Of a list with the newest first: the newest clang that is no newer than its llc, or the oldest
 * llc that is no older than its clang. */
static guint choose_nearest(MsTool tool, const GPtrArray *found, uint32_t major) {
  guint chosen = 0;
  for (guint i = 0; i < found->len; i++) {
    uint32_t own = ((const MsLlc *)g_ptr_array_index(found, i))->major;
    if (own == major || (tool == MS_TOOL_CLANG && own < major))
      return i;
    chosen = own > major ? i : chosen;
  }
  return chosen;
}

static MsLlc *find_unnamed(MsTool tool, const MsLlc *partner, GError **error) {
  MsLlc *beside = partner ? find_beside(tool, partner) : NULL;
  if (beside)
    return beside;
  g_autoptr(GPtrArray) found = find_all(tool);
  if (found->len > 0)
    return g_ptr_array_steal_index(
        found, partner && partner->major ? choose_nearest(tool, found, partner->major) : 0);
  g_set_error_literal(
      error, MS_ERROR, MS_ERROR_USAGE,
      tool == MS_TOOL_LLC
          ? _("there is no llc on PATH. Install LLVM (on Debian and Ubuntu, “sudo apt "
              "install llvm”), or name an llc or a build tree of your own.")
          : _("C, C++, OpenCL and HIP open through clang, and there is no clang on PATH. Install "
              "it (on Debian and Ubuntu, “sudo apt install clang”), or name one with --clang or "
              "in the preferences. LLVM IR, MIR and logs open without it."));
  return NULL;
}

MsLlc *ms_llc_find_tool(MsTool tool, const char *name, const MsLlc *partner, GError **error) {
  if (!name || !*name)
    return find_unnamed(tool, partner, error);
  g_autofree char *path = resolve_name(tool, name);
  if (path)
    return llc_at(path);
  g_autofree char *shown = g_filename_display_name(name);
  g_set_error(error, MS_ERROR, MS_ERROR_USAGE,
              tool == MS_TOOL_LLC ? _("“%s” is neither a program nor a build tree with an llc")
                                  : _("“%s” is neither a program nor a build tree with a clang"),
              shown);
  return NULL;
}

MsLlc *ms_llc_find(const char *name, GError **error) {
  return ms_llc_find_tool(MS_TOOL_LLC, name, NULL, error);
}
