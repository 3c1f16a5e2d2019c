#include "ms-subjects.h"

#include "ms-random-dpp.h"
#include "ms-random-functions.h"
#include "ms-random-swap.h"

enum {
  MODULE_SIZE = 50,
  THOROUGH_MODULE_SIZE = 250
};

static const struct {
  MsTargetSpec spec;
  uint32_t wave_size;
} targets[] = {
    {{"amdgcn", "gfx900", ""}, 64},
    {{"amdgcn", "gfx1030", ""}, 32},
    {{"amdgcn", "gfx90a", ""}, 64},
    {{"amdgcn", "gfx1100", "+real-true16"}, 32},
    {{"amdgcn", "gfx1200", "-real-true16,+wavefrontsize64"}, 64},
};

MsPassChoice ms_subject_pass(MsSubject subject, const char *revision) {
  static const char *const names[] = {"si-mode-register", "si-i1-copies", "gcn-dpp-combine",
                                      "v-swap-match"};
  g_autofree char *name = g_strdup_printf("%s@%s", names[subject], revision);
  MsPassChoice choice;
  g_assert_true(ms_pass_choice_parse(name, &choice, NULL));
  return choice;
}

static MsRandomSwapFlags swap_flags(size_t target, uint32_t seed) {
  bool has_halves = strstr(targets[target].spec.features, "+real-true16") != NULL;
  return (has_halves ? MS_RANDOM_SWAP_16_BIT : 0) | (seed & 1 ? MS_RANDOM_SWAP_VIRTUAL : 0) |
         (seed & 2 ? MS_RANDOM_SWAP_LIVENESS : 0);
}

static void fill_module(GString *mir, MsSubject subject, size_t target, uint32_t first,
                        uint32_t end, bool any_shape) {
  MsRandomDppFlags dpp_flags = (any_shape ? MS_RANDOM_DPP_CRASHES : 0) |
                               (end / (end - first) % 2 ? MS_RANDOM_DPP_ANY_OPCODE : 0);
  g_autoptr(MsRandomDpp) dpp =
      subject == MS_SUBJECT_DPP ? ms_random_dpp_new(&targets[target].spec, dpp_flags) : NULL;
  uint32_t wave_size = targets[target].wave_size;
  for (uint32_t seed = first; seed < end; seed++) {
    g_autofree char *name = g_strdup_printf("random_%u", seed);
    if (subject == MS_SUBJECT_MODES)
      ms_random_mode_function(
          mir, name, seed,
          seed % (any_shape ? MS_RANDOM_MODE_EVERYTHING + 1 : MS_RANDOM_MODE_ANY_GRAPH));
    else if (subject == MS_SUBJECT_I1)
      ms_random_i1_function(mir, name, seed, wave_size);
    else if (subject == MS_SUBJECT_DPP)
      ms_random_dpp_function(dpp, mir, name, seed);
    else
      ms_random_swap_function(mir, name, seed, wave_size, swap_flags(target, seed));
  }
}

static void offer_modules(MsSubject subject, uint32_t count, bool any_shape, MsInputFunc func,
                          void *data) {
  uint32_t size = g_test_thorough() ? THOROUGH_MODULE_SIZE : MODULE_SIZE;
  for (uint32_t first = 0; first < count; first += size) {
    size_t target = subject == MS_SUBJECT_MODES ? 0 : first / size % G_N_ELEMENTS(targets);
    g_autoptr(GString) mir = g_string_new(NULL);
    fill_module(mir, subject, target, first, MIN(first + size, count), any_shape);
    g_autofree char *flags =
        g_strdup_printf("-mtriple=amdgcn -mcpu=%s -mattr=%s", targets[target].spec.cpu,
                        targets[target].spec.features);
    func(&(MsInput){"random", flags, mir->str}, data);
  }
}

void ms_subject_modules(MsSubject subject, uint32_t count, MsInputFunc func, void *data) {
  offer_modules(subject, count, false, func, data);
}

typedef struct {
  MsPassChoice pass;
  MsStageFunc func;
  void *data;
} Visit;

static void visit_module(const MsInput *input, void *data) {
  const Visit *visit = data;
  g_autoptr(MsModule) module = ms_input_open(input);
  for (size_t i = 0; i < ms_module_n_functions(module); i++) {
    g_autoptr(MsFunction) function = ms_module_read_function(module, i, NULL);
    g_assert_nonnull(function);
    g_autoptr(MsStage) stage = ms_pass_run(visit->pass, function, MS_RECORD_EDITS_ONLY);
    visit->func(stage, visit->data);
  }
}

void ms_subject_stages(MsSubject subject, uint32_t count, MsStageFunc func, void *data) {
  Visit visit = {ms_subject_pass(subject, MS_DEFAULT_REVISION), func, data};
  offer_modules(subject, count, true, visit_module, &visit);
}
