/* What a graph shows of a function, and what each view option does to that. */
#include "ms-sample-stage.h"
#include "ms-scene-test.h"
#include "ms-test.h"
#include "scene/frame/ms-legend.h"
#include "scene/ms-lane-pictures.h"
#include "scene/query/ms-locate.h"
#include "scene/query/ms-navigate.h"

#include <math.h>

#define FINISHED MS_MOMENT_FINISHED

static MsStage *sample_input(uint32_t n_blocks, uint32_t n_instrs) {
  g_autoptr(MsFunction) function = ms_sample_function(n_blocks, n_instrs);
  return ms_stage_new_input(function);
}

static void test_routine_operands(void) {
  g_autoptr(MsStage) stage = ms_test_stage("bb.0:\n renamable $vgpr0 = GLOBAL_LOAD_DWORD "
                                           "$vgpr2_vgpr3, 0, 0, implicit $exec :: (load (s32))\n"
                                           " S_SETREG_IMM32_B32 3, 2177, implicit-def $mode, "
                                           "implicit $mode\n S_ENDPGM 0, implicit $vgpr0\n",
                                           NULL);
  g_autofree char *plain = ms_test_frame_text(stage, NULL, FINISHED);
  ms_assert_holds(plain, "\n$vgpr0 = GLOBAL_LOAD_DWORD $vgpr2_vgpr3, 0, 0\n");
  ms_assert_holds(plain, "S_SETREG_IMM32_B32 3, 2177\nhwreg(MODE, 2, 2)");
  ms_assert_holds(plain, "S_ENDPGM 0, implicit $vgpr0\n");
  g_autofree char *full =
      ms_test_frame_text(stage, &(MsViewOptions){.show_routine = true}, FINISHED);
  ms_assert_holds(
      full,
      "renamable $vgpr0 = GLOBAL_LOAD_DWORD $vgpr2_vgpr3, 0, 0, implicit $exec :: (load (s32))");
}

static void test_changed_routine_operands_show(void) {
  g_autoptr(MsStage) stage =
      ms_test_stage("bb.0:\n $vgpr0 = COPY $vgpr1\n S_ENDPGM 0\n",
                    "bb.0:\n $vgpr0 = COPY $vgpr1, implicit $exec\n S_ENDPGM 0\n");
  g_autofree char *text = ms_test_frame_text(stage, NULL, FINISHED);
  ms_assert_holds(text, "~\n$vgpr0 = COPY $vgpr1, implicit $exec\n");
}

static MsStage *changed_row(void) {
  return ms_test_stage("bb.0:\n $vgpr0 = COPY $vgpr71\n S_ENDPGM 0\n",
                       "bb.0:\n $vgpr0 = COPY $vgpr2\n S_ENDPGM 0\n");
}

static uint32_t count_outlines(MsStage *stage, const MsViewOptions *options, const MsLook *look,
                               MsColor color) {
  g_autoptr(MsPlacement) placement = ms_test_place(stage, options);
  g_autoptr(MsScene) scene = ms_frame_new(placement, FINISHED, look);
  uint32_t count = 0;
  for (uint32_t i = 0; i < scene->items->len; i++)
    count += g_array_index(scene->items, MsItem, i).stroke == color;
  return count;
}

static void test_highlight_on_a_change(void) {
  g_autoptr(MsStage) stage = changed_row();
  MsMark mark = {.kind = MS_MARK_ROW,
                 .tone = MS_TONE_ORANGE,
                 .slot = MS_HIGHLIGHT_SLOT,
                 .instr = stage->after->blocks[0]->instrs[0]->id};
  MsColor ink = ms_palette(MS_THEME_LIGHT)->tones[MS_TONE_ORANGE].ink;
  g_assert_cmpuint(count_outlines(stage, NULL, NULL, ink), ==, 0);
  g_assert_cmpuint(count_outlines(stage, &(MsViewOptions){.marks = &mark, .n_marks = 1}, NULL, ink),
                   ==, 1);
}

static void test_finding_what_was(void) {
  static const char *const texts[] = {"$VGPR71", "was $vgpr7"};
  g_autoptr(MsStage) stage = changed_row();
  g_autoptr(MsScenePlan) plan = ms_scene_plan_new(stage, NULL);
  MsColor ink = ms_palette(MS_THEME_LIGHT)->match.ink;
  for (size_t i = 0; i < G_N_ELEMENTS(texts); i++) {
    g_autoptr(GArray) matches = ms_search(plan, MS_VIEW_DIFF, texts[i], NULL);
    g_assert_cmpuint(matches->len, ==, 1);
    g_assert_cmpuint(count_outlines(stage, NULL, &(MsLook){.search = texts[i]}, ink), ==, 1);
  }
  g_autoptr(GArray) ahead = ms_search(plan, MS_VIEW_BEFORE, "$vgpr2", NULL);
  g_assert_cmpuint(ahead->len, ==, 0);
}

static void test_weights(void) {
  g_autoptr(MsStage) stage = ms_test_stage(
      "bb.0:\n %0:vgpr_32 = COPY $vgpr1\n S_NOP 0, implicit $vgpr1\n S_ENDPGM 0, implicit %0\n",
      "bb.0:\n %7:vgpr_32 = COPY $vgpr1\n S_NOP 0, implicit killed $vgpr1\n S_ENDPGM 0, implicit "
      "%7\n");
  g_autofree char *shown = ms_test_frame_text(stage, NULL, FINISHED);
  ms_assert_holds(shown, "bb.0\n%7:vgpr_32 = COPY $vgpr1\n~\nS_NOP 0, implicit killed $vgpr1\n");
  g_autofree char *hidden =
      ms_test_frame_text(stage, &(MsViewOptions){.hide_flag_changes = true}, FINISHED);
  ms_assert_lacks(hidden, "~");
}

static void test_ghosts_read_as_the_input(void) {
  g_autoptr(MsFunction) function = ms_test_read_body("bb.0:\n S_NOP 1\n S_ENDPGM 0\n", "gfx900");
  MsRecorder *recorder = ms_recorder_new(function, "test", NULL, MS_RECORD_STEPS);
  MsInstr *second = ms_instr_copy(ms_recorder_arena(recorder), function->blocks[0]->instrs[0]);
  second->operands[0].imm = 2;
  ms_recorder_step(recorder, MS_STEP_REWRITE, "change", 0, 0);
  ms_recorder_replace(recorder, 0, second);
  ms_recorder_step(recorder, MS_STEP_REWRITE, "remove", 0, 0);
  ms_recorder_remove(recorder, 0);
  g_autoptr(MsStage) stage = ms_recorder_finish(recorder);
  g_autofree char *midway = ms_test_frame_text(stage, NULL, (MsMoment){MS_VIEW_DIFF, 0, 1});
  ms_assert_holds(midway, "~\nS_NOP 2\nwas 1\n");
  g_autofree char *finished = ms_test_frame_text(stage, NULL, FINISHED);
  ms_assert_holds(finished, "−\nS_NOP 1\n");
}

static void test_long_lines(void) {
  g_autoptr(GString) body = g_string_new("bb.0:\n INLINEASM &\"");
  for (int i = 0; i < 3000; i++)
    g_string_append(body, "波");
  g_string_append(body, "\", 1\n");
  g_autoptr(MsStage) stage = ms_test_stage(body->str, NULL);
  g_autoptr(MsPlacement) placement = ms_test_place(stage, NULL);
  g_autoptr(MsScene) scene = ms_frame_new(placement, FINISHED, NULL);
  const MsItem *line = ms_test_find_text(scene, "INLINEASM");
  g_assert_true(g_str_has_suffix(line->text.string, "波…"));
  g_assert_cmpuint(ms_text_cells(line->text.string, strlen(line->text.string)), <=, 84);
  g_assert_cmpuint(ms_text_cells("a波", 4), ==, 3);
}

static void test_edges_and_opcodes(void) {
  g_autoptr(MsStage) stage = ms_test_stage("bb.0:\n NO_SUCH_OPCODE 1\n"
                                           "bb.1:\n S_CBRANCH_VCCZ %bb.1, implicit $vcc\n"
                                           "bb.2:\n S_ENDPGM 0\n",
                                           NULL);
  g_autoptr(MsPlacement) placement = ms_test_place(stage, NULL);
  g_autoptr(MsScene) scene = ms_frame_new(placement, FINISHED, NULL);
  g_assert_cmphex(scene->legend, ==,
                  MS_LEGEND_UNKNOWN_OPCODE | MS_LEGEND_ASSUMED_EDGE | MS_LEGEND_BACK_EDGE |
                      MS_LEGEND_LOOP | MS_LEGEND_FALL_THROUGH);
  g_assert_cmpfloat(ms_test_find_text(scene, "vccz")->bounds.x, <,
                    ms_test_find_text(scene, "vccnz")->bounds.x);
}

static void test_from_afar(void) {
  g_autoptr(MsStage) stage =
      ms_test_stage("bb.0:\n S_ENDPGM 0\n", "bb.0:\n S_NOP 0\n S_ENDPGM 0\n");
  g_autoptr(MsPlacement) placement = ms_test_place(stage, NULL);
  g_autoptr(MsScene) scene = ms_frame_new(placement, FINISHED, &(MsLook){.zoom = 0.3});
  g_autofree char *text = ms_test_scene_text(scene);
  g_assert_cmpstr(text, ==, "~ bb.0\n");
}

static void test_folds(void) {
  g_autoptr(MsStage) stage = sample_input(1, 400);
  MsMark mark = {MS_MARK_ROW, MS_TONE_BLUE, .instr = 200, .text = "here"};
  MsViewOptions options = {.n_marks = 1, .marks = &mark};
  g_autofree char *folded = ms_test_frame_text(stage, &options, FINISHED);
  ms_assert_holds(folded, "196 more instructions\n");
  ms_assert_holds(folded, "V_MOV_B32_e32 200\nhere\n");
  ms_assert_lacks(folded, "V_MOV_B32_e32 100\n");

  g_autoptr(MsArena) arena = ms_arena_new();
  g_autoptr(MsScenePlan) plan = ms_scene_plan_new(stage, &options);
  g_autoptr(GArray) matches = ms_search(plan, MS_VIEW_DIFF, "v_mov_b32_e32 100,", NULL);
  g_assert_cmpuint(matches->len, ==, 1);
  g_assert_false(ms_options_reveal(&options, arena, plan, FINISHED, ms_element_instr(0, 200)));
  g_assert_true(
      ms_options_reveal(&options, arena, plan, FINISHED, g_array_index(matches, MsElement, 0)));
  g_autofree char *opened = ms_test_frame_text(stage, &options, FINISHED);
  ms_assert_holds(opened, "V_MOV_B32_e32 100\n");
  ms_assert_lacks(opened, "more instructions");
}

static void assert_boxes(MsStage *stage, const MsViewOptions *options, uint32_t blocks,
                         uint32_t groups) {
  g_autoptr(MsPlacement) placement = ms_test_place(stage, options);
  g_autoptr(MsScene) scene = ms_frame_new(placement, FINISHED, NULL);
  g_assert_cmpuint(ms_test_count_groups(scene, "block"), ==, blocks);
  g_assert_cmpuint(ms_test_count_groups(scene, "folded"), ==, groups);
}

static void test_collapsing(void) {
  static const struct {
    uint32_t clicked;
    uint32_t blocks_left;
  } cases[] = {{7, 5}, {1, 6}};
  g_autoptr(MsStage) stage = sample_input(9, 1);
  g_autoptr(MsArena) arena = ms_arena_new();
  for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
    MsViewOptions options = {0};
    g_autoptr(MsScenePlan) open = ms_scene_plan_new(stage, &options);
    g_assert_true(
        ms_options_toggle_group(&options, arena, open, ms_test_block(stage, cases[i].clicked)));
    assert_boxes(stage, &options, cases[i].blocks_left, 1);
    g_autoptr(MsScenePlan) closed = ms_scene_plan_new(stage, &options);
    g_assert_true(
        ms_options_toggle_group(&options, arena, closed, ms_test_block(stage, cases[i].clicked)));
    assert_boxes(stage, &options, 9, 0);
  }
  assert_boxes(stage, &(MsViewOptions){.only = {3, (MsBlockId[]){2, 3, 99}}}, 2, 0);
}

static void test_changes_only(void) {
#define DIAMOND(middle)                                                          \
  "bb.0:\n S_NOP 0\nbb.1:\n S_CBRANCH_SCC1 %bb.3, implicit $scc\nbb.2:\n" middle \
  "bb.3:\n S_NOP 3\nbb.4:\n S_ENDPGM 0\n"
  g_autoptr(MsStage) stage = ms_test_stage(DIAMOND(" S_NOP 2\n"), DIAMOND(" S_NOP 2\n S_NOP 9\n"));
  MsViewOptions options = {.changes_only = true};
  assert_boxes(stage, &options, 1, 2);
  g_autoptr(MsPlacement) placement = ms_test_place(stage, &options);
  g_autoptr(MsScene) scene = ms_frame_new(placement, FINISHED, NULL);
  g_assert_false(scene->legend & MS_LEGEND_BACK_EDGE);

  g_autoptr(MsArena) arena = ms_arena_new();
  g_assert_true(ms_options_reveal(&options, arena, ms_placement_plan(placement), FINISHED,
                                  ms_element_block(ms_test_block(stage, 4))));
  assert_boxes(stage, &options, 3, 1);
}

static void test_notes_and_gutter(void) {
  g_autoptr(MsStage) stage = sample_input(3, 2);
  const MsNote notes[] = {
      {ms_element_block(ms_test_block(stage, 1)), "On a block"},
      {ms_element_instr(0, 1), "On an instruction, at such length that it has to be wrapped onto a "
                               "second line\nand a third"},
      {ms_element_edge(0, ms_test_block(stage, 2)), "On an edge"},
      {ms_element_instr(0, 999), "On nothing"},
  };
  MsGutterCell cell = {0, MS_TONE_BLUE, 0.5F, "v12"};
  MsViewOptions options = {.n_notes = 4, .notes = notes, .n_gutter = 1, .gutter = &cell};
  g_autoptr(MsPlacement) placement = ms_test_place(stage, &options);
  g_autoptr(MsScene) scene = ms_frame_new(placement, FINISHED, NULL);
  g_autofree char *text = ms_test_scene_text(scene);
  ms_assert_holds(text, "bb.1\nOn a block\n");
  ms_assert_holds(text, "$vgpr7\nOn an instruction,");
  ms_assert_holds(text, "→ bb.2: On an edge\n");
  ms_assert_holds(text, "v12\n");
  ms_assert_lacks(text, "On nothing");
  g_assert_cmpfloat(ms_test_find_text(scene, "and a third")->bounds.y + 16, <,
                    ms_test_find_text(scene, "S_CBRANCH")->bounds.y);
}

static void test_walking(void) {
  g_autoptr(MsStage) stage = sample_input(9, 2);
  g_autoptr(MsPlacement) placement = ms_test_place(stage, NULL);
  g_autoptr(MsScene) scene = ms_frame_new(placement, FINISHED, &(MsLook){.interactive = true});
  MsElement element = ms_element_block(0);
  uint32_t count = 1;
  for (MsElement next; !ms_element_equal(
           next = ms_navigate(placement, FINISHED, element, MS_STRIDE_ROW, false), element);
       count++) {
    g_assert_true(
        ms_element_equal(ms_navigate(placement, FINISHED, next, MS_STRIDE_ROW, true), element));
    element = next;
    MsRect rect;
    next = ms_navigate(placement, FINISHED, element, MS_STRIDE_OPERAND, true);
    g_assert_true(ms_locate_element(placement, FINISHED, next, &rect));
    MsPoint at = {rect.x + rect.width - 3, rect.y + 11};
    g_assert_true(ms_element_equal(ms_scene_pick(scene, at), next));
  }
  g_assert_cmpuint(count, ==, 9 + ms_function_count_instrs(stage->after));
  MsElement taken = ms_navigate(placement, FINISHED, ms_element_block(0), MS_STRIDE_EDGE, false);
  g_assert_cmpuint(taken.to, ==, ms_test_block(stage, 2));
  g_assert_cmpuint(ms_navigate(placement, FINISHED, taken, MS_STRIDE_EDGE, false).to, ==,
                   ms_test_block(stage, 1));
}

static void test_lane_diagram_wraps(void) {
  MsLaneCell cells[2][64];
  for (int lane = 0; lane < 64; lane++) {
    cells[0][lane] = (MsLaneCell){"63", MS_TONE_NEUTRAL, -1};
    cells[1][lane] = (MsLaneCell){"0xdeadbeef", MS_TONE_BLUE, (int8_t)(63 - lane)};
  }
  MsLaneDiagram diagram = {"mirror", 64, 2, (MsLaneRow[]){{"%1", cells[0]}, {"%2", cells[1]}}};
  g_autoptr(MsScene) scene = ms_lane_diagram_new(&diagram, MS_THEME_LIGHT, 700);
  uint32_t n_arrowheads = 0;
  for (size_t i = 0; i < scene->items->len; i++) {
    const MsItem *item = ms_scene_item(scene, i);
    n_arrowheads += item->kind == MS_ITEM_PATH && item->fill;
    g_assert_cmpfloat(item->bounds.x + item->bounds.width, <=, 700);
  }
  g_assert_cmpuint(n_arrowheads, ==, 64);

  cells[1][41] = (MsLaneCell){"wrong", MS_TONE_BAD, -1};
  g_autoptr(MsScene) first = ms_lane_card_new(&diagram, MS_THEME_LIGHT, (MsSize){400, 250}, 0);
  g_autoptr(MsScene) next = ms_lane_card_new(&diagram, MS_THEME_LIGHT, (MsSize){400, 250}, 1);
  g_assert_cmpfloat(first->bounds.height, <=, 250);
  g_assert_nonnull(ms_test_find_text(first, "wrong"));
  g_assert_nonnull(ms_test_find_text(next, "Lanes 48 to 55 of 64"));
}

static double luminance(MsColor color) {
  static const double weights[] = {0.2126, 0.7152, 0.0722};
  double sum = 0;
  for (int i = 0; i < 3; i++) {
    double part = (color >> (24 - 8 * i) & 0xff) / 255.0;
    sum += weights[i] * (part <= 0.04045 ? part / 12.92 : pow((part + 0.055) / 1.055, 2.4));
  }
  return sum + 0.05;
}

static void assert_contrast(MsColor ink, MsColor ground, double least) {
  double ratio = luminance(ink) / luminance(ground);
  if (MAX(ratio, 1 / ratio) < least)
    g_error("%08x on %08x has a contrast of %.2f", ink, ground, MAX(ratio, 1 / ratio));
}

static void test_contrast(void) {
  for (MsTheme theme = MS_THEME_LIGHT; theme <= MS_THEME_CONTRAST_DARK; theme++) {
    const MsPalette *palette = ms_palette(theme);
    double least = theme >= MS_THEME_CONTRAST_LIGHT ? 7 : 4.5;
    MsColor code[] = {palette->text,   palette->dim,   palette->opcode, palette->reg,
                      palette->number, palette->label, palette->symbol};
    for (int tone = 0; tone < MS_N_TONES; tone++) {
      assert_contrast(palette->tones[tone].ink, palette->tones[tone].wash, least);
      assert_contrast(palette->tones[tone].ink, palette->block, least);
    }
    for (size_t i = 0; i < G_N_ELEMENTS(code); i++)
      for (MsLegendKeys key = MS_LEGEND_ADDED; key <= MS_LEGEND_LOOP; key <<= 1)
        assert_contrast(code[i], ms_legend_colors(key, palette).wash, least);
  }
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/reading/routine-operands", test_routine_operands);
  g_test_add_func("/reading/changed-routine-operands-show", test_changed_routine_operands_show);
  g_test_add_func("/reading/highlight-on-a-change", test_highlight_on_a_change);
  g_test_add_func("/reading/finding-what-was", test_finding_what_was);
  g_test_add_func("/reading/weights", test_weights);
  g_test_add_func("/reading/ghosts-read-as-the-input", test_ghosts_read_as_the_input);
  g_test_add_func("/reading/long-lines", test_long_lines);
  g_test_add_func("/reading/edges-and-opcodes", test_edges_and_opcodes);
  g_test_add_func("/reading/from-afar", test_from_afar);
  g_test_add_func("/reading/folds", test_folds);
  g_test_add_func("/reading/collapsing", test_collapsing);
  g_test_add_func("/reading/changes-only", test_changes_only);
  g_test_add_func("/reading/notes-and-gutter", test_notes_and_gutter);
  g_test_add_func("/reading/walking", test_walking);
  g_test_add_func("/reading/lane-diagram-wraps", test_lane_diagram_wraps);
  g_test_add_func("/reading/contrast", test_contrast);
  return g_test_run();
}
