#include "source/ms-source-file.h"

#include "base/ms-error.h"
#include "base/ms-file.h"
#include "base/ms-limits.h"
#include "source/ms-source-kind.h"

#include <errno.h>
#include <fcntl.h>
#include <gio/gunixinputstream.h>
#include <glib/gi18n-lib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define BYTE_ORDER_MARK "\xef\xbb\xbf"

enum {
  HEAD_BYTES = 1024 * 1024,
  CHUNK_BYTES = 64 * 1024,
};

void ms_source_file_clear(MsSourceFile *file) {
  g_free(file->name);
  g_clear_pointer(&file->bytes, g_bytes_unref);
  g_clear_object(&file->rest);
  *file = (MsSourceFile){0};
}

static bool fail(const char *name, GError **error) {
  int code = errno;
  g_autofree char *shown = g_filename_display_name(name);
  g_set_error(error, G_FILE_ERROR, g_file_error_from_errno(code), "%s: %s", shown,
              g_strerror(code));
  return false;
}

/* Appends until the input ends or `text` is longer than `limit`. */
static bool read_past(int fd, GString *text, size_t limit) {
  while (text->len <= limit) {
    size_t length = text->len;
    ssize_t got =
        read(fd, g_string_set_size(text, length + CHUNK_BYTES)->str + length, CHUNK_BYTES);
    g_string_truncate(text, length + (size_t)MAX(got, 0));
    if (got == 0 || (got < 0 && errno != EINTR))
      return got == 0;
  }
  return true;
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

static bool read_rest(const char *name, int fd, GString *text, GError **error) {
  if (!read_past(fd, text, MS_MAX_FILE_BYTES))
    return fail(name, error);
  if (text->len <= MS_MAX_FILE_BYTES)
    return true;
  g_autofree char *shown = g_filename_display_name(name);
  g_autofree char *limit = g_format_size(MS_MAX_FILE_BYTES);
  g_set_error(error, MS_ERROR, MS_ERROR_LIMIT, _("%s: the file is larger than the limit of %s"),
              shown, limit);
  return false;
}

bool ms_source_file_open(MsSourceFile *file, const char *path, GError **error) {
  bool is_stdin = g_str_equal(path, "-");
  *file = (MsSourceFile){.name = g_strdup(is_stdin ? "<stdin>" : path)};
  int fd = is_stdin ? STDIN_FILENO : open(path, O_RDONLY | O_CLOEXEC);
  if (fd < 0)
    return fail(path, error);
  g_autoptr(GInputStream) stream = g_unix_input_stream_new(fd, !is_stdin);
  struct stat status;
  file->size = fstat(fd, &status) == 0 && S_ISREG(status.st_mode) ? (uint64_t)status.st_size : 0;
  /* Under /dev and /proc a name means something else to another process. */
  file->llc_can_open = !is_stdin && file->size > 0 && !g_str_has_prefix(path, "/dev/") &&
                       !g_str_has_prefix(path, "/proc/");

  g_autoptr(GString) text = g_string_new(NULL);
  if (!read_past(fd, text, HEAD_BYTES))
    return fail(file->name, error);
  bool is_whole = text->len <= HEAD_BYTES;
  if (!ms_source_kind_detect(file, text->str, text->len, is_whole, error))
    return false;

  bool needs_rest = !is_whole && file->kind != MS_SOURCE_LOG;
  bool reads_anew = needs_rest && file->llc_can_open;
  if (needs_rest && !reads_anew && !read_rest(file->name, fd, text, error))
    return false;
  g_autoptr(GBytes) bytes =
      reads_anew ? ms_file_read(path, error) : g_string_free_to_bytes(g_steal_pointer(&text));
  if (!bytes)
    return false;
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
