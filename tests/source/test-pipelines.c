/* Whole pipelines of real llc programs. */
#include "ms-test-source.h"

#include "source/compile/ms-source-save.h"

typedef struct {
  const char *llc;
  const char *arguments;
  const char *arch;
} Compiler;

static void assert_same_counts(const MsFunction *a, const MsFunction *b) {
  g_assert_cmpuint(a->n_blocks, ==, b->n_blocks);
  g_assert_cmpuint(ms_function_count_edges(a), ==, ms_function_count_edges(b));
  g_assert_cmpuint(ms_function_count_instrs(a), ==, ms_function_count_instrs(b));
}

static void assert_same_identities(const MsFunction *a, const MsFunction *b) {
  g_assert_true(ms_function_equal(a, b));
  for (uint32_t i = 0; i < a->n_blocks; i++) {
    g_assert_cmpuint(a->blocks[i]->id, ==, b->blocks[i]->id);
    for (uint32_t j = 0; j < a->blocks[i]->n_instrs; j++) {
      const MsInstr *x = a->blocks[i]->instrs[j];
      const MsInstr *y = b->blocks[i]->instrs[j];
      g_assert_cmpuint(x->id, ==, y->id);
      for (uint32_t op = 0; op < x->n_operands; op++)
        g_assert_cmpuint(x->operands[op].reg, ==, y->operands[op].reg);
    }
  }
}

/* Each dump is read, its stage leads to it, and the counts add up. */
static void assert_understood(MsSource *source, size_t function, const char *arch) {
  int64_t n_instrs = 0;
  for (size_t i = 0; i < ms_source_n_entries(source, function); i++) {
    MsSourceEntry entry = ms_source_entry(source, function, i);
    g_assert_cmpstr(entry.failure, ==, NULL);

    g_autoptr(MsStage) stage = ms_source_stage(source, function, i, NULL);
    g_autoptr(MsFunction) dumped = ms_source_read_function(source, function, i, NULL);
    assert_same_identities(stage->after, dumped);
    g_assert_cmpstr(ms_arch_name(ms_target_arch(dumped->target)), ==, arch);
    n_instrs += (int64_t)entry.counts.added - entry.counts.removed;
    g_assert_cmpint(n_instrs, ==, ms_function_count_instrs(dumped));
    if (i > 0 && entry.changed) {
      g_assert_cmpmem(&stage->counts, sizeof stage->counts, &entry.counts, sizeof entry.counts);
      ms_test_assert_replays(stage);
    }
  }
}

/* The MIR that llc writes at that point is read by the other dialect, and must agree. */
static void assert_agrees_with_mir(MsSource *source, const char *pass) {
  size_t entry = 0;
  g_assert_true(ms_source_find_entry(source, 0, pass, &entry));
  g_auto(MsSavedStage) saved = {0};
  g_autoptr(GError) error = NULL;
  ms_source_save(source, 0, entry, MS_SAVE_AFTER, &saved, NULL, &error);
  g_assert_no_error(error);
  g_autoptr(MsModule) module = ms_module_new_from_string("saved", saved.text, NULL, NULL);
  for (size_t i = 0; i < ms_module_n_functions(module); i++) {
    size_t function = 0;
    entry = ms_test_source_entry(source, ms_module_function_name(module, i), pass, &function);
    g_autoptr(MsFunction) written = ms_module_read_function(module, i, NULL);
    g_autoptr(MsFunction) dumped = ms_source_read_function(source, function, entry, NULL);
    assert_same_counts(written, dumped);
  }
}

static void test_program(const void *data) {
  const Compiler *compiler = data;
  if (!ms_test_need_program(compiler->llc))
    return;
  g_autofree char *text = ms_test_source_read(ms_test_program());
  g_autoptr(MsSource) source = ms_test_source_load(text, compiler->llc, compiler->arguments, NULL);
  g_assert_cmpuint(ms_source_n_functions(source), ==, 2);
  for (size_t function = 0; function < 2; function++) {
    g_assert_cmpuint(ms_source_n_entries(source, function), >, 30);
    assert_understood(source, function, compiler->arch);
  }
  assert_agrees_with_mir(source, "livedebugvalues");
}

/* Every way of printing tells the same story as a run, which prints only some passes. Version 22
 * would not: its -print-after-all passes over two analyses that change the function. */
static void test_logs_agree(void) {
  if (!ms_test_need_program("llc-19") || !ms_test_need_program("diff"))
    return;
  g_autofree char *text = ms_test_source_read(ms_test_program());
  g_autoptr(MsSource) run = ms_test_source_load(text, "llc-19", "-mtriple=aarch64", NULL);
  ms_assert_contains(ms_source_command(run), "-filter-passes=aarch64-isel,");
  g_autofree char *expected = ms_test_source_summary(run, 0);
  const char *const forms[] = {"-print-after-all",    "-print-before-all",
                               "-print-changed",      "-print-changed=quiet",
                               "-print-changed=diff", "-print-changed=cdiff-quiet"};
  for (size_t i = 0; i < G_N_ELEMENTS(forms); i++) {
    const char *argv[] = {"llc-19", "-mtriple=aarch64", "-filter-print-funcs=weigh", forms[i],
                          NULL};
    g_auto(MsTestRun) printed = ms_test_run(argv, text, 120);
    g_autoptr(MsSource) log = ms_test_source_load(printed.err, NULL, "", NULL);
    g_autofree char *summary = ms_test_source_summary(log, 0);
    g_assert_cmpstr(summary, ==, expected);
    assert_understood(log, 0, "AArch64");
  }
}

static void test_bitcode(void) {
  if (!ms_test_need_program("llc-22") || !ms_test_need_program("llvm-as-22"))
    return;
  g_autofree char *path = g_build_filename(ms_test_folder(), "a.bc", NULL);
  g_auto(MsTestRun) assembled = ms_test_run((const char *[]){"llvm-as-22", "-o", path, NULL},
                                            "target triple = \"amdgcn\"\ndefine amdgpu_ps void "
                                            "@f() \"target-cpu\"=\"gfx1100\" { ret void }\n",
                                            60);
  g_assert_cmpint(assembled.status, ==, 0);
  g_autoptr(MsSource) source = ms_source_open(path, &(MsSourceOptions){.llc = "llc-22"}, NULL);
  g_assert_true(ms_source_load(source, NULL, NULL));
  g_autoptr(MsFunction) function = ms_source_read_function(source, 0, 0, NULL);
  g_assert_cmpstr(ms_target_spec(function->target)->cpu, ==, "gfx1100");
  g_assert_cmpstr(function->header->calling_convention, ==, "amdgpu_ps");
}

int main(int argc, char **argv) {
  static const char *const programs[] = {"llc-14", "llc-16", "llc-19", "llc-22"};
  static const Compiler targets[] = {{NULL, "-mtriple=amdgcn-amd-amdhsa -mcpu=gfx1030", "AMDGPU"},
                                     {NULL, "-mtriple=x86_64", "X86"},
                                     {NULL, "-mtriple=aarch64", "AArch64"},
                                     {NULL, "-mtriple=riscv64", "RISCV"}};
  static const Compiler global_isel = {
      "llc-22", "-mtriple=aarch64 -global-isel -global-isel-abort=0", "AArch64"};
  g_test_init(&argc, &argv, NULL);
  for (size_t p = 0; p < G_N_ELEMENTS(programs); p++) {
    for (size_t t = 0; t < G_N_ELEMENTS(targets); t++) {
      g_autofree char *name = g_strdup_printf("/pipelines/%s/%s", programs[p], targets[t].arch);
      Compiler compiler = {programs[p], targets[t].arguments, targets[t].arch};
      g_test_add_data_func_full(name, g_memdup2(&compiler, sizeof compiler), test_program, g_free);
    }
  }
  g_test_add_data_func("/pipelines/global-isel", &global_isel, test_program);
  g_test_add_func("/pipelines/logs-agree", test_logs_agree);
  g_test_add_func("/pipelines/bitcode", test_bitcode);
  return g_test_run();
}
