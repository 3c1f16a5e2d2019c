#include "base/ms-file.h"

#include "base/ms-error.h"
#include "base/ms-limits.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n-lib.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
  FIRST_READ = 64 * 1024,
  MOST_LINKS = 40, /* As many as Linux follows. */
};

static bool fail_with_errno(const char *path, GError **error) {
  int code = errno;
  g_autofree char *name = g_filename_display_name(path);
  g_set_error(error, G_FILE_ERROR, g_file_error_from_errno(code), "%s: %s", name, g_strerror(code));
  return false;
}

static GBytes *refuse_size(const char *path, GError **error) {
  g_autofree char *name = g_filename_display_name(path);
  g_autofree char *limit = g_format_size(MS_MAX_FILE_BYTES);
  g_set_error(error, MS_ERROR, MS_ERROR_LIMIT, _("%s: the file is larger than the limit of %s"),
              name, limit);
  return NULL;
}

/* g_file_get_contents() has no bound, and a pipe or a device has no size to check beforehand. */
static GBytes *read_bounded(int fd, const char *path, GError **error) {
  struct stat status;
  size_t expected = fstat(fd, &status) == 0 && S_ISREG(status.st_mode) ? (size_t)status.st_size : 0;
  if (expected > MS_MAX_FILE_BYTES)
    return refuse_size(path, error);

  size_t capacity = FIRST_READ;
  size_t length = 0;
  g_autofree char *data = g_malloc(capacity + 1);
  for (ssize_t got; (got = read(fd, data + length, capacity - length)) != 0;) {
    if (got < 0 && errno == EINTR)
      continue;
    if (got < 0)
      return fail_with_errno(path, error), NULL;
    length += (size_t)got;
    if (length > MS_MAX_FILE_BYTES)
      return refuse_size(path, error);
    if (length < capacity)
      continue;
    /* No text and no bitcode opens with this many zeros: the reader needs no more to refuse it. */
    if (capacity == FIRST_READ && data[0] == '\0' && memcmp(data, data + 1, length - 1) == 0)
      break;
    capacity = expected >= capacity ? expected + 1 : MIN(capacity * 2, MS_MAX_FILE_BYTES + 1);
    data = g_realloc(data, capacity + 1);
  }
  data[length] = '\0';
  return g_bytes_new_take(g_realloc(g_steal_pointer(&data), length + 1), length);
}

GBytes *ms_file_read(const char *path, GError **error) {
  if (g_str_equal(path, "-"))
    return read_bounded(STDIN_FILENO, "<stdin>", error);
  int fd = open(path, O_RDONLY | O_CLOEXEC);
  if (fd < 0)
    return fail_with_errno(path, error), NULL;
  GBytes *bytes = read_bounded(fd, path, error);
  close(fd);
  return bytes;
}

static bool write_stream(FILE *stream, const void *data, size_t length) {
  return (length == 0 || fwrite(data, 1, length, stream) == length) && fflush(stream) == 0;
}

/* Takes `stream`, which is NULL if it could not be opened. */
static bool write_and_close(FILE *stream, const char *path, const void *data, size_t length,
                            GError **error) {
  bool written = (stream && write_stream(stream, data, length)) || fail_with_errno(path, error);
  if (stream)
    fclose(stream);
  return written;
}

/* The N of the /dev/fd/N that `path` leads to, or -1. Following that last link too would find the
 * file that the shell opened, and lose whether it was opened to append. */
static int descriptor_behind(const char *path) {
  g_autofree char *descriptors = realpath("/dev/fd", NULL);
  g_autofree char *at = g_strdup(path);
  for (int links = 0; descriptors && at && links < MOST_LINKS; links++) {
    g_autofree char *written_folder = g_path_get_dirname(at);
    g_autofree char *folder = realpath(written_folder, NULL);
    g_autofree char *name = g_path_get_basename(at);
    gint64 number = 0;
    if (g_strcmp0(folder, descriptors) == 0)
      return g_ascii_string_to_signed(name, 10, 0, G_MAXINT, &number, NULL) ? (int)number : -1;
    g_autofree char *target = g_file_read_link(at, NULL);
    g_free(at);
    at = target && !g_path_is_absolute(target) ? g_build_filename(written_folder, target, NULL)
                                               : g_steal_pointer(&target);
  }
  return -1;
}

bool ms_file_would_replace(const char *output, const char *input) {
  struct stat written;
  struct stat read;
  return output && input && !g_str_equal(output, "-") && stat(output, &written) == 0 &&
         S_ISREG(written.st_mode) &&
         (g_str_equal(input, "-") ? fstat(STDIN_FILENO, &read) : stat(input, &read)) == 0 &&
         written.st_dev == read.st_dev && written.st_ino == read.st_ino;
}

bool ms_file_refuse_to_replace(const char *output, GError **error) {
  g_autofree char *name = g_filename_display_name(output);
  g_set_error(error, MS_ERROR, MS_ERROR_USAGE,
              _("%s is an input, and writing there would lose it; choose another name"), name);
  return false;
}

bool ms_file_write(const char *path, const void *data, size_t length, GError **error) {
  if (g_str_equal(path, "-"))
    return write_stream(stdout, data, length) || fail_with_errno("<stdout>", error);

  int descriptor = descriptor_behind(path);
  if (descriptor >= 0)
    return write_and_close(fdopen(dup(descriptor), "w"), path, data, length, error);

  struct stat status;
  bool exists = stat(path, &status) == 0;
  if (exists && !S_ISREG(status.st_mode))
    return write_and_close(fopen(path, "we"), path, data, length, error);
  if (exists && access(path, W_OK) != 0)
    return fail_with_errno(path, error);

  g_autofree char *real = exists ? realpath(path, NULL) : NULL;
  /* GLib's message would name its temporary file. */
  g_autofree char *folder = g_path_get_dirname(real ? real : path);
  if (access(folder, W_OK) != 0)
    return fail_with_errno(path, error);
  return g_file_set_contents_full(real ? real : path, data, (gssize)length,
                                  G_FILE_SET_CONTENTS_CONSISTENT |
                                      G_FILE_SET_CONTENTS_ONLY_EXISTING,
                                  exists ? (int)(status.st_mode & 0777) : 0666, error);
}
