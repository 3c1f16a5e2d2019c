/* Notes follow their instruction into other stages, and never land on another. */
#include "ms-export-test.h"

#include "mir/ms-printer.h"
#include "talk/ms-annotations.h"
#include "talk/ms-element-path.h"
#include "talk/ms-talk-file.h"

static MsTalk *note_at(MsStage *stage, const char *path) {
  g_autoptr(MsElementPaths) paths = ms_element_paths_new(stage);
  MsAnchor anchor = {"f.mir", stage, ms_element_paths_read(paths, path)};
  g_assert_cmpint(anchor.element.kind, !=, MS_ELEMENT_NONE);
  return ms_talk_new(
      &(MsTalk){.n_annotations = 1, .annotations = &(MsAnnotation){"note", 1, &anchor}});
}

/* `path` is NULL if the note must not show. */
static void assert_found(const MsTalk *talk, const char *source, MsStage *stage, const char *path) {
  g_autofree MsElement *elements = ms_talk_find_annotations(talk, source, stage);
  g_autoptr(MsElementPaths) paths = ms_element_paths_new(stage);
  g_autofree char *found = elements->kind ? ms_element_paths_spell(paths, *elements) : NULL;
  g_assert_cmpstr(found, ==, path);
}

static void test_across_built_in_passes(void) {
  g_autoptr(MsStage) first = ms_test_example_stage("mode-join.mir", "si-mode-register");
  g_autoptr(MsStage) input = ms_stage_new_input(first->before);
  g_autoptr(MsStage) second = ms_test_run_pass("v-swap-match", first->after);
  g_autoptr(MsTalk) kept = note_at(input, "bb.1:1");
  assert_found(kept, "f.mir", first, "bb.1:1");
  assert_found(kept, "f.mir", second, "bb.1:2");
  g_autoptr(MsTalk) made = note_at(first, "bb.2':1");
  assert_found(made, "f.mir", second, "bb.2:1");
  assert_found(made, "f.mir", input, NULL);
}

static void test_not_on_a_namesake(void) {
  g_autoptr(MsStage) stage = ms_test_example_stage("mode-join.mir", "si-mode-register");
  g_autoptr(MsStage) old = ms_test_run_pass("si-mode-register@llvm-22", stage->before);
  g_autoptr(MsTalk) in_both = note_at(stage, "bb.1':1");
  g_autoptr(MsTalk) in_one = note_at(stage, "bb.2':1");
  assert_found(in_both, "f.mir", old, "bb.1':1");
  assert_found(in_one, "f.mir", old, NULL);
}

static MsStage *reload_with(const char *old, const char *new) {
  g_autofree char *text = ms_test_contents(ms_test_example("mode-join.mir"));
  g_autoptr(GString) mir = g_string_new(text);
  g_assert_cmpuint(g_string_replace(mir, old, new, 1), ==, 1);
  g_autoptr(MsFunction) function = ms_test_read(mir->str, "gfx900");
  return ms_test_run_pass("si-mode-register", function);
}

static void test_across_a_reload(void) {
  g_autoptr(MsStage) stage = ms_test_example_stage("mode-join.mir", "si-mode-register");
  g_autoptr(MsStage) longer = reload_with("    S_CMP_EQ", "    S_NOP 0\n    S_CMP_EQ");
  g_autoptr(MsStage) shorter = reload_with("    S_CMP_EQ", "    ; S_CMP_EQ");
  g_autoptr(MsStage) renamed = reload_with("name: shade", "name: light");
  g_autoptr(MsTalk) talk = note_at(stage, "bb.0:2");
  assert_found(talk, "f.mir", longer, "bb.0:3");
  assert_found(talk, "f.mir", shorter, NULL);
  assert_found(talk, "f.mir", renamed, NULL);
  assert_found(talk, "other.mir", longer, NULL);
  g_autoptr(MsTalk) on_edge = note_at(stage, "bb.0 -> bb.2");
  assert_found(on_edge, "f.mir", longer, "bb.0 -> bb.2");
  g_autoptr(MsTalk) on_write = note_at(stage, "bb.2':1");
  assert_found(on_write, "f.mir", longer, "bb.2':1");
}

static void test_not_on_a_replacement(void) {
  static const struct {
    const char *edited;
    const char *path;
  } cases[] = {
      {"$sgpr1 = S_ADD_U32 $sgpr2, 8", "bb.0:2"},
      {"$sgpr1 = S_SUB_U32 $sgpr2, 4", NULL},
      {"$sgpr3 = S_ADD_U32 $sgpr2, 4", NULL},
      {"$sgpr1 = S_ADD_U32 $sgpr5, 8", NULL},
  };
  g_autoptr(MsFunction) first =
      ms_test_read_body("bb.0:\nS_NOP 0\n$sgpr1 = S_ADD_U32 $sgpr2, 4\n", "gfx900");
  g_autoptr(MsStage) stage = ms_stage_new_input(first);
  g_autoptr(MsTalk) talk = note_at(stage, "bb.0:2");
  for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autofree char *body = g_strdup_printf("bb.0:\nS_NOP 0\n%s\n", cases[i].edited);
    g_autoptr(MsFunction) function = ms_test_read_body(body, "gfx900");
    g_autoptr(MsStage) edited = ms_stage_new_input(function);
    assert_found(talk, "f.mir", edited, cases[i].path);
  }
}

static MsTimeline *run_llc(const char *old, const char *new) {
  g_autofree char *text = ms_test_contents(ms_test_file("talk", "clamp.ll"));
  GString *ir = g_string_new(text);
  g_assert_cmpuint(g_string_replace(ir, old, new, 1), ==, 1);
  g_autoptr(GBytes) bytes = g_string_free_to_bytes(ir);
  g_autoptr(MsSource) source =
      ms_source_new("f.ll", bytes, &(MsSourceOptions){.llc = "llc-22"}, NULL);
  g_assert_true(ms_source_load(source, NULL, NULL));
  return ms_timeline_new(source, 0, NULL, NULL);
}

/* The path of the copy that `greedy` adds to keep the sum across the call, or NULL. It is known by
 * its text, in the three forms that it takes. */
static char *find_saving_copy(MsStage *stage) {
  g_autoptr(MsElementPaths) paths = ms_element_paths_new(stage);
  for (uint32_t b = 0; b < stage->after->n_blocks; b++) {
    const MsBlock *block = stage->after->blocks[b];
    for (uint32_t i = 0; i < block->n_instrs; i++) {
      g_autofree char *text = ms_instr_to_string(block->instrs[i]);
      if (g_regex_match_simple(":gpr64sp = COPY %|x21 = (COPY|ORRX).*\\$x8", text, 0, 0) && i < 4)
        return ms_element_paths_spell(paths, ms_element_instr(block->id, block->instrs[i]->id));
    }
  }
  return NULL;
}

static MsStage *stage_at(const MsTimeline *timeline, size_t entry) {
  return ms_timeline_stage(timeline, entry, MS_DETAIL_STEPS, NULL);
}

/* The note is on that copy from the entry `first` on, and nowhere until then. */
static void assert_follows(const MsTalk *talk, const MsTimeline *timeline, size_t first) {
  for (size_t entry = 0; entry < timeline->n_entries; entry++) {
    g_autoptr(MsStage) stage = stage_at(timeline, entry);
    g_autofree char *path = entry < first ? NULL : find_saving_copy(stage);
    g_test_message("%s", stage->pass);
    g_assert_true(entry < first || path);
    g_autoptr(MsTalk) anchored = ms_talk_anchor_in(talk, "f.mir", timeline, stage);
    assert_found(anchored, "f.mir", stage, path);
  }
}

/* The talk with a slide for every tenth entry, saved and opened. */
static MsTalk *reopen_with_slides(const MsTalk *talk, const MsTimeline *timeline) {
  g_autoptr(MsTalk) whole = ms_talk_new(talk);
  for (size_t entry = 0; entry < timeline->n_entries; entry += 10) {
    g_autoptr(MsStage) stage = stage_at(timeline, entry);
    g_autoptr(MsTalk) shorter = whole;
    whole = ms_talk_splice_slides(shorter, shorter->n_slides, 0,
                                  &(MsSlide){"f.mir", ms_view_of_stage(stage)});
  }
  g_autoptr(GBytes) text = g_string_free_to_bytes(ms_talk_print(whole));
  return ms_talk_parse("f.mirscope", text, NULL);
}

static void test_across_llc(void) {
  if (!ms_test_need_program("llc-22"))
    return;
  g_autoptr(MsTimeline) timeline = run_llc("entry:", "entry:");
  size_t greedy = 0;
  g_assert_true(ms_source_find_entry(timeline->source, 0, "greedy", &greedy));
  g_autoptr(MsStage) allocated = stage_at(timeline, greedy);
  g_autofree char *path = find_saving_copy(allocated);
  g_autoptr(MsTalk) talk = note_at(allocated, path);
  assert_follows(talk, timeline, greedy);

  g_autoptr(MsTimeline) edited = run_llc("icmp sgt i32", "icmp slt i32");
  assert_follows(talk, edited, greedy);

  /* With this edit, the sum stays in one register. */
  g_autoptr(MsTimeline) uncopied = run_llc("entry:", "entry: fence seq_cst");
  assert_follows(talk, uncopied, SIZE_MAX);

  g_autoptr(MsTalk) opened = reopen_with_slides(talk, timeline);
  for (uint32_t i = 0; i < opened->n_slides; i++) {
    MsStage *stage = opened->slides[i].view.primary.stage;
    g_autofree char *expected = i * (size_t)10 < greedy ? NULL : find_saving_copy(stage);
    assert_found(opened, "f.mir", stage, expected);
  }
  assert_follows(opened, edited, greedy);
}

/* A built-in pass that stands in for llc's own makes its instructions under other identities. */
static void test_between_built_in_and_llc(void) {
  if (!ms_test_need_program("llc-22"))
    return;
  const char *const arguments[] = {"-start-before=si-mode-register", NULL};
  MsSourceOptions options = {.llc = "llc-22", .llc_args = arguments, .run_llc = true};
  g_autoptr(MsSource) source = ms_source_open(ms_test_example("mode-join.mir"), &options, NULL);
  g_assert_true(ms_source_load(source, NULL, NULL));
  MsPassChoice choice;
  g_assert_true(ms_pass_choice_parse("si-mode-register@llvm-22", &choice, NULL));
  g_autoptr(MsTimeline) timeline =
      ms_timeline_new(source, 0, &(MsTimelineRequest){.passes = &choice, .n_passes = 1}, NULL);
  g_autoptr(MsStage) built_in = stage_at(timeline, timeline->last);
  g_autoptr(MsStage) later = stage_at(timeline, timeline->start + 2);

  g_autoptr(MsTalk) talk = note_at(built_in, "bb.1':1");
  g_autoptr(MsTalk) forwards = ms_talk_anchor_in(talk, "f.mir", timeline, later);
  assert_found(forwards, "f.mir", later, "bb.1:1");
  g_autoptr(MsTalk) late = note_at(later, "bb.1:1");
  g_autoptr(MsTalk) backwards = ms_talk_anchor_in(late, "f.mir", timeline, built_in);
  assert_found(backwards, "f.mir", built_in, "bb.1':1");
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/annotations/across-built-in-passes", test_across_built_in_passes);
  g_test_add_func("/annotations/not-on-a-namesake", test_not_on_a_namesake);
  g_test_add_func("/annotations/across-a-reload", test_across_a_reload);
  g_test_add_func("/annotations/across-llc", test_across_llc);
  g_test_add_func("/annotations/not-on-a-replacement", test_not_on_a_replacement);
  g_test_add_func("/annotations/between-built-in-and-llc", test_between_built_in_and_llc);
  return g_test_run();
}
