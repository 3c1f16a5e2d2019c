/* si-i1-copies against llc 22, its verifier and its assembler. */
#include "ms-parity.h"
#include "ms-random-functions.h"

enum {
  BATCH = 50
};

typedef void (*Generator)(GString *out, const char *name, uint32_t seed, uint32_t wave_size);

static void offer_random(Generator generate, MsInputFunc func, void *data) {
  static const struct {
    const char *flags;
    uint32_t wave_size;
  } targets[] = {{"-mtriple=amdgcn -mcpu=gfx900", 64},
                 {"-mtriple=amdgcn -mcpu=gfx1030", 32},
                 {"-mtriple=amdgcn -mcpu=gfx90a", 64},
                 {"-mtriple=amdgcn -mcpu=gfx1100 -mattr=+wavefrontsize64", 64},
                 {"-mtriple=amdgcn -mcpu=gfx1200", 32}};
  uint32_t n_batches = !g_test_thorough() ? 2 : func == ms_parity_assemble ? 10 : 50;
  for (uint32_t batch = 0; batch < n_batches; batch++) {
    size_t target = batch % G_N_ELEMENTS(targets);
    g_autoptr(GString) mir = g_string_new(NULL);
    for (uint32_t seed = batch * BATCH; seed < (batch + 1) * BATCH; seed++) {
      g_autofree char *name = g_strdup_printf("seed_%u", seed);
      generate(mir, name, seed, targets[target].wave_size);
    }
    func(&(MsInput){"random", targets[target].flags, mir->str, .must_assemble = true}, data);
  }
}

static void structured(const char *llc_pass, MsInputFunc func, void *data) {
  offer_random(ms_random_i1_function, func, data);
}

static void tangled(const char *llc_pass, MsInputFunc func, void *data) {
  offer_random(ms_random_i1_tangle, func, data);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  ms_parity_add_real_inputs("si-i1-copies");
  ms_parity_add_tests("/structured", "si-i1-copies", structured);
  ms_parity_add_tests("/tangled", "si-i1-copies", tangled);
  return g_test_run();
}
