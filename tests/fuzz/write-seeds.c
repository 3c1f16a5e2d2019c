/* Usage: write-seeds FOLDER. Writes small random functions that the built-in passes work on. */

#include "ms-random-dpp.h"
#include "ms-random-functions.h"
#include "ms-random-swap.h"

enum {
  SEEDS_TRIED = 60,
  LONGEST_SEED = 3000, /* A short input runs faster, and a change to it is likelier to matter. */
};

static GString *begin(const char *cpu) {
  GString *text = g_string_new(NULL);
  g_string_printf(text, "# RUN: llc -mtriple=amdgcn -mcpu=%s\n", cpu);
  return text;
}

static void save(const char *folder, const char *kind, uint32_t seed, const GString *text) {
  g_autofree char *path = g_strdup_printf("%s/random-%s-%u", folder, kind, seed);
  g_autoptr(GError) error = NULL;
  if (text->len <= LONGEST_SEED && !g_file_set_contents(path, text->str, -1, &error))
    g_error("%s", error->message);
}

static void write_seeds(const char *folder, uint32_t seed) {
  static const char *const cpus[] = {"gfx900", "gfx1100", "gfx942", "gfx1010"};
  const char *cpu = cpus[seed % G_N_ELEMENTS(cpus)];
  uint32_t wave_size = seed % 2 ? 32 : 64;

  g_autoptr(GString) mode = begin("gfx900");
  ms_random_mode_function(mode, "f", seed, MS_RANDOM_MODE_EVERYTHING);
  save(folder, "mode", seed, mode);

  g_autoptr(GString) i1 = begin(cpu);
  (seed % 3 ? ms_random_i1_tangle : ms_random_i1_function)(i1, "f", seed, wave_size);
  save(folder, "i1", seed, i1);

  g_autoptr(GString) dpp = begin(cpu);
  g_autoptr(MsRandomDpp) random =
      ms_random_dpp_new(&(MsTargetSpec){"amdgcn", cpu}, MS_RANDOM_DPP_CRASHES);
  ms_random_dpp_function(random, dpp, "f", seed);
  save(folder, "dpp", seed, dpp);

  g_autoptr(GString) swap = begin(cpu);
  ms_random_swap_function(swap, "f", seed, wave_size,
                          seed % 3 ? MS_RANDOM_SWAP_LIVENESS : MS_RANDOM_SWAP_VIRTUAL);
  save(folder, "swap", seed, swap);
}

int main(int argc, char **argv) {
  g_return_val_if_fail(argc == 2, 2);
  for (uint32_t seed = 0; seed < SEEDS_TRIED; seed++)
    write_seeds(argv[1], seed);
  return 0;
}
