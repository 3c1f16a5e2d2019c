/* llc's passes over LLVM IR. What -stop-after writes is the oracle for the stages. */
#include "ms-test-ir.h"

#include "mir/debug/ms-debug-loc.h"
#include "source/compile/ms-source-save.h"
#include "talk/ms-talk-file.h"
#include "timeline/ms-entries.h"

#define AMDGPU "-mtriple=amdgcn-amd-amdhsa -mcpu=gfx900"

static MsSource *load(const char *text, const char *llc, const char *arguments) {
  g_auto(GStrv) words = g_strsplit(arguments, " ", -1);
  MsSourceOptions options = {.llc = llc,
                             .llc_args = (const char *const *)words,
                             .function = "weigh",
                             .whole_compile = true};
  g_autoptr(GError) error = NULL;
  MsSource *source = ms_test_source_new("input", text, &options, &error);
  ms_source_load(source, NULL, &error);
  g_assert_no_error(error);
  return source;
}

/* Without names, so that blocks and values have only their numbers. */
static char *read_unnamed_program(void) {
  g_autofree char *program = ms_test_source_read(ms_test_program());
  return ms_test_ir_tool("opt-22 -S -passes=strip-nondebug", program);
}

static size_t find_selection(MsSource *source) {
  size_t entry = 0;
  while (ms_source_entry(source, 0, entry).language == MS_LANGUAGE_IR)
    entry++;
  return entry;
}

static void assert_blocks_stay(MsSource *source) {
  g_autoptr(MsStage) stage = ms_source_stage(source, 0, find_selection(source), NULL);
  for (uint32_t b = 0; b < stage->before->n_blocks; b++) {
    const MsBlock *old = stage->before->blocks[b];
    const MsBlock *new = ms_function_block(stage->after, old->id);
    g_autofree char *number = g_strconcat("%ir-block.", old->label + 1, NULL);
    if (*old->label == '%')
      g_assert_cmpstr(new->attributes, ==, number);
    else
      g_assert_cmpstr(new->ir_name, ==, old->label);
  }
}

static void test_releases(const void *llc) {
  if (!ms_test_need_program(llc))
    return;
  g_autofree char *program = ms_test_source_read(ms_test_program());
  g_autoptr(MsSource) source = load(program, llc, AMDGPU);
  g_autofree char *summary = ms_test_source_summary(source, 0);
  ms_assert_contains(summary, "\nstructurizecfg +");
  ms_assert_contains(summary, "\nsi-annotate-control-flow +");
  g_assert_null(strstr(summary, MS_PASS_UNKNOWN));
  assert_blocks_stay(source);
  ms_test_ir_walk(source);
  size_t function;
  size_t entry = ms_test_source_entry(source, "weigh", "si-annotate-control-flow", &function);
  g_autoptr(MsFunction) result = ms_source_read_function(source, function, entry, NULL);
  g_assert_nonnull(ms_block_first_line(result->blocks[0]));
}

/* Saving holds the module that llc writes against the stage, and fails if they differ. */
static void test_stages_are_what_llc_saves(const void *arguments) {
  if (!ms_test_need_program("llc-22") || !ms_test_need_program("opt-22"))
    return;
  g_autofree char *program = read_unnamed_program();
  g_autoptr(MsSource) source = load(program, "llc-22", arguments);
  assert_blocks_stay(source);
  ms_test_ir_walk(source);
  for (size_t entry = 1, end = find_selection(source); entry <= end; entry++) {
    MsSourceEntry about = ms_source_entry(source, 0, entry);
    if (!about.changed)
      continue;
    g_auto(MsSavedStage) saved = {0};
    g_autoptr(GError) error = NULL;
    g_test_message("%s", about.pass);
    ms_source_save(source, 0, entry, entry < end ? MS_SAVE_AFTER : MS_SAVE_BEFORE, &saved, NULL,
                   &error);
    g_assert_no_error(error);
    g_free(ms_test_ir_tool("opt-22 -disable-output", saved.text));
  }
}

/* llc prints nothing after this pass. */
static void test_stack_protector(void) {
  if (!ms_test_need_program("llc-22"))
    return;
  g_autoptr(MsSource) source =
      load("declare void @g(ptr)\ndefine void @weigh() sspreq {\n"
           "  %1 = alloca [9 x i8]\n  call void @g(ptr %1)\n  ret void\n}\n",
           "llc-22", "-mtriple=x86_64-linux");
  g_autofree char *summary = ms_test_source_summary(source, 0);
  g_assert_true(g_str_has_prefix(summary, "stack-protector +"));
  assert_blocks_stay(source);
}

/* The log has only regions after structurizecfg. */
static void test_log_agrees(void) {
  if (!ms_test_need_program("llc-22") || !ms_test_need_program("opt-22"))
    return;
  g_autofree char *program = read_unnamed_program();
  g_autofree char *log = ms_test_ir_tool(
      "llc-22 " AMDGPU
      " -o /dev/null -print-after-all -filter-print-funcs=weigh -stop-after=finalize-isel",
      program);
  g_autoptr(MsSource) logged = load(log, NULL, "");
  g_autoptr(MsSource) run = load(program, "llc-22", AMDGPU);
  size_t f;
  g_autoptr(MsFunction) first = ms_source_read_function(
      logged, 0, ms_test_source_entry(logged, "weigh", "structurizecfg", &f), NULL);
  g_autoptr(MsFunction) second = ms_source_read_function(
      run, 0, ms_test_source_entry(run, "weigh", "structurizecfg", &f), NULL);
  g_autoptr(MsStage) gap = ms_stage_of_diff(first, second, NULL, MS_DETAIL_EDITS);
  g_assert_false(ms_stage_changes(gap));
  assert_blocks_stay(logged);
}

static void test_names_and_defaults(void) {
  if (!ms_test_need_program("llc-22"))
    return;
  g_autofree char *program = ms_test_source_read(ms_test_program());
  g_autoptr(MsSource) source = load(program, "llc-22", AMDGPU);
  g_autoptr(MsTimeline) timeline = ms_timeline_new(source, 0, NULL, NULL);
  g_assert_cmpint(timeline->entries[timeline->start].about.language, ==, MS_LANGUAGE_MIR);
  g_assert_cmpuint(ms_timeline_find_entry(timeline, ""), ==, find_selection(source));
  for (size_t entry = 0; entry < timeline->n_entries; entry++) {
    g_autofree char *name = ms_timeline_name_entry(timeline, entry);
    g_assert_cmpuint(ms_timeline_find_entry(timeline, name), ==, entry);
  }
}

static void test_slides(void) {
  if (!ms_test_need_program("llc-22") || !ms_test_need_program("opt-22"))
    return;
  g_autofree char *program = read_unnamed_program();
  g_autoptr(MsSource) source = load(program, "llc-22", AMDGPU);
  size_t f;
  const size_t entries[] = {ms_test_source_entry(source, "weigh", "si-annotate-control-flow", &f),
                            find_selection(source)};
  for (size_t i = 0; i < G_N_ELEMENTS(entries); i++) {
    g_autoptr(MsStage) stage = ms_source_stage(source, f, entries[i], NULL);
    g_autoptr(MsTalk) talk = ms_talk_new(&(MsTalk){
        .n_slides = 1, .slides = &(MsSlide){.source = "a.ll", .view = ms_view_of_stage(stage)}});
    g_autoptr(GBytes) saved = g_string_free_to_bytes(ms_talk_print(talk));
    g_autoptr(GError) error = NULL;
    g_autoptr(MsTalk) again = ms_talk_parse("a.mirscope", saved, &error);
    g_assert_no_error(error);
    const MsStage *opened = again->slides->view.primary.stage;
    g_assert_true(ms_function_equal(opened->before, stage->before));
    g_assert_true(ms_function_equal(opened->after, stage->after));
    g_assert_cmpmem(&opened->counts, sizeof opened->counts, &stage->counts, sizeof stage->counts);
  }
}

static char *run_command(const char *words) {
  g_autofree char *arguments =
      g_strdup_printf("%s '%s' -f weigh -- " AMDGPU, words, ms_test_program());
  g_auto(MsTestRun) run = ms_test_cli(arguments, NULL);
  g_assert_cmpstr(run.err, ==, "");
  g_assert_cmpint(run.status, ==, 0);
  return g_steal_pointer(&run.out);
}

static void test_commands(void) {
  if (!ms_test_need_program("llc-22"))
    return;
  g_autofree char *plain = run_command("pipeline");
  g_autofree char *all = run_command("pipeline --all");
  g_assert_true(g_str_has_prefix(plain, "weigh\tamdgpu-isel\t"));
  const char *machine = strstr(all, plain);
  g_assert_nonnull(machine);
  g_assert_true(g_str_has_prefix(machine + strlen(plain), "weigh\tasm\t"));
  ms_assert_contains(all, "weigh\tstructurizecfg\t");

  g_autofree char *input = run_command("list --stage input");
  g_assert_cmpstr(input, ==, "weigh\t7\t10\t41\n");
  g_autofree char *saved = run_command("pipeline --save-after structurizecfg");
  g_assert_true(g_str_has_prefix(saved, "; ModuleID"));
  ms_assert_contains(saved, "\nFlow:");
  g_autofree char *picture = run_command("export --stage structurizecfg --format svg -o -");
  ms_assert_contains(picture, "data-block=\"Flow\"");
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_data_func("/ir/llc/releases/22", "llc-22", test_releases);
  g_test_add_data_func("/ir/llc/releases/19", "llc-19", test_releases);
  g_test_add_data_func("/ir/llc/releases/14", "llc-14", test_releases);
  g_test_add_data_func("/ir/llc/saved/amdgpu", AMDGPU, test_stages_are_what_llc_saves);
  g_test_add_data_func("/ir/llc/saved/x86", "-mtriple=x86_64", test_stages_are_what_llc_saves);
  g_test_add_data_func("/ir/llc/saved/global-isel", "-mtriple=aarch64 -global-isel",
                       test_stages_are_what_llc_saves);
  g_test_add_func("/ir/llc/stack-protector", test_stack_protector);
  g_test_add_func("/ir/llc/log-agrees", test_log_agrees);
  g_test_add_func("/ir/llc/names-and-defaults", test_names_and_defaults);
  g_test_add_func("/ir/llc/slides", test_slides);
  g_test_add_func("/ir/llc/commands", test_commands);
  return g_test_run();
}
