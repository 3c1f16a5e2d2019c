#include "ms-inputs.h"

#include "mir/file/ms-run-lines.h"

#include <string.h>

enum {
  LLC_SECONDS = 600,
  SAMPLE_MAX_BYTES = 12000,
  SAMPLE_STRIDE = 4
};

static const char *const cpus[] = {"gfx900", "gfx90a", "gfx1030", "gfx1100", "gfx1200"};

typedef struct {
  const char *llc_pass;
  MsInputFunc func;
  void *data;
} Sink;

static const char *triple_of(const char *const *words) {
  const char *triple = ms_run_line_option(words, "mtriple");
  return triple ? triple : ms_run_line_option(words, "march");
}

MsModule *ms_input_open(const MsInput *input) {
  g_autofree char *line = g_strconcat("llc ", input->flags, NULL);
  g_auto(GStrv) split = g_strsplit(line, " ", -1);
  const char *const *words = (const char *const *)split;
  g_autofree char *features = ms_run_line_list_option(words, "mattr");
  MsTargetSpec spec = {triple_of(words), ms_run_line_option(words, "mcpu"), features};
  g_autoptr(GError) error = NULL;
  MsModule *module = ms_module_new_from_string(input->label, input->mir, &spec, &error);
  g_assert_no_error(error);
  return module;
}

static int compare_paths(const void *a, const void *b) {
  return strcmp(*(const char *const *)a, *(const char *const *)b);
}

static GPtrArray *list_files(const char *folder, const char *suffix) {
  GPtrArray *paths = g_ptr_array_new_with_free_func(g_free);
  g_autoptr(GDir) dir = g_dir_open(folder, 0, NULL);
  for (const char *name; dir && (name = g_dir_read_name(dir));)
    if (g_str_has_suffix(name, suffix))
      g_ptr_array_add(paths, g_build_filename(folder, name, NULL));
  g_ptr_array_sort(paths, compare_paths);
  return paths;
}

/* NULL, with the test skipped, without the corpus or llc. */
static GPtrArray *list_corpus(const char *suffix) {
  const char *corpus = ms_test_need_corpus();
  if (!corpus || !ms_test_need_program("llc-22"))
    return NULL;
  g_autofree char *folder = g_build_filename(corpus, "CodeGen", "AMDGPU", NULL);
  return list_files(folder, suffix);
}

static char *read_text(const char *path) {
  char *text = NULL;
  g_assert_true(g_file_get_contents(path, &text, NULL, NULL));
  return text;
}

static GPtrArray *run_lines_of(const char *text) {
  return ms_run_lines_parse((MsSlice){text, strlen(text)});
}

/* Corpus tests */

static char *target_flags(const char *const *words) {
  GString *flags = g_string_new(NULL);
  const char *cpu = ms_run_line_option(words, "mcpu");
  g_autofree char *features = ms_run_line_list_option(words, "mattr");
  g_string_printf(flags, "-mtriple=%s", triple_of(words) ? triple_of(words) : "amdgcn");
  if (cpu)
    g_string_append_printf(flags, " -mcpu=%s", cpu);
  if (features)
    g_string_append_printf(flags, " -mattr=%s", features);
  return g_string_free(flags, false);
}

/* The passes that the line runs ahead of `llc_pass`, perhaps none; NULL if it does not run that. */
static char *passes_ahead(const char *const *words, const char *llc_pass) {
  g_autofree char *list = ms_run_line_list_option(words, "run-pass");
  g_auto(GStrv) passes = g_strsplit(list ? list : "", ",", -1);
  for (size_t i = 0; passes[i]; i++) {
    if (g_str_equal(passes[i], llc_pass)) {
      g_autofree char **ahead = g_memdup2(passes, (i + 1) * sizeof *passes);
      ahead[i] = NULL;
      return g_strjoinv(",", ahead);
    }
  }
  return NULL;
}

static void offer_test(const Sink *sink, const char *path) {
  g_autofree char *text = read_text(path);
  if (!strstr(text, sink->llc_pass))
    return;
  g_autoptr(GPtrArray) lines = run_lines_of(text);
  g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  for (guint i = 0; i < lines->len; i++) {
    g_autofree char *ahead = passes_ahead(lines->pdata[i], sink->llc_pass);
    g_autofree char *flags = target_flags(lines->pdata[i]);
    g_autofree char *arguments = g_strconcat(flags, " -run-pass=", ahead, NULL);
    if (!ahead || !g_hash_table_add(seen, g_strdup(arguments)))
      continue;
    g_auto(MsTestRun) run = *ahead ? ms_test_llc(arguments, text, LLC_SECONDS) : (MsTestRun){0};
    if (run.status == 0)
      sink->func(&(MsInput){path, flags, *ahead ? run.out : text}, sink->data);
  }
}

void ms_inputs_corpus_tests(const char *llc_pass, MsInputFunc func, void *data) {
  g_autoptr(GPtrArray) paths = list_corpus(".mir");
  for (guint i = 0; paths && i < paths->len; i++)
    offer_test(&(Sink){llc_pass, func, data}, paths->pdata[i]);
}

/* Compiled programs */

/* The program's output, or an empty string if it fails. */
static char *run_cached(const char *command, const char *input) {
  const char *cache = g_getenv("MIRSCOPE_INPUT_CACHE");
  g_autofree char *both = g_strconcat(command, "\n", input, NULL);
  g_autofree char *key = g_compute_checksum_for_string(G_CHECKSUM_SHA256, both, -1);
  g_autofree char *path = cache ? g_build_filename(cache, key, NULL) : NULL;
  char *text = NULL;
  if (path && g_file_get_contents(path, &text, NULL, NULL))
    return text;

  g_auto(GStrv) argv = NULL;
  g_assert_true(g_shell_parse_argv(command, NULL, &argv, NULL));
  g_auto(MsTestRun) run = ms_test_run((const char *const *)argv, input, LLC_SECONDS);
  text = g_strdup(run.status == 0 ? run.out : "");
  if (path && g_mkdir_with_parents(cache, 0700) == 0)
    g_file_set_contents(path, text, -1, NULL);
  return text;
}

static void append_with_wide_vcc(GString *out, const char *line) {
  const char *implicit = strstr(line, " implicit");
  const char *narrow = implicit ? strstr(implicit, "$vcc_lo") : NULL;
  for (; narrow; narrow = strstr(line, "$vcc_lo")) {
    g_string_append_len(out, line, narrow + strlen("$vcc") - line);
    line = narrow + strlen("$vcc_lo");
  }
  g_string_append(out, line);
  g_string_append_c(out, '\n');
}

static void offer_ir(const Sink *sink, const char *label, const char *ir, const char *triple,
                     const char *cpu) {
  g_autofree char *flags = g_strdup_printf("-mtriple=%s -mcpu=%s", triple, cpu);
  g_autofree char *command = g_strdup_printf("llc-22 %s -stop-before=%s", flags, sink->llc_pass);
  g_autofree char *printed = run_cached(command, ir);
  /* llc prints wave32's implicit operands in a form that it does not read. */
  g_autoptr(GString) mir = g_string_new(NULL);
  g_auto(GStrv) lines = g_strsplit(printed, "\n", -1);
  for (char **line = lines; *line; line++)
    append_with_wide_vcc(mir, *line);
  if (*printed)
    sink->func(&(MsInput){label, flags, mir->str}, sink->data);
  else
    g_test_message("llc cannot compile %s for %s", label, cpu);
}

/* Outside a thorough test, program number `n` gets one processor. */
static bool wants_cpu(size_t n, size_t cpu) {
  return g_test_thorough() || (n + 2) % G_N_ELEMENTS(cpus) == cpu;
}

static void offer_ir_file(const Sink *sink, const char *path, size_t n) {
  g_autofree char *ir = read_text(path);
  g_autoptr(GPtrArray) lines = run_lines_of(ir);
  const char *triple = lines->len > 0 ? triple_of(lines->pdata[0]) : NULL;
  if (!g_test_thorough() && (strlen(ir) > SAMPLE_MAX_BYTES || n % SAMPLE_STRIDE != 3))
    return;
  for (size_t cpu = 0; cpu < G_N_ELEMENTS(cpus); cpu++)
    if (wants_cpu(n, cpu))
      offer_ir(sink, path, ir, triple && g_str_has_prefix(triple, "amdgcn") ? triple : "amdgcn",
               cpus[cpu]);
}

void ms_inputs_corpus_ir(const char *llc_pass, MsInputFunc func, void *data) {
  g_autoptr(GPtrArray) paths = list_corpus(".ll");
  for (guint i = 0; paths && i < paths->len; i++)
    offer_ir_file(&(Sink){llc_pass, func, data}, paths->pdata[i], i);
}

static void offer_kernels(const Sink *sink, const char *path, const char *cpu) {
  g_autofree char *source = read_text(path);
  g_autofree char *command = g_strdup_printf(
      "clang-22 --target=amdgcn-amd-amdhsa -mcpu=%s -nogpulib -x cl -O2 -S -emit-llvm -o - -", cpu);
  g_autofree char *ir = run_cached(command, source);
  g_assert_cmpstr(ir, !=, "");
  offer_ir(sink, path, ir, "amdgcn-amd-amdhsa", cpu);
}

void ms_inputs_kernels(const char *llc_pass, MsInputFunc func, void *data) {
  if (!ms_test_need_program("llc-22") || !ms_test_need_program("clang-22"))
    return;
  g_autoptr(GPtrArray) paths = list_files(MS_KERNEL_DIR, ".cl");
  for (guint i = 0; i < paths->len; i++)
    for (size_t cpu = 0; cpu < G_N_ELEMENTS(cpus); cpu++)
      if (wants_cpu(i, cpu))
        offer_kernels(&(Sink){llc_pass, func, data}, paths->pdata[i], cpus[cpu]);
}

void ms_inputs_libclc(const char *llc_pass, MsInputFunc func, void *data) {
  static const char library[] = "/usr/lib/clc/amdgcn-amd-amdhsa.bc";
  if (!ms_test_need_program("llc-22") || !ms_test_need_program("llvm-extract-22"))
    return;
  if (!g_file_test(library, G_FILE_TEST_EXISTS)) {
    g_test_skip("libclc is not installed");
    return;
  }
  const char *names = g_test_thorough()
                          ? "fmod|remainder|remquo|pow|pown|rootn|tgamma|lgamma|erf|erfc|atan2|"
                            "sin|tan|cbrt|hypot|ldexp|nextafter|ilogb|log1p|asinh"
                          : "fmod|remainder";
  g_autofree char *command = g_strdup_printf(
      "llvm-extract-22 --recursive '--rfunc=^_Z[0-9]+(%s)[fdi]+$' -S %s -o -", names, library);
  g_autofree char *ir = run_cached(command, "");
  g_assert_cmpstr(ir, !=, "");
  for (size_t cpu = 0; cpu < G_N_ELEMENTS(cpus); cpu++)
    if (wants_cpu(0, cpu))
      offer_ir(&(Sink){llc_pass, func, data}, "libclc", ir, "amdgcn-amd-amdhsa", cpus[cpu]);
}
