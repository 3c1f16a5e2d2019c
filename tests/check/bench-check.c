/* Times the check: `bench-check PASS FILE…` runs the built-in pass on each function, and prints
 * the median and the worst processor time of checking those that it changes. */
#include "base/ms-error.h"
#include "check/ms-check.h"
#include "mir/file/ms-module.h"
#include "passes/ms-pass.h"

#include <time.h>

static void time_module(const MsModule *module, MsPassChoice pass, GArray *times) {
  for (size_t i = 0; i < ms_module_n_functions(module); i++) {
    g_autoptr(MsFunction) function = ms_module_read_function(module, i, NULL);
    g_autoptr(MsStage) stage = function ? ms_pass_run(pass, function, MS_RECORD_EDITS_ONLY) : NULL;
    if (!stage || !ms_stage_changes(stage))
      continue;
    clock_t start = clock();
    ms_verdict_unref(ms_check(stage, NULL));
    g_array_append_vals(times, &(double){1000.0 * (double)(clock() - start) / CLOCKS_PER_SEC}, 1);
  }
}

static int compare_times(const void *a, const void *b) {
  return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static bool time_files(char **arguments, GArray *times, GError **error) {
  MsPassChoice pass;
  if (!ms_pass_choice_parse(arguments[0], &pass, error))
    return false;
  for (char **path = arguments + 1; *path; path++) {
    g_autoptr(MsModule) module = ms_module_open(*path, NULL, error);
    if (!module)
      return false;
    time_module(module, pass, times);
  }
  return true;
}

int main(int argc, char **argv) {
  g_autoptr(GError) error = NULL;
  g_autoptr(GArray) times = g_array_new(false, false, sizeof(double));
  if (argc < 3 || !time_files(argv + 1, times, &error) || times->len == 0) {
    g_printerr("%s\n", error ? error->message
                             : "usage: bench-check PASS FILE…, where it changes something");
    return 2;
  }
  g_array_sort(times, compare_times);
  g_print("check after %s: %u functions, median %.2f ms, worst %.2f ms\n", argv[1], times->len,
          g_array_index(times, double, times->len / 2),
          g_array_index(times, double, times->len - 1));
  return 0;
}
