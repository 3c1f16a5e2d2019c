/* A patch from two folders, or from two versions of a test. */
#include "patch/ms-patch-private.h"

#include "base/ms-file.h"
#include "base/ms-limits.h"
#include "patch/checks/ms-checked-test.h"
#include "patch/ms-checkout.h"

#include <fcntl.h>
#include <glib/gi18n-lib.h>
#include <unistd.h>

enum {
  PROBE_BYTES = 256 * 1024 /* A test has a RUN line within so much of its start. */
};

typedef struct {
  MsPatch *patch;
  MsCheckout *sides[2];
  GCancellable *cancellable;
} Folders;

static void count_lines(MsPatch *patch) {
  for (uint32_t i = 0; i < patch->files->len; i++) {
    const MsFileChange *file = ms_patch_file(patch, i);
    if (file->is_whole)
      patch->n_lines += ms_line_diff_of_texts(NULL, file->before, file->after);
  }
}

static void compare_file(Folders *folders, const char *path, const bool is_there[2]) {
  MsPatch *patch = folders->patch;
  g_autoptr(GError) error = NULL;
  g_autoptr(GBytes) before = is_there[0] ? ms_checkout_read(folders->sides[0], path, &error) : NULL;
  g_autoptr(GBytes) after =
      is_there[1] && !error ? ms_checkout_read(folders->sides[1], path, &error) : NULL;
  if (before && after && g_bytes_equal(before, after))
    return;
  g_autofree char *shown = g_filename_display_name(path);
  if (error) {
    ms_notices_add(patch->notices, 0, 0, _("%s is not read: %s"), shown, error->message);
    return;
  }
  MsFileChange file = {
      .path = ms_arena_strdup(patch->arena, shown), .is_added = !before, .is_removed = !after};
  MsSlice old_text = ms_patch_keep(patch, g_steal_pointer(&before));
  ms_patch_add_whole(patch, file, old_text, ms_patch_keep(patch, g_steal_pointer(&after)));
}

static const char *name_at(const GPtrArray *names, uint32_t index) {
  return names && index < names->len ? names->pdata[index] : NULL;
}

/* `is_there` says which of the two sides have anything at `path`. */
static bool compare_path(Folders *folders, const char *path, const bool is_there[2], uint32_t depth,
                         GError **error) {
  if (depth > MS_MAX_NESTING)
    return ms_fail(error, MS_ERROR_LIMIT, _("the folders are nested deeper than the limit of %d"),
                   MS_MAX_NESTING);
  g_autoptr(GPtrArray) old_names = is_there[0] ? ms_checkout_list(folders->sides[0], path) : NULL;
  g_autoptr(GPtrArray) new_names = is_there[1] ? ms_checkout_list(folders->sides[1], path) : NULL;
  bool is_file[2] = {is_there[0] && !old_names, is_there[1] && !new_names};
  if (is_file[0] || is_file[1])
    compare_file(folders, path, is_file);
  for (uint32_t i = 0, j = 0; name_at(old_names, i) || name_at(new_names, j);) {
    const char *old = name_at(old_names, i), *new = name_at(new_names, j);
    int order = old && new ? strcmp(old, new) : old ? -1 : 1;
    g_autofree char *inner = g_build_filename(path, order <= 0 ? old : new, NULL);
    if (!compare_path(folders, inner, (bool[]){order <= 0, order >= 0}, depth + 1, error))
      return false;
    i += order <= 0;
    j += order >= 0;
  }
  return !g_cancellable_set_error_if_cancelled(folders->cancellable, error) &&
         ms_patch_check_limits(folders->patch->files->len, folders->patch->n_bytes, error);
}

MsPatch *ms_patch_from_folders(const char *before, const char *after, GCancellable *cancellable,
                               GError **error) {
  g_autoptr(MsCheckout) old_side = ms_checkout_open(before, error);
  g_autoptr(MsCheckout) new_side = old_side ? ms_checkout_open(after, error) : NULL;
  g_autoptr(MsPatch) patch = ms_patch_new(after);
  Folders folders = {.patch = patch, .sides = {old_side, new_side}, .cancellable = cancellable};
  if (!new_side || !compare_path(&folders, "", (bool[]){true, true}, 0, error))
    return NULL;
  count_lines(patch);
  return g_steal_pointer(&patch);
}

/* Two versions of a test. */

static bool is_pipe(const char *path) {
  return g_str_equal(path, "-") ||
         (g_file_test(path, G_FILE_TEST_EXISTS) && !g_file_test(path, G_FILE_TEST_IS_REGULAR) &&
          !g_file_test(path, G_FILE_TEST_IS_DIR) && !g_str_equal(path, "/dev/null"));
}

static bool starts_as_test(const char *path, GBytes *piped) {
  g_autoptr(GString) head = g_string_new(NULL);
  int fd = piped ? -1 : open(path, O_RDONLY | O_CLOEXEC);
  if (fd >= 0) {
    ms_file_read_past(fd, path, head, PROBE_BYTES, NULL);
    close(fd);
  }
  MsSlice text = piped ? (MsSlice){g_bytes_get_data(piped, NULL), g_bytes_get_size(piped)}
                       : (MsSlice){head->str, head->len};
  return text.length > 0 && memmem(text.start, MIN(text.length, PROBE_BYTES), "FileCheck", 9);
}

MsPatch *ms_patch_from_tests(const char *before, const char *after, GBytes *piped[2],
                             GError **error) {
  const char *const paths[] = {before, after};
  bool is_absent[2], are_tests = true;
  for (size_t i = 0; i < G_N_ELEMENTS(paths); i++) {
    is_absent[i] = g_str_equal(paths[i], "/dev/null");
    if (are_tests && is_pipe(paths[i]) && !(piped[i] = ms_file_read(paths[i], error)))
      return NULL;
    are_tests = are_tests && (is_absent[i] || starts_as_test(paths[i], piped[i]));
  }
  if (!are_tests)
    return NULL;
  g_autoptr(MsPatch) patch = ms_patch_new(after);
  MsSlice texts[2];
  for (size_t i = 0; i < G_N_ELEMENTS(paths); i++) {
    GBytes *bytes = piped[i] ? g_bytes_ref(piped[i]) : ms_file_read(paths[i], error);
    if (!bytes)
      return NULL;
    texts[i] = ms_patch_keep(patch, bytes);
  }
  g_autofree char *shown = g_filename_display_name(paths[!is_absent[1]]);
  MsFileChange file = {.path = ms_arena_strdup(patch->arena, shown),
                       .is_added = is_absent[0],
                       .is_removed = is_absent[1]};
  ms_patch_add_whole(patch, file, texts[0], texts[1]);
  const MsFileChange *added = patch->files->len > 0 ? ms_patch_file(patch, 0) : NULL;
  if (!added || !added->is_whole || !ms_check_lines_differ(added->before, added->after))
    return NULL;
  count_lines(patch);
  return g_steal_pointer(&patch);
}
