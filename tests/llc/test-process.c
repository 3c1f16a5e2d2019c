#include "ms-test.h"

#include "base/ms-error.h"
#include "llc/ms-llc-find.h"
#include "llc/ms-llc-process.h"

#include <glib/gstdio.h>
#include <signal.h>
#include <string.h>
#include <unistd.h>

static MsLlcResult run_script(const char *script, GCancellable *cancellable) {
  const char *argv[] = {"/bin/sh", "-c", script, NULL};
  g_autoptr(GBytes) input = g_bytes_new_static("input", 5);
  MsLlcProcess process = {argv, input, .keep_output = true,
                          .patience = {strstr(script, "sleep") && !cancellable ? 1 : 60}};
  MsLlcResult result = {0};
  g_autoptr(GError) error = NULL;
  ms_llc_process_run(&process, &result, cancellable, &error);
  g_assert_no_error(error);
  return result;
}

static void test_ends(void) {
  g_auto(MsLlcResult) fine = run_script("cat; echo note >&2", NULL);
  g_assert_cmpint(fine.end, ==, MS_LLC_SUCCEEDED);
  g_assert_cmpstr(fine.output->str, ==, "input");
  g_assert_cmpstr(fine.messages->str, ==, "note\n");
  g_auto(MsLlcResult) failed = run_script("exit 3", NULL);
  g_assert_cmpstr(failed.summary, ==, "llc failed with status 3.");
  g_auto(MsLlcResult) killed = run_script("kill -KILL $$", NULL);
  g_assert_cmpint(killed.end, ==, MS_LLC_CRASHED);
}

/* A process that is killed stays a zombie until its new parent gets round to it. */
static void assert_ends_soon(const char *pid) {
  g_autofree char *path =
      g_strdup_printf("/proc/%" G_GINT64_FORMAT "/status", g_ascii_strtoll(pid, NULL, 10));
  for (int tries = 0; tries < 1000; tries++) {
    g_autofree char *status = NULL;
    if (!g_file_get_contents(path, &status, NULL, NULL) || strstr(status, "zombie"))
      return;
    g_usleep(10 * G_TIME_SPAN_MILLISECOND);
  }
  g_test_fail_printf("process %s is still there", pid);
}

static void test_stops_a_hang_with_its_children(void) {
  g_auto(MsLlcResult) result =
      run_script("trap '' ABRT; sleep 100 & echo $!; exec >&- 2>&-; wait", NULL);
  g_assert_cmpint(result.end, ==, MS_LLC_HUNG);
  g_assert_nonnull(strstr(result.summary, "--timeout"));
  assert_ends_soon(result.output->str);
}

static void interrupt(uint32_t seconds, void *told) {
  if (seconds == MS_LLC_SLOW_SECONDS)
    kill(getpid(), SIGINT);
  *(uint32_t *)told = seconds;
}

/* With no limit, llc is only told of as slow, until the user stops it. */
static void test_waits_for_the_user(void) {
  uint32_t told = 1;
  MsLlcProcess process = {(const char *[]){"sh", "-c", "kill -INT $$; exec sleep 1000", NULL},
                          .patience = {.interruptible = true, .slow = interrupt, .data = &told}};
  g_auto(MsLlcResult) result = {0};
  g_assert_true(ms_llc_process_run(&process, &result, NULL, NULL));
  g_assert_cmpint(result.end, ==, MS_LLC_INTERRUPTED);
  g_assert_cmpuint(told, ==, 0);
}

static void test_stops_a_flood(void) {
  g_auto(MsLlcResult) result = run_script("exec cat /dev/zero >&2", NULL);
  g_assert_cmpint(result.end, ==, MS_LLC_FLOODED);
  g_assert_cmpuint(result.messages->len, <=, 64 * 1024);
}

static void test_cancels(void) {
  g_autoptr(GCancellable) cancellable = g_cancellable_new();
  g_cancellable_cancel(cancellable);
  g_auto(MsLlcResult) result = run_script("exec sleep 100", cancellable);
  g_assert_cmpint(result.end, ==, MS_LLC_CANCELLED);
}

static void add_llc(const char *folder, const char *name, const char *version) {
  g_autofree char *path = g_build_filename(folder, name, NULL);
  g_autofree char *script = g_strdup_printf("#!/bin/sh\necho '  LLVM version %s'\n", version);
  g_assert_cmpint(g_mkdir_with_parents(folder, 0700), ==, 0);
  g_assert_true(
      g_file_set_contents_full(path, script, -1, G_FILE_SET_CONTENTS_CONSISTENT, 0700, NULL));
}

static void test_finds_the_newest(void) {
  g_autofree char *old_path = g_strdup(g_getenv("PATH"));
  g_autofree char *folder = g_build_filename(ms_test_folder(), "bin", NULL);
  g_setenv("PATH", folder, true);
  g_autoptr(GError) error = NULL;
  g_assert_null(ms_llc_find(NULL, &error));
  g_assert_nonnull(strstr(error->message, "Install LLVM"));

  add_llc(folder, "llc-9", "9.0.1");
  add_llc(folder, "llc", "17.0.0git");
  add_llc(folder, "llc-16", "16.0.6");
  add_llc(folder, "llcfoo", "99.0.0");
  g_autoptr(GPtrArray) all = ms_llc_find_all();
  g_assert_cmpuint(all->len, ==, 3);
  const uint32_t expected[] = {17, 16, 9};
  for (guint i = 0; i < all->len; i++)
    g_assert_cmpuint(((MsLlc *)all->pdata[i])->major, ==, expected[i]);

  g_autoptr(MsLlc) named = ms_llc_find("llc-9", NULL);
  g_assert_cmpuint(named->major, ==, 9);
  g_autoptr(MsLlc) in_tree = ms_llc_find(ms_test_folder(), NULL);
  g_assert_true(g_str_has_suffix(in_tree->path, "/bin/llc"));
  g_assert_null(ms_llc_find("llc-1", NULL));
  g_setenv("PATH", old_path, true);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/process/finds-the-newest", test_finds_the_newest);
  g_test_add_func("/process/ends", test_ends);
  g_test_add_func("/process/stops-a-hang-with-its-children", test_stops_a_hang_with_its_children);
  g_test_add_func("/process/stops-a-flood", test_stops_a_flood);
  g_test_add_func("/process/cancels", test_cancels);
  g_test_add_func("/process/waits-for-the-user", test_waits_for_the_user);
  return g_test_run();
}
