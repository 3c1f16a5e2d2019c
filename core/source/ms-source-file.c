#include "source/ms-source-file.h"

#include "base/ms-file.h"
#include "source/ms-source-kind.h"

#include <fcntl.h>
#include <gio/gunixinputstream.h>
#include <string.h>
#include <unistd.h>

#define BYTE_ORDER_MARK "\xef\xbb\xbf"

#define HEAD_BYTES ((size_t)1024 * 1024)

void ms_source_file_clear(MsSourceFile *file) {
  g_free(file->name);
  g_clear_pointer(&file->bytes, g_bytes_unref);
  g_clear_object(&file->rest);
  *file = (MsSourceFile){0};
}

/* llc itself stumbles over a byte-order mark. */
static void keep_bytes(MsSourceFile *file, GBytes *bytes) {
  size_t length = 0;
  const char *text = g_bytes_get_data(bytes, &length);
  size_t skipped = length > strlen(BYTE_ORDER_MARK) && g_str_has_prefix(text, BYTE_ORDER_MARK)
                       ? strlen(BYTE_ORDER_MARK)
                       : 0;
  file->bytes = g_bytes_new_from_bytes(bytes, skipped, length - skipped);
  file->llc_can_open &= skipped == 0;
}

bool ms_source_file_open(MsSourceFile *file, const char *path, GError **error) {
  bool is_stdin = g_str_equal(path, "-");
  *file = (MsSourceFile){.name = g_strdup(is_stdin ? "<stdin>" : path)};
  int fd = is_stdin ? STDIN_FILENO : open(path, O_RDONLY | O_CLOEXEC);
  if (fd < 0)
    return ms_file_fail(path, error);
  g_autoptr(GInputStream) stream = g_unix_input_stream_new(fd, !is_stdin);
  file->size = ms_file_size(fd);
  /* Under /dev and /proc a name means something else to another process. */
  file->llc_can_open = file->is_ordinary = !is_stdin && file->size > 0 &&
                                           !g_str_has_prefix(path, "/dev/") &&
                                           !g_str_has_prefix(path, "/proc/");

  g_autoptr(GString) text = g_string_new(NULL);
  if (!ms_file_read_past(fd, file->name, text, HEAD_BYTES, error))
    return false;
  bool is_whole = text->len <= HEAD_BYTES;
  if (!ms_source_kind_detect(file, text->str, text->len, is_whole, error))
    return false;

  bool needs_rest = !is_whole && file->kind != MS_SOURCE_LOG;
  if (needs_rest && !ms_file_read_rest(fd, file->name, text, error))
    return false;
  g_autoptr(GBytes) bytes = g_string_free_to_bytes(g_steal_pointer(&text));
  keep_bytes(file, bytes);
  file->rest = !is_whole && !needs_rest ? g_steal_pointer(&stream) : NULL;
  return true;
}

bool ms_source_file_take_bytes(MsSourceFile *file, const char *name, GBytes *bytes,
                               GError **error) {
  size_t length = 0;
  const char *text = g_bytes_get_data(bytes, &length);
  *file = (MsSourceFile){.name = g_strdup(name), .size = length};
  if (!ms_source_kind_detect(file, text ? text : "", MIN(length, HEAD_BYTES), length <= HEAD_BYTES,
                             error))
    return false;
  keep_bytes(file, bytes);
  return true;
}
