/* Where a timeline runs its built-in passes, and how it names its entries. */
#include "../source/ms-test-source.h"
#include "timeline/ms-entries.h"

static const char conversion[] = "target triple = \"amdgcn-amd-amdhsa\"\n"
                                 "define half @f(float %x) {\n"
                                 "  %y = call half @llvm.fptrunc.round.f16.f32(float %x, metadata "
                                 "!\"round.upward\")\n"
                                 "  ret half %y\n"
                                 "}\n";

static MsPassChoice pass_named(const char *name) {
  MsPassChoice choice;
  g_assert_true(ms_pass_choice_parse(name, &choice, NULL));
  return choice;
}

static MsSource *open_example(const char *name) {
  g_autofree char *text = ms_test_source_read(ms_test_file("..", "data", "examples", name));
  return ms_test_source_new(name, text, NULL, NULL);
}

static void test_stands_in_for_llc(void) {
  if (!ms_test_need_program("llc-22"))
    return;
  g_autoptr(MsSource) source = ms_test_source_load(conversion, "llc-22", "-mcpu=gfx900", NULL);
  MsPassChoice pass = pass_named("si-mode-register@llvm-22");
  g_autoptr(MsTimeline) timeline =
      ms_timeline_new(source, 0, &(MsTimelineRequest){.passes = &pass, .n_passes = 1}, NULL);
  size_t llcs = ms_timeline_find_entry(timeline, "si-mode-register");
  size_t ours = ms_timeline_find_entry(timeline, "si-mode-register@llvm-22");
  g_assert_cmpuint(llcs, <, timeline->n_source_entries);
  g_assert_cmpuint(ours, ==, timeline->last);
  g_assert_true(timeline->stands_in);
  g_assert_cmpuint(ms_timeline_previous(timeline, ours), ==, llcs - 1);
  g_assert_cmpuint(timeline->entries[llcs].about.counts.added, >, 0);

  MsComparison results = {.from = timeline, .from_entry = llcs, .to = timeline, .to_entry = ours};
  g_autoptr(MsStage) gap = ms_comparison_stage(&results, MS_DETAIL_EDITS, NULL);
  g_assert_false(ms_stage_changes(gap));

  g_autoptr(MsTimeline) missing =
      ms_timeline_new(source, 0, &(MsTimelineRequest){.stage = "x86-isel"}, NULL);
  ms_assert_contains(missing->error->message, "“x86-isel” did not run");
  g_autoptr(MsTimeline) misspelt =
      ms_timeline_new(source, 0, &(MsTimelineRequest){.stage = "si-mode-regsiter"}, NULL);
  ms_assert_contains(misspelt->error->message, "did you mean “si-mode-register”?");
}

static void test_names_lead_back(void) {
  if (!ms_test_need_program("llc-22"))
    return;
  g_autoptr(MsSource) source = ms_test_source_load(conversion, "llc-22", "-mcpu=gfx900", NULL);
  MsPassChoice twice[] = {pass_named("si-mode-register"), pass_named("si-mode-register@llvm-22")};
  g_autoptr(MsTimeline) timeline =
      ms_timeline_new(source, 0, &(MsTimelineRequest){.passes = twice, .n_passes = 2}, NULL);
  g_assert_cmpuint(timeline->n_entries, >, 50);
  for (size_t i = 0; i < timeline->n_entries; i++) {
    g_autofree char *name = ms_timeline_name_entry(timeline, i);
    g_assert_cmpuint(ms_timeline_find_entry(timeline, name), ==, i);
  }
  const char *const strangers[] = {
      "si-mode-register@default,2", "v-swap-match", "greedy,99", "greedy,x", ",", "@"};
  for (size_t i = 0; i < G_N_ELEMENTS(strangers); i++)
    g_assert_cmpuint(ms_timeline_find_entry(timeline, strangers[i]), ==, MS_NO_ENTRY);
}

static void test_details(void) {
  g_autoptr(MsSource) source = open_example("mode-join.mir");
  MsPassChoice pass = pass_named("si-mode-register@llvm-22");
  g_autoptr(MsTimeline) timeline =
      ms_timeline_new(source, 0, &(MsTimelineRequest){.passes = &pass, .n_passes = 1}, NULL);
  for (MsDetail detail = MS_DETAIL_EDITS; detail <= MS_DETAIL_FINDINGS; detail++) {
    g_autoptr(MsStage) stage = ms_timeline_stage(timeline, 1, detail, NULL);
    g_assert_cmpuint(stage->counts.added, ==, 2);
    g_assert_cmpint(stage->n_steps > 0, ==, detail >= MS_DETAIL_STEPS);
    g_assert_cmpint(stage->n_findings > 0, ==, detail == MS_DETAIL_FINDINGS);
  }
  g_autoptr(MsVerdict) verdict = ms_timeline_check(timeline, 1, NULL, NULL, NULL);
  g_assert_cmpint(verdict->kind, ==, MS_VERDICT_WRONG);
}

static void test_optional_passes(void) {
  g_autoptr(MsSource) source = ms_test_source_new(
      "f.mir", "# RUN: llc -mtriple=x86_64\n---\nname: f\nbody: |\n  bb.0:\n    RET64\n...\n", NULL,
      NULL);
  MsPassChoice passes[] = {pass_named("si-i1-copies"), pass_named("gcn-dpp-combine"),
                           pass_named("v-swap-match")};
  MsTimelineRequest request = {
      .passes = passes, .n_passes = 3, .n_optional = 2, .kept = passes[1].pass};
  g_autoptr(MsTimeline) timeline = ms_timeline_new(source, 0, &request, NULL);
  g_assert_cmpuint(timeline->n_entries, ==, 3);
  g_assert_cmpstr(timeline->entries[1].about.pass, ==, "gcn-dpp-combine");
  g_assert_cmpuint(timeline->entries[2].in_request, ==, 2);
  g_assert_nonnull(timeline->entries[2].stage->refusal);
  g_assert_false(ms_timeline_can_check(timeline));
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/timeline/stands-in-for-llc", test_stands_in_for_llc);
  g_test_add_func("/timeline/names-lead-back", test_names_lead_back);
  g_test_add_func("/timeline/details", test_details);
  g_test_add_func("/timeline/optional-passes", test_optional_passes);
  return g_test_run();
}
