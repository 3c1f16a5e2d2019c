/* Measures whole pipelines, in processor time.
 *
 *     bench-pipeline speed FILE.ll [LLC-ARGS]    how soon it is ready, beside -print-after-all
 *     bench-pipeline memory FILE.ll [LLC-ARGS]   memory and stepping, on a log of -print-changed
 */
/* Processor time, of llc too, holds still on a busy machine. It counts against Mirscope, which
 * reads on one core while llc runs on another. */

#include "base/ms-error.h"
#include "llc/ms-llc-find.h"
#include "ms-test.h"
#include "source/ms-source.h"

#include <glib/gstdio.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static void check(const GError *error) {
  if (!error)
    return;
  g_autofree char *text = ms_error_format(error);
  fprintf(stderr, "bench-pipeline: %s\n", text);
  exit(2);
}

static MsSource *load(const char *path, char **arguments) {
  g_autoptr(GError) error = NULL;
  MsSource *source =
      ms_source_open(path, &(MsSourceOptions){.llc_args = (const char *const *)arguments}, &error);
  check(error);
  ms_source_load(source, NULL, &error);
  check(error);
  return source;
}

static double time_llc(const char *path, char **arguments, const char *printing, const char *log) {
  g_autoptr(GError) error = NULL;
  g_autoptr(MsLlc) llc = ms_llc_find(NULL, &error);
  check(error);
  g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
  g_strv_builder_add_many(builder, llc->path, path, "-o", "/dev/null", printing, NULL);
  g_strv_builder_addv(builder, (const char **)arguments);
  g_auto(GStrv) argv = g_strv_builder_end(builder);
  g_autoptr(GSubprocessLauncher) launcher = g_subprocess_launcher_new(0);
  g_subprocess_launcher_set_stderr_file_path(launcher, log);
  double start = ms_test_processor_seconds();
  g_autoptr(GSubprocess) child =
      g_subprocess_launcher_spawnv(launcher, (const char *const *)argv, &error);
  check(error);
  g_subprocess_wait_check(child, NULL, &error);
  check(error);
  return ms_test_processor_seconds() - start;
}

static double slowest_step(MsSource *source) {
  double slowest = 0;
  for (size_t function = 0; function < ms_source_n_functions(source); function++) {
    for (size_t entry = 0; entry < ms_source_n_entries(source, function); entry++) {
      g_autoptr(GError) error = NULL;
      double start = ms_test_processor_seconds();
      MsStage *stage = ms_source_stage(source, function, entry, &error);
      check(error);
      ms_stage_unref(stage);
      double taken = ms_test_processor_seconds() - start;
      slowest = MAX(slowest, taken);
    }
  }
  return slowest;
}

static double peak_megabytes(void) {
  g_autofree char *status = NULL;
  const char *field = g_file_get_contents("/proc/self/status", &status, NULL, NULL)
                          ? strstr(status, "VmHWM:")
                          : NULL;
  return field ? g_ascii_strtod(field + strlen("VmHWM:"), NULL) * 1024 / 1e6 : 0;
}

/* No dump in such a log repeats another, which is the worst case. */
static void measure_memory(const char *path, char **arguments, const char *log) {
  time_llc(path, arguments, "-print-changed=quiet", log);
  GStatBuf status = {0};
  g_stat(log, &status);
  double start = ms_test_processor_seconds();
  g_autoptr(MsSource) source = load(log, NULL);
  printf("  %.0f MB of dumps: read in %.2f s and %.0f MB", (double)status.st_size / 1e6,
         ms_test_processor_seconds() - start, peak_megabytes());
  double slowest = slowest_step(source);
  printf("; %.0f MB after a step through every pass\n", peak_megabytes());
  printf("  slowest step to the next pass: %.1f ms\n", slowest * 1000);
}

static void measure_speed(const char *path, char **arguments, const char *log) {
  double to_file = time_llc(path, arguments, "-print-after-all", log);
  double to_nothing = time_llc(path, arguments, "-print-after-all", "/dev/null");
  double start = ms_test_processor_seconds();
  g_autoptr(MsSource) source = load(path, arguments);
  double ours = ms_test_processor_seconds() - start;
  printf("  pipeline ready in %.2f s\n", ours);
  printf("  llc -print-after-all to a file: %.2f s (%.1fx); thrown away: %.2f s (%.1fx)\n", to_file,
         to_file / ours, to_nothing, to_nothing / ours);
  printf("  slowest step to the next pass: %.1f ms\n", slowest_step(source) * 1000);
}

int main(int argc, char **argv) {
  if (argc < 3 || (!g_str_equal(argv[1], "speed") && !g_str_equal(argv[1], "memory"))) {
    fprintf(stderr, "usage: bench-pipeline speed|memory FILE.ll [LLC-ARGS]\n");
    return 2;
  }
  g_autoptr(GError) error = NULL;
  g_autofree char *temporary = NULL;
  int fd = g_file_open_tmp(NULL, &temporary, &error);
  check(error);
  /* Without a name, the log cannot be left behind. */
  g_unlink(temporary);
  g_autofree char *log = g_strdup_printf("/proc/self/fd/%d", fd);
  g_autofree char *name = g_path_get_basename(argv[2]);
  printf("%s\n", name);
  (g_str_equal(argv[1], "speed") ? measure_speed : measure_memory)(argv[2], argv + 3, log);
  close(fd);
  return 0;
}
