#include "llc/ms-llc-triple.h"

#include "llc/ms-llc-options.h"
#include "llc/ms-llc-process.h"
#include "target/ms-triple.h"

#include <string.h>

enum {
  FIRST_WITH_AMDGPU = 23,
  ANSWER_SECONDS = 10,
};

/* The triples came partway through a release's development, so its number does not tell. */
static bool knows_amdgpu(const MsLlc *llc) {
  if (llc->major > 0 && llc->major < FIRST_WITH_AMDGPU)
    return false;
  const char *argv[] = {llc->path, "-mtriple=amdgpu9.00", "-o", "/dev/null", "/dev/null", NULL};
  MsLlcProcess process = {.argv = argv, .patience.limit_seconds = ANSWER_SECONDS};
  g_auto(MsLlcResult) result = {0};
  return ms_llc_process_run(&process, &result, NULL, NULL) && result.end == MS_LLC_SUCCEEDED;
}

char **ms_llc_respell_triple(const MsLlc *llc, const char *const *options) {
  const char *triple = ms_run_line_option(options, "mtriple");
  const char *march = ms_run_line_option(options, "march");
  const char *cpu = ms_run_line_option(options, "mcpu");
  if (!(ms_triple_is_amdgpu(triple) || ms_triple_is_amdgpu(march)) ||
      (ms_triple_admits(triple, cpu) && knows_amdgpu(llc)))
    return g_strdupv((char **)options);

  g_autofree char *implied = cpu ? NULL : ms_triple_choose_processor(triple, NULL);
  GPtrArray *words = g_ptr_array_new_null_terminated(1, NULL, true);
  for (; *options; options++) {
    const char *value = strchrnul(*options, '=') + 1;
    g_autofree char *old = value == triple || value == march ? ms_triple_to_amdgcn(value) : NULL;
    g_ptr_array_add(words, old ? g_strdup_printf("%.*s%s", (int)(value - *options), *options, old)
                               : g_strdup(*options));
    if (value == triple && implied)
      g_ptr_array_add(words, g_strconcat("-mcpu=", implied, NULL));
  }
  return (char **)g_ptr_array_free(words, false);
}
