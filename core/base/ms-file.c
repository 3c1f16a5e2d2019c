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
  CHUNK_BYTES = 64 * 1024,
  MOST_LINKS = 40, /* As many as Linux follows. */
};

bool ms_file_fail(const char *path, GError **error) {
  int code = errno;
  g_autofree char *name = g_filename_display_name(path);
  g_set_error(error, G_FILE_ERROR, g_file_error_from_errno(code), "%s: %s", name, g_strerror(code));
  return false;
}

bool ms_file_check_size(const char *path, size_t size, size_t limit, GError **error) {
  if (size <= limit)
    return true;
  g_autofree char *name = g_filename_display_name(path);
  g_autofree char *most = g_format_size(limit);
  return ms_fail(error, MS_ERROR_LIMIT, _("%s: the file is larger than the limit of %s"), name,
                 most);
}

size_t ms_file_size(int fd) {
  struct stat status;
  return fstat(fd, &status) == 0 && S_ISREG(status.st_mode) ? (size_t)status.st_size : 0;
}

bool ms_file_read_past(int fd, const char *path, GString *text, size_t enough, GError **error) {
  for (ssize_t got = 1; got != 0 && text->len <= enough;) {
    size_t length = text->len;
    got = read(fd, g_string_set_size(text, length + CHUNK_BYTES)->str + length, CHUNK_BYTES);
    g_string_truncate(text, length + (size_t)MAX(got, 0));
    if (got < 0 && errno != EINTR)
      return ms_file_fail(path, error);
  }
  return true;
}

/* g_file_get_contents() has no bound, and a pipe or a device has no size to check beforehand. */
bool ms_file_read_rest(int fd, const char *path, GString *text, GError **error) {
  return ms_file_check_size(path, ms_file_size(fd), MS_MAX_FILE_BYTES, error) &&
         ms_file_read_past(fd, path, text, MS_MAX_FILE_BYTES, error) &&
         ms_file_check_size(path, text->len, MS_MAX_FILE_BYTES, error);
}

static GBytes *read_whole(int fd, const char *path, GError **error) {
  g_autoptr(GString) text = g_string_new(NULL);
  if (!ms_file_check_size(path, ms_file_size(fd), MS_MAX_FILE_BYTES, error) ||
      !ms_file_read_past(fd, path, text, CHUNK_BYTES - 1, error))
    return NULL;
  /* No text and no bitcode opens with this many zeros: the reader needs no more to refuse it. */
  bool is_enough = text->len < CHUNK_BYTES || memcmp(text->str, text->str + 1, text->len) == 0;
  return is_enough || ms_file_read_rest(fd, path, text, error)
             ? g_string_free_to_bytes(g_steal_pointer(&text))
             : NULL;
}

GBytes *ms_file_read(const char *path, GError **error) {
  if (g_str_equal(path, "-"))
    return read_whole(STDIN_FILENO, "<stdin>", error);
  int fd = open(path, O_RDONLY | O_CLOEXEC);
  if (fd < 0)
    return ms_file_fail(path, error), NULL;
  GBytes *bytes = read_whole(fd, path, error);
  close(fd);
  return bytes;
}

static bool write_stream(FILE *stream, const void *data, size_t length) {
  return (length == 0 || fwrite(data, 1, length, stream) == length) && fflush(stream) == 0;
}

/* Takes `stream`, which is NULL if it could not be opened. */
static bool write_and_close(FILE *stream, const char *path, const void *data, size_t length,
                            GError **error) {
  bool written = (stream && write_stream(stream, data, length)) || ms_file_fail(path, error);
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
  return ms_fail(error, MS_ERROR_USAGE,
                 _("%s is an input, and writing there would lose it; choose another name"), name);
}

bool ms_file_write(const char *path, const void *data, size_t length, GError **error) {
  if (g_str_equal(path, "-"))
    return write_stream(stdout, data, length) || ms_file_fail("<stdout>", error);

  int descriptor = descriptor_behind(path);
  if (descriptor >= 0)
    return write_and_close(fdopen(dup(descriptor), "w"), path, data, length, error);

  struct stat status;
  bool exists = stat(path, &status) == 0;
  if (exists && !S_ISREG(status.st_mode))
    return write_and_close(fopen(path, "we"), path, data, length, error);
  if (exists && access(path, W_OK) != 0)
    return ms_file_fail(path, error);

  g_autofree char *real = exists ? realpath(path, NULL) : NULL;
  /* GLib's message would name its temporary file. */
  g_autofree char *folder = g_path_get_dirname(real ? real : path);
  if (access(folder, W_OK) != 0)
    return ms_file_fail(path, error);
  return g_file_set_contents_full(real ? real : path, data, (gssize)length,
                                  G_FILE_SET_CONTENTS_CONSISTENT |
                                      G_FILE_SET_CONTENTS_ONLY_EXISTING,
                                  exists ? (int)(status.st_mode & 0777) : 0666, error);
}
