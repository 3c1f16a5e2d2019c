/* v-swap-match against the shrink pass of llc 22, on real inputs and random functions. */
#include "ms-parity.h"
#include "ms-random-swap.h"

#include <string.h>

#define SHRINK "si-shrink-instructions"

typedef struct {
  const char *path;
  const char *pass;
  MsInputSource source;
  MsInputFunc check;
} Case;

static void random_functions(const char *llc_pass, MsInputFunc func, void *data) {
  static const struct {
    const char *flags;
    uint32_t wave_size;
    MsRandomSwapFlags always;
  } targets[] = {{"-mtriple=amdgcn -mcpu=gfx900", 64, 0},
                 {"-mtriple=amdgcn -mcpu=gfx1100 -mattr=+real-true16", 32, MS_RANDOM_SWAP_16_BIT},
                 {"-mtriple=amdgcn -mcpu=gfx803", 64, 0},
                 {"-mtriple=amdgcn -mcpu=gfx90a", 64, 0},
                 {"-mtriple=amdgcn -mcpu=gfx1030", 32, 0},
                 {"-mtriple=amdgcn -mcpu=gfx1200", 32, 0}};
  uint32_t count = g_test_thorough() ? 2000 : 150;
  for (uint32_t t = 0; t < (g_test_thorough() ? G_N_ELEMENTS(targets) : 3); t++) {
    g_autoptr(GString) mir = g_string_new(NULL);
    for (uint32_t seed = t * count; seed < (t + 1) * count; seed++) {
      g_autofree char *name = g_strdup_printf("random_%u", seed);
      ms_random_swap_function(mir, name, seed, targets[t].wave_size,
                              targets[t].always | (seed & 1 ? MS_RANDOM_SWAP_VIRTUAL : 0) |
                                  (seed & 2 ? MS_RANDOM_SWAP_LIVENESS : 0));
    }
    func(&(MsInput){"random", targets[t].flags, mir->str}, data);
  }
}

/* llc runs the pass twice. Only the second run, after allocation, meets cycles of copies. */
static void late_corpus_ir(const char *llc_pass, MsInputFunc func, void *data) {
  ms_inputs_corpus_ir(SHRINK ",1", func, data);
}

static void late_kernels(const char *llc_pass, MsInputFunc func, void *data) {
  ms_inputs_kernels(SHRINK ",1", func, data);
}

static uint32_t count_swaps(const MsFunction *function) {
  uint32_t count = 0;
  for (uint32_t b = 0; b < function->n_blocks; b++) {
    for (uint32_t i = 0; i < function->blocks[b]->n_instrs; i++)
      count += g_str_has_prefix(function->blocks[b]->instrs[i]->opcode, "V_SWAP_B");
  }
  return count;
}

static MsFunction *read_function(const MsModule *module, size_t index) {
  MsFunction *function = ms_module_read_function(module, index, NULL);
  g_assert_nonnull(function);
  return function;
}

/* NULL if llc does not take the module. */
static MsModule *shrink(const MsInput *input, const char *mir) {
  g_autofree char *arguments = g_strconcat(input->flags, " -run-pass=" SHRINK, NULL);
  g_auto(MsTestRun) run = ms_test_llc(arguments, mir, 600);
  return run.status == 0 ? ms_input_open(&(MsInput){input->label, input->flags, run.out}) : NULL;
}

/* On real code llc's pass does much besides. So it is also run on our result, where it must do just
 * that rest: end at the same function, and add no swap. */
static void compare_around_shrinking(const MsInput *input, void *data) {
  MsParity *parity = data;
  g_autofree char *text = ms_parity_run_pass(parity->pass, input);
  g_autoptr(MsModule) swapped = ms_input_open(&(MsInput){input->label, input->flags, text});
  g_autoptr(MsModule) expected = shrink(input, input->mir);
  if (!expected) {
    parity->left_out += ms_module_n_functions(swapped);
    return;
  }
  g_autoptr(MsModule) actual = shrink(input, text);
  g_assert_nonnull(actual);
  for (size_t i = 0; i < ms_module_n_functions(expected); i++) {
    size_t index = 0;
    if (!ms_module_find_function(swapped, ms_module_function_name(expected, i), &index))
      continue;
    g_autoptr(MsFunction) ours = read_function(swapped, index);
    g_autoptr(MsFunction) finished = read_function(actual, i);
    g_autoptr(MsFunction) theirs = read_function(expected, i);
    g_autofree char *finished_text = ms_test_canonical_body(finished);
    g_autofree char *their_text = ms_test_canonical_body(theirs);
    bool same = g_str_equal(finished_text, their_text) && count_swaps(ours) == count_swaps(theirs);
    parity->total++;
    parity->passed += same;
    parity->changed += count_swaps(ours) > 0;
    if (!same)
      g_test_message("%s, %s, %s differs", input->label, input->flags, ours->name);
  }
}

static void run_case(const void *data) {
  const Case *test = data;
  MsParity parity = {test->pass};
  if (ms_test_need_program("llc-22"))
    test->source(SHRINK, test->check, &parity);
  ms_parity_finish(&parity);
}

/* llc can finish these only from its second run of the pass, so all registers are physical. */
static void test_assembles(void) {
  static const char flags[] = "-mtriple=amdgcn -mcpu=gfx1100 -mattr=+real-true16";
  if (!ms_test_need_program("llc-22") || !ms_test_need_program("llvm-mc-22"))
    return;
  g_autoptr(GString) mir = g_string_new(NULL);
  for (uint32_t seed = 0; seed < (g_test_thorough() ? 2000 : 150); seed++) {
    g_autofree char *name = g_strdup_printf("random_%u", seed);
    ms_random_swap_function(mir, name, seed, 32, MS_RANDOM_SWAP_16_BIT | MS_RANDOM_SWAP_LIVENESS);
  }
  /* These name no variable, which the assembly printer needs. */
  g_string_replace(mir, "DBG_VALUE", "; DBG_VALUE", 0);
  g_autofree char *text = ms_parity_run_pass("v-swap-match", &(MsInput){"random", flags, mir->str});
  g_autofree char *arguments = g_strconcat(flags, " -start-after=" SHRINK ",1", NULL);
  g_auto(MsTestRun) compiled = ms_test_llc(arguments, text, 600);
  g_assert_cmpstr(compiled.err, ==, "");
  g_assert_nonnull(strstr(compiled.out, "v_swap_b16"));
  const char *const argv[] = {"llvm-mc-22",          "-triple=amdgcn", "-mcpu=gfx1100",
                              "-mattr=+real-true16", "-filetype=null", NULL};
  g_auto(MsTestRun) assembled = ms_test_run(argv, compiled.out, 600);
  g_assert_cmpstr(assembled.err, ==, "");
}

int main(int argc, char **argv) {
  static const char as_llc[] = "v-swap-match@llvm-22";
  static const char mended[] = "v-swap-match";
  static const Case cases[] = {
      {"/equals-llc/corpus-tests", as_llc, ms_inputs_corpus_tests, compare_around_shrinking},
      {"/equals-llc/corpus-ir", as_llc, late_corpus_ir, compare_around_shrinking},
      {"/equals-llc/kernels", as_llc, late_kernels, compare_around_shrinking},
      {"/equals-llc/early-kernels", as_llc, ms_inputs_kernels, compare_around_shrinking},
      {"/equals-llc/random", as_llc, random_functions, ms_parity_compare},
      {"/verifies/corpus-tests", mended, ms_inputs_corpus_tests, ms_parity_verify},
      {"/verifies/corpus-ir", mended, late_corpus_ir, ms_parity_verify},
      {"/verifies/kernels", mended, late_kernels, ms_parity_verify},
      {"/verifies/random", mended, random_functions, ms_parity_verify},
  };
  g_test_init(&argc, &argv, NULL);
  for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
    g_test_add_data_func(cases[i].path, &cases[i], run_case);
  g_test_add_func("/assembles/random", test_assembles);
  return g_test_run();
}
