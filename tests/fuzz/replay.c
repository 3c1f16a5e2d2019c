/* Runs a harness, as a test, on each input with which it once found a fault. */

#include "ms-fuzz.h"

static void test_finding(const void *path) {
  g_autofree char *data = NULL;
  size_t size = 0;
  g_assert_true(g_file_get_contents(path, &data, &size, NULL));
  g_assert_cmpint(LLVMFuzzerTestOneInput((const uint8_t *)data, size), ==, 0);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_autofree char *folder = g_test_build_filename(G_TEST_DIST, "fuzz", "findings", READER, NULL);
  g_autoptr(GDir) findings = g_dir_open(folder, 0, NULL);
  g_assert_nonnull(findings);
  for (const char *name; (name = g_dir_read_name(findings));) {
    g_autofree char *test = g_strconcat("/fuzz/" READER "/", name, NULL);
    g_test_add_data_func_full(test, g_build_filename(folder, name, NULL), test_finding, g_free);
  }
  return g_test_run();
}
