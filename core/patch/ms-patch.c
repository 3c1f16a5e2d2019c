#include "patch/ms-patch-private.h"

#include "base/ms-file.h"
#include "base/ms-limits.h"

#include <fcntl.h>
#include <glib/gi18n-lib.h>
#include <unistd.h>

#define BYTE_ORDER_MARK "\xef\xbb\xbf"

MsPatch *ms_patch_new(const char *name) {
  MsArena *arena = ms_arena_new();
  MsPatch *patch = ms_arena_new0(arena, MsPatch, 1);
  *patch = (MsPatch){.arena = arena,
                     .files = g_array_new(false, false, sizeof(MsFileChange)),
                     .notices = ms_notices_new(name)};
  return patch;
}

void ms_patch_free(MsPatch *patch) {
  g_array_unref(patch->files);
  ms_notices_free(patch->notices);
  ms_arena_unref(patch->arena);
}

MsSlice ms_patch_plain_text(MsArena *arena, MsSlice raw) {
  if (raw.length == 0)
    return (MsSlice){"", 0};
  if (memchr(raw.start, '\0', raw.length))
    return (MsSlice){0};
  if (ms_slice_has_prefix(raw, BYTE_ORDER_MARK))
    raw = ms_slice(raw.start + strlen(BYTE_ORDER_MARK), ms_slice_end(raw));
  if (!memchr(raw.start, '\r', raw.length) && g_utf8_validate_len(raw.start, raw.length, NULL))
    return raw;
  char *text = g_utf8_make_valid(raw.start, (gssize)raw.length);
  char *out = text;
  for (const char *in = text; *in; in++) {
    size_t n_returns = strspn(in, "\r");
    if (n_returns > 0 && in[n_returns] != '\n') {
      out = (char *)memset(out, ' ', n_returns) + n_returns;
      in += n_returns - 1;
    } else {
      in += n_returns;
      *out++ = *in;
    }
  }
  *out = '\0';
  ms_arena_own(arena, text, g_free);
  return ms_slice(text, out);
}

MsSlice ms_patch_keep(MsPatch *patch, GBytes *bytes) {
  if (!bytes)
    return (MsSlice){"", 0};
  ms_arena_own(patch->arena, bytes, (GDestroyNotify)g_bytes_unref);
  patch->n_bytes += g_bytes_get_size(bytes);
  return (MsSlice){g_bytes_get_data(bytes, NULL) ?: "", g_bytes_get_size(bytes)};
}

void ms_patch_add_whole(MsPatch *patch, MsFileChange file, MsSlice before, MsSlice after) {
  bool is_same = ms_slices_equal(before, after);
  if (is_same && !file.old_path && !file.remark && !file.is_added && !file.is_removed)
    return;
  file.before = ms_patch_plain_text(patch->arena, before);
  file.after = ms_patch_plain_text(patch->arena, after);
  file.is_whole = file.before.start && file.after.start;
  if (!file.is_whole)
    file.remark = _("A binary file.");
  else if (!is_same && ms_slices_equal(ms_slice_trim(file.before), ms_slice_trim(file.after)))
    file.remark = _("Only line ends, blank space or the encoding differ.");
  g_array_append_val(patch->files, file);
}

bool ms_patch_check_limits(size_t n_files, uint64_t n_bytes, GError **error) {
  if (n_files > MS_MAX_PATCH_FILES)
    return ms_fail(error, MS_ERROR_LIMIT, _("the patch has more files than the limit of %d"),
                   MS_MAX_PATCH_FILES);
  g_autofree char *limit = n_bytes > MS_MAX_PATCH_BYTES ? g_format_size(MS_MAX_PATCH_BYTES) : NULL;
  return !limit || ms_fail(error, MS_ERROR_LIMIT,
                           _("the files of the patch are larger than the limit of %s"), limit);
}

bool ms_path_may_be_test(const char *path) {
  return g_str_has_suffix(path, ".ll") || g_str_has_suffix(path, ".mir");
}

/* A talk or a program may quote a patch, and is none. */
static bool may_hold_anything(const char *path) {
  static const char *const endings[] = {".txt", ".eml", ".mbox", ".md", NULL};
  const char *ending = strrchr(strrchr(path, '/') ?: path, '.');
  return !ending || g_strv_contains(endings, ending);
}

bool ms_file_is_patch(const char *path) {
  if (g_str_has_suffix(path, ".patch") || g_str_has_suffix(path, ".diff"))
    return true;
  if (!may_hold_anything(path) || !g_file_test(path, G_FILE_TEST_IS_REGULAR))
    return false;
  int fd = open(path, O_RDONLY | O_CLOEXEC);
  if (fd < 0)
    return false;
  g_autoptr(GString) head = g_string_new(NULL);
  bool was_read = ms_file_read_past(fd, path, head, MS_PATCH_PROBE_BYTES, NULL);
  close(fd);
  return was_read && ms_text_is_patch((MsSlice){head->str, head->len});
}
