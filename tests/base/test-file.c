/* Files are read whole within the limit, and written whole or not at all. */

#include "ms-test.h"

#include "base/ms-error.h"
#include "base/ms-file.h"
#include "base/ms-limits.h"

#include <glib/gstdio.h>
#include <signal.h>
#include <sys/resource.h>

static char *scratch_file(const char *name, const char *contents) {
  char *path = g_build_filename(ms_test_folder(), name, NULL);
  g_assert_true(!contents || g_file_set_contents(path, contents, -1, NULL));
  return path;
}

static void assert_holds(const char *path, const char *expected) {
  g_autoptr(GBytes) bytes = ms_file_read(path, NULL);
  g_assert_cmpstr(g_bytes_get_data(bytes, NULL), ==, expected);
}

static void test_reads_any_size(void) {
  for (size_t size = 65535; size <= 65537; size++) {
    g_autofree char *text = g_strnfill(size, 'x');
    g_autofree char *path = scratch_file("text", text);
    assert_holds(path, text);
  }
}

static void test_refuses_past_limit(void) {
  g_autofree char *path = scratch_file("huge", "");
  g_assert_no_errno(truncate(path, (off_t)MS_MAX_FILE_BYTES + 1));
  g_autoptr(GError) error = NULL;
  g_assert_null(ms_file_read(path, &error));
  g_assert_error(error, MS_ERROR, MS_ERROR_LIMIT);
}

static void test_stops_reading_zeros(void) {
  g_autoptr(GBytes) bytes = ms_file_read("/dev/zero", NULL);
  g_assert_cmpuint(g_bytes_get_size(bytes), <, 1000000);
}

static void test_keeps_link_and_mode(void) {
  g_autofree char *path = scratch_file("real", "old");
  g_autofree char *link = scratch_file("link", NULL);
  g_assert_no_errno(g_chmod(path, 0600));
  g_assert_no_errno(symlink(path, link));
  g_assert_true(ms_file_write(link, "new", 3, NULL));
  assert_holds(path, "new");
  GStatBuf status;
  g_assert_no_errno(g_stat(path, &status));
  g_assert_cmpuint(status.st_mode & 0777, ==, 0600);
}

/* A limit on file size fails a write partway, as a full disk does. */
static void test_failed_write_keeps_old_file(void) {
  g_autofree char *path = scratch_file("kept", "old");
  g_autofree char *large = g_strnfill(100000, 'x');
  struct rlimit limit;
  g_assert_no_errno(getrlimit(RLIMIT_FSIZE, &limit));
  signal(SIGXFSZ, SIG_IGN);
  g_assert_no_errno(setrlimit(RLIMIT_FSIZE, &(struct rlimit){1000, limit.rlim_max}));
  g_autoptr(GError) error = NULL;
  bool written = ms_file_write(path, large, strlen(large), &error);
  g_assert_no_errno(setrlimit(RLIMIT_FSIZE, &limit));

  g_assert_false(written);
  g_assert_nonnull(error);
  assert_holds(path, "old");
  g_autoptr(GDir) folder = g_dir_open(ms_test_folder(), 0, NULL);
  g_assert_cmpstr(g_dir_read_name(folder), ==, "kept");
  g_assert_null(g_dir_read_name(folder));
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/file/reads-any-size", test_reads_any_size);
  g_test_add_func("/file/refuses-past-limit", test_refuses_past_limit);
  g_test_add_func("/file/stops-reading-zeros", test_stops_reading_zeros);
  g_test_add_func("/file/keeps-link-and-mode", test_keeps_link_and_mode);
  g_test_add_func("/file/failed-write", test_failed_write_keeps_old_file);
  return g_test_run();
}
