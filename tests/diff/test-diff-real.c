/* The diff on real code: the built-in passes' results, and whole pipelines of llc. */
#include "ms-diff-check.h"

#include "diff/ms-text-diff.h"
#include "mir/ms-printer.h"
#include "source/ms-source.h"

typedef struct {
  uint32_t n_stages;
  uint32_t n_same; /* The diff touches just the instructions that the recorder did. */
  uint32_t n_longer;
} Tally;

static GPtrArray *list_files(const char *folder, const char *suffix) {
  GPtrArray *paths = g_ptr_array_new_with_free_func(g_free);
  g_autoptr(GDir) dir = g_dir_open(folder, 0, NULL);
  g_assert_nonnull(dir);
  for (const char *name; (name = g_dir_read_name(dir));)
    if (g_str_has_suffix(name, suffix))
      g_ptr_array_add(paths, g_build_filename(folder, name, NULL));
  return paths;
}

/* By identity in `before`: whether the instruction is removed, moved or changed. */
static bool *find_touched(const MsStage *stage) {
  g_autoptr(GArray) lines = ms_text_diff_lines(stage, false);
  bool *touched = g_new0(bool, stage->before->n_instr_ids + 1);
  for (uint32_t i = 0; i < lines->len; i++) {
    const MsDiffLine *line = &g_array_index(lines, MsDiffLine, i);
    if (line->old && line->kind != MS_LINE_SAME)
      touched[line->old->id] = true;
  }
  return touched;
}

static MsFunction *print_and_read(const MsFunction *function) {
  g_autoptr(GString) text = g_string_new(NULL);
  ms_print_function(text, function);
  g_autoptr(MsModule) module =
      ms_module_new_from_string("after", text->str, ms_target_spec(function->target), NULL);
  return ms_module_read_function(module, 0, NULL);
}

static void compare_with_recorder(const MsStage *recorded, Tally *tally) {
  g_autoptr(MsFunction) after = print_and_read(recorded->after);
  g_autoptr(MsStage) found = ms_check_diff(recorded->before, after);
  g_autofree bool *expected = find_touched(recorded);
  g_autofree bool *touched = find_touched(found);
  bool is_same = memcmp(expected, touched, recorded->before->n_instr_ids) == 0;
  bool is_longer = ms_counts_size(found->counts, true) > ms_counts_size(recorded->counts, true);

  tally->n_stages++;
  tally->n_same += is_same;
  tally->n_longer += is_longer;
  if (!is_same || is_longer) {
    g_autofree char *made = ms_counts_text(&recorded->counts);
    g_autofree char *seen = ms_counts_text(&found->counts);
    g_test_message("%s on %s: recorded %s, found %s", recorded->pass, after->name, made, seen);
  }
}

static void run_passes_on(const char *path, Tally *tally) {
  g_autoptr(MsModule) module = ms_module_open(path, NULL, NULL);
  for (size_t f = 0; module && f < ms_module_n_functions(module); f++) {
    g_autoptr(MsFunction) function = ms_module_read_function(module, f, NULL);
    for (size_t p = 0; function && ms_pass_nth(p); p++) {
      MsPassChoice choice = {ms_pass_nth(p), ms_pass_nth(p)->revisions};
      g_autoptr(MsStage) recorded = ms_pass_run(choice, function, MS_RECORD_EDITS_ONLY);
      if (ms_stage_changes(recorded))
        compare_with_recorder(recorded, tally);
    }
  }
}

static void test_finds_recorded_edits(void) {
  const char *corpus = ms_test_need_corpus();
  if (!corpus)
    return;
  g_autofree char *folder = g_build_filename(corpus, "CodeGen", "AMDGPU", NULL);
  g_autoptr(GPtrArray) paths = list_files(folder, ".mir");
  Tally tally = {0};
  for (uint32_t i = 0; i < paths->len; i++)
    run_passes_on(paths->pdata[i], &tally);
  g_test_message("%u stages: %u touch the same instructions, %u are longer", tally.n_stages,
                 tally.n_same, tally.n_longer);
  g_assert_cmpuint(tally.n_stages, >, 0);
  g_assert_cmpuint(tally.n_same, >=, tally.n_stages - tally.n_stages / 20);
  g_assert_cmpuint(tally.n_longer, ==, 0);
}

static uint32_t check_timeline(MsSource *source, size_t function) {
  g_autoptr(MsFunction) before = ms_source_read_function(source, function, 0, NULL);
  uint32_t n_diffs = 0;
  for (size_t entry = 1; entry < ms_source_n_entries(source, function); entry++) {
    MsSourceEntry about = ms_source_entry(source, function, entry);
    if (!about.changed)
      continue;
    g_autoptr(MsFunction) after = ms_source_read_function(source, function, entry, NULL);
    g_autoptr(MsStage) stage = ms_check_diff(before, after);
    /* The source counted with other identities, which must make no difference. */
    g_assert_cmpmem(&stage->counts, sizeof stage->counts, &about.counts, sizeof about.counts);
    ms_function_unref(before);
    before = ms_function_ref(stage->after);
    n_diffs++;
  }
  return n_diffs;
}

static uint32_t check_pipelines(const char *path, const char *triple) {
  MsSourceOptions options = {.llc = "llc-22", .target.triple = triple};
  g_autoptr(MsSource) source = ms_source_open(path, &options, NULL);
  uint32_t n_diffs = 0;
  if (ms_source_load(source, NULL, NULL))
    for (size_t f = 0; f < ms_source_n_functions(source); f++)
      n_diffs += check_timeline(source, f);
  return n_diffs;
}

static void test_pipeline(const void *triple) {
  if (ms_test_need_program("llc-22"))
    g_assert_cmpuint(check_pipelines(ms_test_file("diff", "sieve.ll"), triple), >=, 8);
}

static void test_corpus_pipelines(void) {
  const char *corpus = ms_test_need_corpus();
  if (!corpus || !ms_test_need_program("llc-22"))
    return;
  g_autofree char *folder = g_build_filename(corpus, "CodeGen", "AMDGPU", NULL);
  g_autoptr(GPtrArray) paths = list_files(folder, ".ll");
  uint32_t n_diffs = 0;
  for (uint32_t i = 0; i < paths->len; i++)
    n_diffs += check_pipelines(paths->pdata[i], NULL);
  g_test_message("%u diffs apply", n_diffs);
  g_assert_cmpuint(n_diffs, >, 0);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/diff/finds-recorded-edits", test_finds_recorded_edits);
  g_test_add_data_func("/diff/pipeline/amdgpu", "amdgcn-amd-amdhsa", test_pipeline);
  g_test_add_data_func("/diff/pipeline/x86", "x86_64", test_pipeline);
  g_test_add_data_func("/diff/pipeline/aarch64", "aarch64", test_pipeline);
  g_test_add_data_func("/diff/pipeline/riscv", "riscv64", test_pipeline);
  if (g_test_thorough())
    g_test_add_func("/diff/pipeline/corpus", test_corpus_pipelines);
  return g_test_run();
}
