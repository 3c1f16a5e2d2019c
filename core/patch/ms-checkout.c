#include "patch/ms-checkout.h"

#include "base/ms-error.h"
#include "base/ms-file.h"
#include "base/ms-limits.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n-lib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

struct MsCheckout {
  int fd;
};

MsCheckout *ms_checkout_open(const char *folder, GError **error) {
  int fd = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  if (fd < 0)
    return ms_file_fail(folder, error), NULL;
  return g_memdup2(&(MsCheckout){fd}, sizeof(MsCheckout));
}

void ms_checkout_free(MsCheckout *checkout) {
  close(checkout->fd);
  g_free(checkout);
}

bool ms_path_stays_inside(const char *path) {
  g_auto(GStrv) parts = g_strsplit(path, "/", -1);
  return !g_path_is_absolute(path) && !g_strv_contains((const char *const *)parts, "..");
}

/* One component at a time, so that the kernel follows no link. Opening a pipe must not wait. */
static int open_beneath(const MsCheckout *checkout, const char *path, int flags) {
  if (!ms_path_stays_inside(path)) {
    errno = EACCES;
    return -1;
  }
  g_auto(GStrv) parts = g_strsplit(*path ? path : ".", "/", -1);
  int fd = checkout->fd;
  for (char **part = parts; *part && fd >= 0; part++) {
    int next = openat(fd, **part ? *part : ".",
                      O_RDONLY | O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK | O_NOCTTY |
                          (part[1] ? O_DIRECTORY : flags));
    int cause = errno;
    if (fd != checkout->fd)
      close(fd);
    errno = cause;
    fd = next;
  }
  return fd;
}

static GBytes *read_ordinary(int fd, const char *path, GError **error) {
  struct stat status;
  if (fstat(fd, &status) != 0 || !S_ISREG(status.st_mode)) {
    g_autofree char *name = g_filename_display_name(path);
    g_set_error(error, MS_ERROR, MS_ERROR_WRONG_KIND, _("%s is not an ordinary file"), name);
    return NULL;
  }
  if (!ms_file_check_size(path, (size_t)status.st_size, MS_MAX_FILE_BYTES, error))
    return NULL;
  g_autoptr(GString) text = g_string_new(NULL);
  if (!ms_file_read_rest(fd, path, text, error))
    return NULL;
  /* Thousands of files are kept at once, so each gives back the room that it grew into. */
  size_t length = text->len;
  return g_bytes_new_take(g_realloc(g_string_free(g_steal_pointer(&text), false), length + 1),
                          length);
}

GBytes *ms_checkout_read(const MsCheckout *checkout, const char *path, GError **error) {
  int fd = open_beneath(checkout, path, 0);
  if (fd < 0 && errno == ELOOP) {
    g_autofree char *name = g_filename_display_name(path);
    g_set_error(error, MS_ERROR, MS_ERROR_WRONG_KIND,
                _("%s is a symbolic link, which is not followed"), name);
    return NULL;
  }
  if (fd < 0)
    return ms_file_fail(path, error), NULL;
  GBytes *bytes = read_ordinary(fd, path, error);
  close(fd);
  return bytes;
}

static int compare_names(const void *a, const void *b) {
  return strcmp(*(char *const *)a, *(char *const *)b);
}

GPtrArray *ms_checkout_list(const MsCheckout *checkout, const char *path) {
  static const char *const hidden[] = {".", "..", ".git", NULL};
  int fd = open_beneath(checkout, path, O_DIRECTORY);
  DIR *folder = fd >= 0 ? fdopendir(fd) : NULL;
  if (!folder) {
    if (fd >= 0)
      close(fd);
    return NULL;
  }
  GPtrArray *names = g_ptr_array_new_with_free_func(g_free);
  for (const struct dirent *entry; (entry = readdir(folder));)
    if (!g_strv_contains(hidden, entry->d_name))
      g_ptr_array_add(names, g_strdup(entry->d_name));
  closedir(folder);
  g_ptr_array_sort(names, compare_names);
  return names;
}

char *ms_checkout_find_top(const char *folder) {
  g_autofree char *start = g_canonicalize_filename(folder, NULL);
  for (g_autofree char *at = g_strdup(start); *at; *strrchr(at, '/') = '\0') {
    g_autofree char *marker = g_build_filename(at, ".git", NULL);
    if (g_file_test(marker, G_FILE_TEST_EXISTS))
      return g_steal_pointer(&at);
  }
  return g_steal_pointer(&start);
}
