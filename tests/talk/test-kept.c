/* A saved slide keeps its steps and its layout, whatever a pass, the diff or the layout does now.
 * Further files may be named after the options. */
#include "ms-talk-test.h"

#include "mir/ms-printer.h"
#include "scene/query/ms-locate.h"
#include "talk/ms-function-record.h"
#include "talk/ms-talk-file.h"
#include "view/slide/ms-kept-layout.h"

static GString *save(const MsView *view) {
  g_autoptr(MsTalk) talk =
      ms_talk_new(&(MsTalk){.n_slides = 1, .slides = &(MsSlide){.view = *view}});
  g_autoptr(MsTalk) kept = ms_talk_keep_layouts(talk);
  return ms_talk_print(kept);
}

static MsComposedSlide *reopen(const GString *text) {
  g_autoptr(MsTalk) talk = ms_test_parse_talk(text->str);
  return ms_test_compose(talk, 0);
}

static void replace(GString *text, const char *old, const char *new) {
  g_assert_cmpuint(g_string_replace(text, old, new, 1), ==, 1);
}

/* The rows as a slide shows them, and the edges; IR has none but what its rows say. */
static char *code_after(const MsStage *stage, uint32_t step) {
  g_autoptr(MsFunction) function = ms_stage_replay(stage, step + 1);
  GString *text = g_string_new(NULL);
  bool is_ir = stage->after->header->language == MS_LANGUAGE_IR;
  for (uint32_t b = 0; b < function->n_blocks; b++) {
    const MsBlock *block = function->blocks[b];
    if (block->n_instrs > 0)
      g_string_append_printf(text, "%s, %u edges\n", block->label, is_ir ? 0 : block->n_successors);
    for (uint32_t i = 0; i < block->n_instrs; i++) {
      ms_print_instr(text, block->instrs[i], NULL);
      g_string_append_c(text, '\n');
    }
  }
  return g_string_free(text, FALSE);
}

static void assert_same_step(const MsStage *stage, const MsStage *expected, uint32_t step) {
  g_autofree char *code = code_after(stage, step);
  g_autofree char *expected_code = code_after(expected, step);
  g_assert_cmpstr(code, ==, expected_code);
}

/* Another revision under the stored talk stands for a release that has changed the pass. */
static void assert_outlives_change(const char *file, const char *pass, const char *revision) {
  g_autoptr(MsStage) stage = ms_test_example_stage(file, pass);
  MsView view = ms_view_of_stage(stage);
  g_autoptr(GString) text = save(&view);
  g_autofree char *changed = g_strconcat("revision: ", revision, NULL);
  replace(text, "revision: default", changed);
  g_autoptr(MsTalk) talk = ms_test_parse_talk(text->str);
  const MsStage *kept = talk->slides->view.primary.stage;
  ms_test_assert_replays(kept);
  g_assert_cmpuint(kept->n_steps, ==, stage->n_steps);
  g_assert_cmpuint(kept->n_findings, ==, 0);
  g_autoptr(MsComposedSlide) slide = ms_test_compose(talk, 0);
  for (uint32_t i = 0; i < stage->n_steps; i++) {
    assert_same_step(kept, stage, i);
    g_assert_cmpstr(kept->steps[i].sentence, ==, stage->steps[i].sentence);
    g_assert_cmpuint(kept->steps[i].n_marks, ==, stage->steps[i].n_marks);
    g_autoptr(MsScene) scene = ms_test_draw_stop(slide, i);
    g_autofree char *words = ms_test_scene_text(scene);
    g_autofree char *start = g_strndup(stage->steps[i].sentence, 20);
    ms_assert_has(words, start);
  }
  g_autoptr(GString) again = ms_talk_print(talk);
  ms_talk_unref(ms_test_parse_talk(again->str));
}

static void test_changed_pass(void) {
  assert_outlives_change("mode-join.mir", "si-mode-register", "llvm-22");
  assert_outlives_change("mode-loop.mir", "si-mode-register", "before-loop-fix");
  assert_outlives_change("i1-phi.mir", "si-i1-copies", "before-phi-fix");
  assert_outlives_change("dpp-exec-scan.mir", "gcn-dpp-combine", "before-scan-fix");
  assert_outlives_change("swap-liveness.mir", "v-swap-match", "before-liveness-fix");
  assert_outlives_change("i1-loop.mir", "si-i1-copies", "no-longer-there");
}

/* One more step in the file stands for a diff that now takes another number. */
static void assert_outlives_diff(MsStage *stage, uint32_t step) {
  MsView view = {.primary = {.stage = stage, .options.form = MS_FORM_LISTING},
                 .first_step = step,
                 .last_step = step + 1};
  g_autoptr(GString) text = save(&view);
  g_autoptr(MsTalk) same = ms_test_parse_talk(text->str);
  replace(text, "\nfunctions:\n", "\n  - {title: More, sentence: More}\nfunctions:\n");
  g_autoptr(MsTalk) changed = ms_test_parse_talk(text->str);
  const MsTalk *talks[] = {same, changed};
  g_test_message("%s, step %u of %u", stage->pass, step + 1, stage->n_steps);
  for (size_t i = 0; i < G_N_ELEMENTS(talks); i++) {
    const MsStage *kept = talks[i]->slides->view.primary.stage;
    g_assert_cmpuint(kept->n_steps, ==, stage->n_steps + i);
    g_assert_cmpstr(kept->steps[step].sentence, ==, stage->steps[step].sentence);
    g_assert_cmpint(kept->after->header->language, ==, stage->after->header->language);
    g_autofree char *result = code_after(kept, kept->n_steps);
    g_autofree char *expected = code_after(stage, stage->n_steps);
    g_assert_cmpstr(result, ==, expected);
    if (stage->before->header->language == stage->after->header->language &&
        step + 1 < stage->n_steps)
      assert_same_step(kept, stage, step);
    g_autoptr(MsComposedSlide) slide = ms_test_compose(talks[i], 0);
    ms_scene_free(ms_test_draw_stop(slide, 0));
  }
}

/* The finished stage of each language, edges included. */
static void assert_reads_back(MsStage *stage) {
  g_autoptr(GString) text =
      save(&(MsView){.primary = {.stage = stage, .options.form = MS_FORM_LISTING}});
  g_autoptr(MsTalk) talk = ms_test_parse_talk(text->str);
  const MsFunction *after = talk->slides->view.primary.stage->after;
  g_assert_cmpint(after->header->language, ==, stage->after->header->language);
  g_assert_cmpuint(after->n_blocks, ==, stage->after->n_blocks);
  g_assert_cmpuint(ms_function_count_edges(after), ==, ms_function_count_edges(stage->after));
  g_assert_cmpuint(ms_function_count_instrs(after), ==, ms_function_count_instrs(stage->after));
}

static void test_changed_diff(const void *path) {
  if (g_str_has_suffix(path, ".ll") && !ms_test_need_program("llc-22"))
    return;
  g_autoptr(GPtrArray) stages = ms_test_real_stages(path, 3);
  g_autoptr(GRand) random = g_rand_new_with_seed(17);
  uint32_t n_tried = 0;
  for (uint32_t i = 0; i < stages->len; i++) {
    MsStage *stage = stages->pdata[i];
    assert_reads_back(stage);
    if (stage->n_steps > 0 && stage->n_edits > 0 && ++n_tried)
      assert_outlives_diff(stage, (uint32_t)g_rand_int_range(random, 0, (int)stage->n_steps));
  }
  g_assert_cmpuint(n_tried, >, 2);
}

static MsRect block_rect(const MsComposedSlide *slide, uint32_t index) {
  const MsPane *pane = ms_composed_slide_panel(slide, 0)->panes;
  MsRect rect;
  g_assert_true(ms_locate_element(pane->placement, pane->moment,
                                  ms_element_block(pane->side->stage->after->blocks[index]->id),
                                  &rect));
  return rect;
}

/* bb.1 stands to one side of the edge that passes it, and the other order of successors puts it on
 * the other. That stands for a layout that has changed. */
static void test_changed_layout(void) {
  g_autoptr(MsFunction) function =
      ms_test_read_body("bb.0:\n successors: %bb.1, %bb.2\n S_NOP 0\n"
                        "bb.1:\n $vgpr0 = V_MOV_B32_e32 0, implicit $exec\n"
                        " S_ENDPGM 0\nbb.2:\n S_ENDPGM 0\n",
                        "gfx900");
  g_autoptr(MsStage) stage = ms_stage_new_input(function);
  MsView view = ms_view_of_stage(stage);
  g_autoptr(GString) text = save(&view);
  g_autoptr(MsComposedSlide) saved = reopen(text);
  g_assert_cmpfloat(block_rect(saved, 1).x, <, block_rect(saved, 2).x);

  replace(text, "%bb.1, %bb.2", "%bb.2, %bb.1");
  g_autoptr(MsTalk) talk = ms_test_parse_talk(text->str);
  g_autoptr(MsComposedSlide) kept = ms_test_compose(talk, 0);
  view = talk->slides->view;
  view.primary.kept = NULL;
  g_autoptr(MsComposedSlide) afresh = ms_slide_compose(&view, NULL, NULL);
  g_assert_cmpfloat(block_rect(afresh, 1).x, >, block_rect(afresh, 2).x);
  for (uint32_t i = 0; i < function->n_blocks; i++) {
    MsRect rects[] = {block_rect(saved, i), block_rect(kept, i)};
    g_assert_cmpmem(&rects[0], sizeof(MsRect), &rects[1], sizeof(MsRect));
  }

  /* A release that draws wider rows gets room for them, in the same arrangement. */
  replace(text, "  composed:", "  routine-operands: true\n  composed:");
  g_autoptr(MsComposedSlide) wider = reopen(text);
  g_assert_cmpfloat(block_rect(wider, 1).width, >, block_rect(saved, 1).width);
  g_assert_cmpfloat(block_rect(wider, 1).x + block_rect(wider, 1).width, <, block_rect(wider, 2).x);

  /* Boxes that are outside the picture are laid out afresh. */
  replace(text, "size: {width: ", "size: {width: -");
  g_autoptr(MsComposedSlide) mended = reopen(text);
  g_assert_cmpfloat(block_rect(mended, 1).x, >, block_rect(mended, 2).x);
}

/* Layouts give way before they would make a talk too large to save. */
static void test_budget(void) {
  g_autoptr(MsStage) stage = ms_test_example_stage("mode-join.mir", "si-mode-register");
  MsView view = ms_view_of_stage(stage);
  g_autoptr(MsComposedSlide) slide = ms_slide_compose(&view, NULL, NULL);
  const MsPlacement *placement = ms_composed_slide_panel(slide, 0)->panes->placement;
  g_autoptr(MsArena) arena = ms_arena_new();
  uint32_t budget = 11;
  g_assert_cmpuint(ms_kept_layout_new(arena, placement, &budget)->n_boxes, ==, 3);
  view.primary.kept = ms_kept_layout_new(arena, placement, &budget);
  g_assert_cmpuint(view.primary.kept->n_boxes + view.primary.kept->n_edges, ==, 0);
  g_autoptr(MsComposedSlide) again = ms_slide_compose(&view, NULL, NULL);
  g_assert_cmpfloat(block_rect(again, 1).width, ==, block_rect(slide, 1).width);
}

static int compare_lines(const void *a, const void *b) {
  return strcmp(*(char *const *)a, *(char *const *)b);
}

/* Each text with its place. Edges are drawn in the order of identities, which a file does not keep.
 */
static char *describe(const MsComposedSlide *slide) {
  g_autoptr(MsScene) scene = ms_test_draw_stop(slide, 0);
  g_autoptr(GPtrArray) lines = g_ptr_array_new_null_terminated(0, g_free, TRUE);
  for (uint32_t i = 0; i < scene->items->len; i++) {
    const MsItem *item = ms_scene_item(scene, i);
    if (item->kind == MS_ITEM_TEXT)
      g_ptr_array_add(lines, g_strdup_printf("%s %.0f %.0f", item->text.string,
                                             item->bounds.x + 0.1, item->bounds.y + 0.1));
  }
  g_ptr_array_sort(lines, compare_lines);
  return g_strjoinv("\n", (char **)lines->pdata);
}

static void test_real_layouts(void) {
  g_autoptr(GPtrArray) stages = ms_test_real_stages("../data/examples/evaluate.log", 5);
  for (uint32_t i = 0; i < stages->len; i++) {
    MsView view = {.primary = {.stage = stages->pdata[i], .options.form = i % 3},
                   .first_step = MS_NO_STEP};
    g_autoptr(MsComposedSlide) composed = ms_slide_compose(&view, NULL, NULL);
    g_autoptr(GString) text = save(&view);
    replace(text, "  composed:", "  layout: steady\n  composed:");
    g_autoptr(MsComposedSlide) kept = reopen(text);
    g_autofree char *expected = describe(composed);
    g_autofree char *drawn = describe(kept);
    g_assert_cmpstr(drawn, ==, expected);
  }
}

static void test_assembly_as_written(void) {
  g_autoptr(MsArena) strings = ms_arena_new();
  MsFunctionRecord record = {.name = "f",
                             .target = {"x86_64"},
                             .header = {.language = MS_LANGUAGE_ASM},
                             .mir = "testl %edi, %edi\nje .L1\nincl %eax\n.L1:\nretq\n"};
  g_autoptr(MsFunction) function = ms_function_record_parse(&record, strings, NULL);
  g_assert_cmpuint(ms_function_count_instrs(function), ==, 4);
  g_assert_cmpuint(ms_function_count_edges(function), ==, 3);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/kept/changed-pass", test_changed_pass);
  g_test_add_func("/kept/changed-layout", test_changed_layout);
  g_test_add_func("/kept/assembly-as-written", test_assembly_as_written);
  g_test_add_func("/kept/budget", test_budget);
  g_test_add_func("/kept/real-layouts", test_real_layouts);
  g_test_add_data_func("/kept/changed-diff/gpu", "../data/examples/blur.log", test_changed_diff);
  g_test_add_data_func("/kept/changed-diff/cpu", "../data/examples/evaluate.log",
                       test_changed_diff);
  g_test_add_data_func("/kept/changed-diff/all-languages", "source/data/program.ll",
                       test_changed_diff);
  for (int i = 1; i < argc; i++) {
    g_autofree char *name = g_strdup_printf("/kept/given/%d", i);
    g_test_add_data_func(name, argv[i], test_changed_diff);
  }
  return g_test_run();
}
