/* The emulator against an oracle that shares nothing with it: kernels.cl, compiled for the host and
 * run there, must leave the same memory as llc's code for a GPU does in the emulator. */
#include "emulator/ms-run.h"
#include "ms-test.h"

#include <stdlib.h>

enum {
  N_BUFFERS = 3,
  N_WORDS = 1024,
  COUNT = 37, /* The kernels' last argument. */
  SECONDS = 300,
  MAX_TIME = 10 * 1000 * 1000,
};

typedef struct {
  const char *name;
  const char *clang, *llc;
  bool is_final;
} Variant;

static const Variant variants[] = {
    {"final", "-O2", "-stop-after=branch-relaxation", true},
    {"selected", "-O2", "-stop-after=finalize-isel"},
    {"allocated", "-O2", "-stop-before=prologepilog"},
    {"global-isel", "-O2", "-global-isel -global-isel-abort=2 -stop-after=branch-relaxation", true},
    {"unoptimised", "-O0", "-O0 -stop-after=branch-relaxation", true},
};

typedef struct {
  const char *cpu;
  const Variant *variant;
} Case;

G_GNUC_PRINTF(2, 3) static char *output_of(const char *input, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  g_autofree char *command = g_strdup_vprintf(format, arguments);
  va_end(arguments);
  g_auto(GStrv) words = NULL;
  g_assert_true(g_shell_parse_argv(command, NULL, &words, NULL));
  g_auto(MsTestRun) run = ms_test_run((const char *const *)words, input, SECONDS);
  if (run.status != 0)
    g_error("%s: %s", command, run.err);
  return g_steal_pointer(&run.out);
}

static char *compile(const char *options, uint32_t n_lanes) {
  g_autofree char *path = g_shell_quote(ms_test_file("emulator", "kernels.cl"));
  return output_of(
      NULL, "clang-22 -w -ffp-contract=off -fno-strict-aliasing -DLANES=%u -DCOUNT=%d -x c %s %s",
      n_lanes, COUNT, path, options);
}

static char **run_on_host(uint32_t n_lanes) {
  g_autofree char *path = g_build_filename(ms_test_folder(), "host", NULL);
  g_autofree char *program = g_shell_quote(path);
  g_autofree char *options = g_strconcat("-O1 -pthread -lm -o ", program, NULL);
  g_free(compile(options, n_lanes));
  g_autofree char *text = output_of(NULL, "%s", program);
  return g_strsplit(g_strchomp(text), "\n", -1);
}

static MsModule *compile_for_device(const Case *test, uint32_t n_lanes) {
  g_autofree char *options =
      g_strdup_printf("-target amdgcn-amd-amdhsa -mcpu=%s -nogpulib %s -S -emit-llvm -o -",
                      test->cpu, test->variant->clang);
  g_autofree char *ir = compile(options, n_lanes);
  g_autofree char *mir = output_of(ir, "llc-22 %s -o -", test->variant->llc);
  g_autoptr(GError) error = NULL;
  MsModule *module = ms_module_new_from_string("kernels.mir", mir, NULL, &error);
  g_assert_no_error(error);
  return module;
}

static MsWordKey kernarg(uint32_t offset) {
  return ms_word_key(MS_SPACE_GLOBAL, ((uint64_t)MS_REGION_KERNARG << 32) + offset);
}

/* The launch has chosen where each pointer leads. */
static MsWordKey word_of_buffer(MsWorld *world, uint32_t buffer, uint32_t word) {
  uint64_t low = ms_world_read(world, kernarg(8 * buffer), MS_USE_DATA);
  uint64_t high = ms_world_read(world, kernarg(8 * buffer + 4), MS_USE_DATA);
  return ms_word_key(MS_SPACE_GLOBAL, (high << 32 | low) + 4 * (uint64_t)word);
}

static bool has_written_elsewhere(const MsMemory *memory) {
  MsWordKey start = word_of_buffer(memory->world, 0, 0);
  for (const MsWrite *write = memory->writes; write < memory->writes + memory->n_writes; write++)
    if (ms_key_space(write->key) == MS_SPACE_GLOBAL &&
        ms_key_address(write->key) - start >= sizeof(uint32_t) * N_WORDS)
      return true;
  return false;
}

static void compare_memory(MsMemory *memory, const char *name, char *expected) {
  ms_memory_end_epoch(memory);
  for (uint32_t i = 0; i < N_WORDS; i++) {
    MsWordKey key = word_of_buffer(memory->world, 0, i);
    const MsWrite *write = ms_memory_find(memory, key);
    MsWord found = write ? write->word : ms_memory_initial(memory, key, MS_USE_DATA);
    uint32_t word = strtoul(expected, &expected, 16);
    if (found.bits != word || found.undefined) {
      g_test_message("%s: word %u is %x with %x undefined, and %x on the host", name, i, found.bits,
                     found.undefined, word);
      g_test_fail();
      return;
    }
  }
  g_assert_false(has_written_elsewhere(memory));
}

static void run_kernel(const MsModule *module, const Case *test, char *line, uint32_t seed) {
  char *words = strchr(line, ' ');
  g_autofree char *name = g_strndup(line, words - line);
  size_t index;
  g_assert_true(ms_module_find_function(module, name, &index));
  g_autoptr(MsFunction) function = ms_module_read_function(module, index, NULL);
  g_autoptr(MsProgram) program = ms_program_new(function);
  bool is_gfx1250 = g_str_equal(test->cpu, "gfx1250");
  /* Without optimisation, its kernels reach their stack by flat addresses. */
  bool may_refuse = is_gfx1250 && (g_str_equal(name, "flat_pointers") ||
                                   g_str_equal(test->variant->clang, "-O0"));
  g_assert_true(may_refuse || !program->refusal);
  /* Its buffer instructions are unknown ones. */
  if (program->refusal || (is_gfx1250 && g_str_equal(name, "buffer_resources")))
    return;

  MsRun run;
  ms_run_init(&run, program);
  ms_run_start(&run, (MsWaveInput){.seed = seed, .goal = MS_NO_ID, .two_compilers = true},
               MAX_TIME);
  MsWorld *world = run.wave.memory.world;
  ms_world_set(world, kernarg(8 * N_BUFFERS), COUNT);
  for (uint32_t i = 0; i < N_BUFFERS * N_WORDS; i++)
    ms_world_set(world, word_of_buffer(world, i / N_WORDS, i % N_WORDS),
                 strtoul(words, &words, 16));
  ms_run_to_end(&run);
  g_assert_true(run.trace.finished);
  compare_memory(&run.wave.memory, name, words);
  for (MsHazardKind kind = 0; test->variant->is_final && kind < MS_N_HAZARDS; kind++)
    if (run.trace.hazards[kind].event.action) {
      g_test_message("%s: hazard %d in line %u", name, kind,
                     run.trace.hazards[kind].event.action->instr->line);
      g_test_fail();
    }
  ms_run_clear(&run);
}

static void test_kernels(const void *data) {
  const Case *test = data;
  if (!ms_test_need_program("clang-22") || !ms_test_need_program("llc-22"))
    return;
  uint32_t n_lanes = strlen(test->cpu) > strlen("gfx900") ? 32 : 64;
  g_auto(GStrv) lines = run_on_host(n_lanes);
  g_autoptr(MsModule) module = compile_for_device(test, n_lanes);
  g_assert_cmpuint(g_strv_length(lines), ==, ms_module_n_functions(module));
  /* With the second seed, addresses carry into their high word. */
  for (char **line = lines; *line; line++)
    for (uint32_t seed = 0; seed <= 3; seed += 3)
      run_kernel(module, test, *line, seed);
  g_test_message("%u kernels", g_strv_length(lines));
}

int main(int argc, char **argv) {
  static const char *const cpus[] = {"gfx900",  "gfx1200", "gfx90a", "gfx1030",
                                     "gfx1100", "gfx803",  "gfx942", "gfx1250"};
  g_test_init(&argc, &argv, NULL);
  for (size_t v = 0; v < (g_test_thorough() ? G_N_ELEMENTS(variants) : 1); v++)
    for (size_t c = 0; c < (g_test_thorough() ? G_N_ELEMENTS(cpus) : 2); c++) {
      g_autofree char *path = g_strdup_printf("/host/%s/%s", variants[v].name, cpus[c]);
      g_test_add_data_func_full(path, g_memdup2(&(Case){cpus[c], &variants[v]}, sizeof(Case)),
                                test_kernels, g_free);
    }
  return g_test_run();
}
