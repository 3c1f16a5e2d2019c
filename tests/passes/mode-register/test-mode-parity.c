/* si-mode-register against llc 22, its verifier and its assembler. */
#include "ms-parity.h"
#include "ms-random-functions.h"

enum {
  BATCH = 250
};

static void random_graphs(const char *llc_pass, MsInputFunc func, void *data) {
  static const MsRandomModeFlags mixes[] = {MS_RANDOM_MODE_WRITES | MS_RANDOM_MODE_OWN |
                                                MS_RANDOM_MODE_CALLS | MS_RANDOM_MODE_BUNDLES,
                                            0, MS_RANDOM_MODE_WRITES, MS_RANDOM_MODE_OWN};
  /* llc compiles neither made-up calls nor S_ROUND_MODE on gfx900. */
  bool compiles = func == ms_parity_assemble;
  uint32_t n_batches = compiles ? 1 : g_test_thorough() ? 40 : 4;
  for (uint32_t batch = 0; batch < n_batches; batch++) {
    g_autoptr(GString) mir = g_string_new(NULL);
    for (uint32_t seed = batch * BATCH; seed < (batch + 1) * BATCH; seed++) {
      g_autofree char *name = g_strdup_printf("seed_%u", seed);
      ms_random_mode_function(
          mir, name, seed, compiles ? MS_RANDOM_MODE_WRITES : mixes[batch % G_N_ELEMENTS(mixes)]);
    }
    func(&(MsInput){"random", "-mtriple=amdgcn -mcpu=gfx900", mir->str}, data);
  }
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  ms_parity_add_real_inputs("si-mode-register");
  ms_parity_add_tests("/random", "si-mode-register", random_graphs);
  return g_test_run();
}
