/* gcn-dpp-combine against llc 22: on real inputs, on every opcode, and on random functions. */
#include "ms-parity.h"
#include "ms-random-dpp.h"

#define PASS "gcn-dpp-combine"

static const MsTargetSpec targets[] = {
    {"amdgcn", "gfx900", ""},
    {"amdgcn", "gfx1100", "-real-true16"},
    {"amdgcn", "gfx90a", ""},
    {"amdgcn", "gfx1200", "-real-true16"},
    /* The rest are for a thorough test. */
    {"amdgcn", "gfx803", ""},
    {"amdgcn", "gfx942", ""},
    {"amdgcn", "gfx1030", ""},
    {"amdgcn", "gfx1030", "+wavefrontsize64"},
    {"amdgcn", "gfx1100", "+real-true16"},
    {"amdgcn", "gfx1150", "-real-true16,+wavefrontsize64"},
    {"amdgcn", "gfx1250", "-real-true16"},
};

typedef void Fill(MsRandomDpp *random, GString *mir, uint32_t seed);

static void offer(Fill *fill, MsRandomDppFlags flags, uint32_t n_modules, MsInputFunc func,
                  void *data) {
  size_t n_targets = g_test_thorough() ? G_N_ELEMENTS(targets) : 4;
  for (size_t t = 0; t < n_targets; t++) {
    g_autoptr(MsRandomDpp) random = ms_random_dpp_new(&targets[t], flags);
    g_autofree char *llc_flags =
        g_strdup_printf("-mtriple=amdgcn -mcpu=%s -mattr=%s", targets[t].cpu, targets[t].features);
    for (uint32_t m = 0; m < n_modules; m++) {
      g_autoptr(GString) mir = g_string_new(NULL);
      fill(random, mir, ((uint32_t)t * n_modules + m) * 1000);
      func(&(MsInput){"random", llc_flags, mir->str}, data);
    }
  }
}

static void fill_opcodes(MsRandomDpp *random, GString *mir, uint32_t seed) {
  uint32_t stride = g_test_thorough() ? 1 : 3;
  for (uint32_t i = seed / 1000 % stride; i < ms_random_dpp_n_opcodes(random); i += stride) {
    g_autofree char *name = g_strdup_printf("single_%u", seed + i);
    ms_random_dpp_single(random, mir, name, i, seed + i);
  }
}

static void fill_functions(MsRandomDpp *random, GString *mir, uint32_t seed) {
  for (uint32_t i = 0; i < (g_test_thorough() ? 250 : 60); i++) {
    g_autofree char *name = g_strdup_printf("random_%u", seed + i);
    ms_random_dpp_function(random, mir, name, seed + i);
  }
}

static void every_opcode(const char *llc_pass, MsInputFunc func, void *data) {
  offer(fill_opcodes, MS_RANDOM_DPP_ANY_OPCODE, g_test_thorough() ? 4 : 1, func, data);
}

static void any_functions(const char *llc_pass, MsInputFunc func, void *data) {
  offer(fill_functions, MS_RANDOM_DPP_ANY_OPCODE, g_test_thorough() ? 4 : 1, func, data);
}

/* A module must assemble as a whole, and some opcodes of a generation need a feature as well. */
static void common_functions(const char *llc_pass, MsInputFunc func, void *data) {
  offer(fill_functions, g_test_thorough() ? MS_RANDOM_DPP_CRASHES : 0, 1, func, data);
}

static void test_unassembled(const void *data) {
  MsInputSource source = *(const MsInputSource *)data;
  MsParity parity = {PASS "@llvm-22"};
  MsParity verified = {PASS};
  if (!ms_test_need_program("llc-22"))
    return;
  source(PASS, ms_parity_compare, &parity);
  ms_parity_finish(&parity);
  source(PASS, ms_parity_verify, &verified);
  ms_parity_finish(&verified);
}

int main(int argc, char **argv) {
  static const MsInputSource sources[] = {every_opcode, any_functions};
  g_test_init(&argc, &argv, NULL);
  ms_parity_add_tests("/corpus-tests", PASS, ms_inputs_corpus_tests);
  ms_parity_add_tests("/corpus-ir", PASS, ms_inputs_corpus_ir);
  ms_parity_add_tests("/kernels", PASS, ms_inputs_kernels);
  ms_parity_add_tests("/random-common", PASS, common_functions);
  g_test_add_data_func("/every-opcode", &sources[0], test_unassembled);
  g_test_add_data_func("/random-any", &sources[1], test_unassembled);
  return g_test_run();
}
