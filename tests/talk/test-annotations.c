/* Notes follow their instruction into other stages, and never land on another. */
#include "ms-export-test.h"

#include "source/ms-source.h"
#include "talk/ms-annotations.h"
#include "talk/ms-element-path.h"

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

static MsSource *run_llc(void) {
  static const char ir[] = "target triple = \"x86_64-linux-gnu\"\n"
                           "declare void @g(i32)\n"
                           "define i32 @f(i32 %a, i32 %b) {\n"
                           "  %c = icmp eq i32 %a, 0\n  br i1 %c, label %call, label %end\n"
                           "call:\n  call void @g(i32 %b)\n  br label %end\n"
                           "end:\n  %p = mul i32 %a, %b\n  ret i32 %p\n}\n";
  g_autoptr(GBytes) bytes = g_bytes_new_static(ir, strlen(ir));
  MsSource *source = ms_source_new("f.ll", bytes, &(MsSourceOptions){.llc = "llc-22"}, NULL);
  g_assert_true(ms_source_load(source, NULL, NULL));
  return source;
}

static char *path_of_product(MsStage *stage) {
  for (uint32_t b = 0; b < stage->before->n_blocks; b++) {
    const MsBlock *block = stage->before->blocks[b];
    for (uint32_t i = 0; i < block->n_instrs; i++)
      if (g_str_equal(block->instrs[i]->opcode, "IMUL32rr"))
        return g_strdup_printf("%s:%u", block->label, i + 1);
  }
  g_assert_not_reached();
}

static void test_across_llc(void) {
  if (!ms_test_need_program("llc-22"))
    return;
  g_autoptr(MsSource) source = run_llc();
  g_autoptr(MsSource) second_run = run_llc();
  g_autoptr(MsStage) selected = ms_source_stage(source, 0, 1, NULL);
  g_autofree char *first_path = path_of_product(selected);
  g_autoptr(MsTalk) talk = note_at(selected, first_path);
  for (size_t entry = 1; entry < ms_source_n_entries(source, 0); entry++) {
    g_autoptr(MsStage) stage = ms_source_stage(source, 0, entry, NULL);
    g_autoptr(MsStage) again = ms_source_stage(second_run, 0, entry, NULL);
    g_autofree char *path = path_of_product(stage);
    assert_found(talk, "f.mir", stage, path);
    assert_found(talk, "f.mir", again, path);
  }
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/annotations/across-built-in-passes", test_across_built_in_passes);
  g_test_add_func("/annotations/not-on-a-namesake", test_not_on_a_namesake);
  g_test_add_func("/annotations/across-a-reload", test_across_a_reload);
  g_test_add_func("/annotations/across-llc", test_across_llc);
  return g_test_run();
}
