/* The listing: its order, its heights at every moment, its heads and its ranges. */
#include "ms-sample-stage.h"
#include "ms-scene-test.h"
#include "ms-test.h"
#include "scene/frame/ms-legend.h"
#include "scene/listing/ms-listing-range.h"
#include "scene/query/ms-locate.h"
#include "scene/query/ms-navigate.h"
#include "view/ms-camera.h"

static const MsViewOptions listing = {.form = MS_FORM_LISTING};
static const MsMoment before = {MS_VIEW_BEFORE, MS_NO_STEP, 1};
static const MsMoment after = {MS_VIEW_AFTER, MS_NO_STEP, 1};

#define ENTRY "bb.0:\n successors: %bb.1, %bb.2\n S_NOP 0\n"
#define COLD "bb.1.cold:\n successors: %bb.3\n S_NOP 11\n S_NOP 12\n S_BRANCH %bb.3\n"
#define HOT "bb.2.hot:\n successors: %bb.3\n S_NOP 21\n S_NOP 22\n"
#define EXIT "bb.3.exit:\n S_NOP 31\n S_ENDPGM 0\n"

/* What block placement does: the cold block goes to the end, and the branch is inverted. */
static MsStage *placed_blocks(void) {
  return ms_test_stage(ENTRY " S_CBRANCH_SCC1 %bb.2, implicit $scc\n" COLD HOT EXIT,
                       ENTRY " S_CBRANCH_SCC0 %bb.1, implicit $scc\n" HOT EXIT COLD);
}

/* The labels of the blocks drawn, from the top down. Checks that they leave no gap but traces. */
static char *order_of(const MsPlacement *placement, MsMoment moment) {
  g_autoptr(MsScene) scene = ms_frame_new(placement, moment, NULL);
  GString *order = g_string_new(NULL);
  double bottom = 0;
  for (size_t i = 0; i < scene->items->len; i++) {
    const MsItem *item = ms_scene_item(scene, i);
    if (item->kind != MS_ITEM_BEGIN || !item->group.block)
      continue;
    MsRect rect = ms_scene_item(scene, i + 1)->bounds;
    g_assert_cmpfloat(rect.y, >=, bottom);
    if (moment.mode != MS_VIEW_DIFF)
      g_assert_cmpfloat(rect.y, <=, bottom + 2);
    bottom = rect.y + rect.height;
    g_string_append_printf(order, "%s ", item->group.block);
  }
  g_assert_cmpfloat(bottom, <=, scene->bounds.height);
  g_assert_cmpfloat(scene->bounds.height, <=, ms_placement_bounds(placement).height);
  return g_string_free(order, false);
}

static void assert_order(const MsPlacement *placement, MsMoment moment,
                         const MsFunction *function) {
  g_autoptr(GString) expected = g_string_new(NULL);
  for (uint32_t i = 0; i < function->n_blocks; i++)
    g_string_append_printf(expected, "%s ", function->blocks[i]->label);
  g_autofree char *order = order_of(placement, moment);
  g_assert_cmpstr(order, ==, expected->str);
}

static void test_block_placement(void) {
  g_autoptr(MsStage) stage = placed_blocks();
  g_autoptr(MsPlacement) placement = ms_test_place(stage, &listing);
  assert_order(placement, before, stage->before);
  assert_order(placement, after, stage->after);
  assert_order(placement, MS_MOMENT_FINISHED, stage->after);
  g_autofree char *diff = ms_test_frame_text(stage, &listing, MS_MOMENT_FINISHED);
  ms_assert_holds(diff, "↕\nbb.1 moved down from here\n");
  ms_assert_holds(diff, "↕\nbb.1\ncold\n");
  const MsViewOptions aligned = {.form = MS_FORM_LISTING, .aligned = true};
  g_autofree char *left = ms_test_frame_text(stage, &aligned, before);
  g_autofree char *right = ms_test_frame_text(stage, &aligned, after);
  ms_assert_holds(left, "bb.1 will move here\n");
  ms_assert_holds(right, "bb.1 moved down from here\n");
}

/* The recorder's own function at each step is the judge. */
static void test_every_step(void) {
  for (uint32_t seed = 1; seed <= 4; seed++) {
    g_autoptr(MsFunction) function = ms_sample_function(seed == 4 ? 2 : 24, seed == 4 ? 150 : 3);
    g_autoptr(MsStage) stage = ms_sample_stage(function, 40, seed);
    g_autoptr(MsPlacement) placement = ms_test_place(stage, &listing);
    assert_order(placement, before, stage->before);
    for (uint32_t step = 0; step < stage->n_steps; step++) {
      g_autoptr(MsStage) cut = ms_stage_new_cut(stage, step + 1);
      assert_order(placement, (MsMoment){MS_VIEW_AFTER, step, 1}, cut->after);
      g_free(order_of(placement, (MsMoment){MS_VIEW_DIFF, step, 1}));
      ms_scene_free(ms_frame_new(placement, (MsMoment){MS_VIEW_DIFF, step, 0.6}, NULL));
    }
  }
}

static double top_of(const MsPlacement *placement, MsMoment moment, MsBlockId block) {
  MsRect rect;
  g_assert_true(ms_locate_element(placement, moment, ms_element_block(block), &rect));
  return rect.y;
}

static void test_a_block_travels(void) {
  g_autoptr(MsStage) stage = placed_blocks();
  g_autoptr(MsPlacement) placement = ms_test_place(stage, &listing);
  MsBlockId cold = ms_test_block(stage, 1);
  uint32_t n_moves = 0;
  for (uint32_t step = 0; step < stage->n_steps; step++) {
    double tops[3];
    for (int i = 0; i < 3; i++)
      tops[i] = top_of(placement, (MsMoment){MS_VIEW_AFTER, step, i / 2.0}, cold);
    n_moves += tops[0] < tops[1] && tops[1] < tops[2] && tops[2] - tops[0] > 100;
  }
  g_assert_cmpuint(n_moves, ==, 1);
}

static void test_side_by_side_is_level(void) {
  g_autoptr(MsStage) stage = placed_blocks();
  g_autoptr(MsPlacement) placement =
      ms_test_place(stage, &(MsViewOptions){.form = MS_FORM_LISTING, .aligned = true});
  MsBlockId exit = ms_test_block(stage, 3);
  MsBlockId cold = ms_test_block(stage, 1);
  g_assert_cmpfloat(top_of(placement, before, exit), ==, top_of(placement, after, exit));
  g_assert_cmpfloat(top_of(placement, before, cold), <, top_of(placement, before, exit));
  g_assert_cmpfloat(top_of(placement, after, cold), >, top_of(placement, after, exit));
}

static void test_heads(void) {
  g_autoptr(MsStage) stage = placed_blocks();
  g_autofree char *old = ms_test_frame_text(stage, &listing, before);
  g_autofree char *new = ms_test_frame_text(stage, &listing, after);
  g_assert_true(g_regex_match_simple("^bb.0\nto\nbb.2\n.*\n?falls through to\nbb.1\n", old, 0, 0));
  g_assert_true(g_regex_match_simple("^bb.0\nto\nbb.1\n.*\n?falls through to\nbb.2\n", new, 0, 0));
  ms_assert_holds(new, "exit\nfrom\nbb.1\n,\nbb.2\n");
  g_autoptr(MsStage) loop =
      ms_test_stage("bb.0:\n S_NOP 0\nbb.1:\n S_CBRANCH_SCC1 %bb.1, implicit $scc\nbb.2:\n", NULL);
  g_autofree char *text = ms_test_frame_text(loop, &listing, after);
  ms_assert_holds(text, "loop\ndepth 1\nfrom\nbb.0\n,\nbb.1\n");
}

static void test_falls_only_to_the_next_block(void) {
  g_autoptr(MsStage) stage = placed_blocks();
  g_autoptr(GRegex) fall = g_regex_new(
      "falls through to\n(bb.\\d)\n(?:.*\n)*?(bb.\\d)\n(?:cold|hot|exit)\n", 0, 0, NULL);
  for (uint32_t step = 0; step < stage->n_steps; step++) {
    g_autofree char *text = ms_test_frame_text(stage, &listing, (MsMoment){MS_VIEW_AFTER, step, 1});
    g_autoptr(GMatchInfo) match = NULL;
    g_assert_true(g_regex_match(fall, text, 0, &match));
    for (; g_match_info_matches(match); g_match_info_next(match, NULL)) {
      g_auto(GStrv) names = g_match_info_fetch_all(match);
      g_assert_cmpstr(names[1], ==, names[2]);
    }
  }
}

static bool marks_a_fall(const char *body) {
  g_autoptr(MsStage) stage = ms_test_stage(body, NULL);
  g_autoptr(MsPlacement) placement = ms_test_place(stage, NULL);
  g_autoptr(MsScene) scene = ms_frame_new(placement, after, NULL);
  return scene->legend & MS_LEGEND_FALL_THROUGH;
}

static void test_falls_in_a_graph(void) {
  g_assert_true(marks_a_fall("bb.0:\n S_NOP 0\nbb.1:\n S_ENDPGM 0\n"));
  g_assert_false(marks_a_fall("bb.0:\n S_BRANCH %bb.1\nbb.1:\n S_ENDPGM 0\n"));
  g_assert_false(marks_a_fall("bb.0:\n successors: %bb.1\n S_NOP 0\nbb.1 (landing-pad):\n"));
}

static void test_range_text(void) {
  g_autoptr(MsStage) stage =
      ms_test_stage("bb.0:\n S_NOP 1\n S_NOP 2\n S_SLEEP 3\nbb.1.x:\n S_NOP 4\n S_ENDPGM 0\n",
                    "bb.0:\n S_NOP 1\n S_NOP 2\nbb.1.x:\n S_NOP 4\n S_ENDPGM 0\n");
  g_autoptr(MsScenePlan) plan = ms_scene_plan_new(stage, &listing);
  const MsBlock *const *blocks = (const MsBlock *const *)stage->before->blocks;
  MsRowRange range = {.from = ms_element_instr(blocks[1]->id, blocks[1]->instrs[0]->id),
                      .to = ms_element_instr(blocks[0]->id, blocks[0]->instrs[1]->id)};
  g_autofree char *diff = ms_row_range_text(plan, MS_MOMENT_FINISHED, range);
  g_assert_cmpstr(diff, ==, "  S_NOP 2\n  ; - S_SLEEP 3\n\nbb.1.x:\n  S_NOP 4\n");
  g_autofree char *all = ms_row_range_text(plan, after, ms_row_range_all(plan, after));
  g_assert_cmpstr(all, ==, "bb.0:\n  S_NOP 1\n  S_NOP 2\n\nbb.1.x:\n  S_NOP 4\n  S_ENDPGM 0\n");
}

static void test_opens_at_first_change(void) {
  g_autoptr(GString) body = g_string_new(NULL);
  for (int i = 0; i < 60; i++)
    g_string_append_printf(body, "bb.%d:\n S_NOP %d\n", i, i);
  g_autofree char *input = g_strdup(body->str);
  g_string_replace(body, "S_NOP 30\n", "S_NOP 30\n S_SLEEP 1\n", 1);
  g_autoptr(MsStage) stage = ms_test_stage(input, body->str);
  g_autoptr(MsPlacement) placement = ms_test_place(stage, &listing);
  MsViewfinder finder = {.size = {900, 400},
                         .clear_height = 400,
                         .graph = ms_placement_bounds(placement),
                         .zoom = 1,
                         .least_zoom = 0.7,
                         .is_text = true};
  MsCamera camera = ms_camera_best(&finder, placement, MS_MOMENT_FINISHED);
  MsLook look = {.viewport = ms_camera_sees(camera, finder.size, (MsRect){0, 0, 900, 400})};
  g_assert_cmpfloat(look.viewport.x, ==, 0);
  g_autoptr(MsScene) scene = ms_frame_new(placement, MS_MOMENT_FINISHED, &look);
  g_assert_nonnull(ms_test_find_text(scene, "S_SLEEP 1"));
  g_assert_cmpuint(ms_test_count_groups(scene, "block"), <, 10);

  MsViewOptions changes = {.form = MS_FORM_LISTING, .changes_only = true};
  g_autofree char *text = ms_test_frame_text(stage, &changes, MS_MOMENT_FINISHED);
  ms_assert_holds(text, "30 blocks\n");
  ms_assert_holds(text, "29 blocks\n");
}

static void test_keys_follow_the_order(void) {
  g_autoptr(MsStage) stage = placed_blocks();
  g_autoptr(MsPlacement) placement = ms_test_place(stage, &listing);
  MsElement entry = ms_element_block(ms_test_block(stage, 0));
  g_assert_cmpuint(ms_navigate(placement, before, entry, MS_STRIDE_BLOCK, false).block, ==,
                   ms_test_block(stage, 1));
  g_assert_cmpuint(ms_navigate(placement, after, entry, MS_STRIDE_BLOCK, false).block, ==,
                   ms_test_block(stage, 2));
}

/* The code of a scene, which must lie within `width` of each box's left side. */
static char *read_code(const MsScene *scene, double width) {
  GString *code = g_string_new(NULL);
  double left = 0;
  for (size_t i = 0; i < scene->items->len; i++) {
    const MsItem *item = ms_scene_item(scene, i);
    if (item->kind == MS_ITEM_BEGIN)
      left = ms_scene_item(scene, i + 1)->bounds.x;
    if (item->kind != MS_ITEM_TEXT || item->text.n_runs == 0)
      continue;
    g_assert_cmpfloat(item->bounds.x + item->bounds.width, <=, left + width);
    size_t length = 0;
    for (uint32_t run = 0; run < item->text.n_runs; run++)
      length += item->text.runs[run].length;
    g_assert_cmpuint(length, ==, strlen(item->text.string));
    g_string_append(code, item->text.string);
  }
  return g_string_free(code, false);
}

static void test_wrapping_loses_nothing(void) {
  g_autoptr(MsFunction) function = ms_sample_function(8, 4);
  g_autoptr(MsStage) stage = ms_sample_stage(function, 30, 5);
  for (MsForm form = MS_FORM_GRAPH; form <= MS_FORM_LISTING; form++) {
    MsViewOptions options = {.form = form, .show_routine = true};
    g_autoptr(MsPlacement) whole = ms_test_place(stage, &options);
    options.wrap_width = 320;
    g_autoptr(MsPlacement) wrapped = ms_test_place(stage, &options);
    g_assert_cmpfloat(ms_placement_bounds(wrapped).height, >, ms_placement_bounds(whole).height);
    for (uint32_t step = 0; step < stage->n_steps; step++) {
      MsMoment moment = {step % 2 ? MS_VIEW_DIFF : MS_VIEW_AFTER, step, 1};
      g_autoptr(MsScene) long_rows = ms_frame_new(whole, moment, NULL);
      g_autoptr(MsScene) short_rows = ms_frame_new(wrapped, moment, NULL);
      g_autofree char *expected = read_code(long_rows, G_MAXDOUBLE);
      g_autofree char *code = read_code(short_rows, options.wrap_width);
      g_assert_cmpstr(code, ==, expected);
      moment.t = 0.6;
      ms_scene_free(ms_frame_new(wrapped, moment, &(MsLook){.interactive = true}));
    }
  }
}

static void test_rows_wrap_between_words(void) {
  static const char body[] = "bb.0:\n"
                             " %0:vgpr_32 = V_MOV_B32_e32 target-flags(amdgpu-abs32-lo) "
                             "@a.rather.long.name.of.many.short.parts.each.with.a.dot\n";
  g_autoptr(MsStage) stage = ms_test_stage(body, body);
  for (uint32_t width = 320; width <= 480; width += 7) {
    MsViewOptions options = {.form = MS_FORM_LISTING, .show_routine = true, .wrap_width = width};
    g_autoptr(MsPlacement) placement = ms_test_place(stage, &options);
    g_autoptr(MsScene) scene = ms_frame_new(placement, after, NULL);
    unsigned n_lines = 0;
    for (size_t i = 0; i < scene->items->len; i++) {
      const MsItem *item = ms_scene_item(scene, i);
      if (item->kind != MS_ITEM_TEXT || item->text.n_runs == 0)
        continue;
      n_lines++;
      g_assert_true(g_regex_match_simple("([ .]|dot)$", item->text.string, 0, 0));
    }
    g_assert_cmpuint(n_lines, >, 1);
  }
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/listing/block-placement", test_block_placement);
  g_test_add_func("/listing/every-step", test_every_step);
  g_test_add_func("/listing/a-block-travels", test_a_block_travels);
  g_test_add_func("/listing/side-by-side-is-level", test_side_by_side_is_level);
  g_test_add_func("/listing/heads", test_heads);
  g_test_add_func("/listing/falls-only-to-the-next-block", test_falls_only_to_the_next_block);
  g_test_add_func("/listing/falls-in-a-graph", test_falls_in_a_graph);
  g_test_add_func("/listing/range-text", test_range_text);
  g_test_add_func("/listing/opens-at-first-change", test_opens_at_first_change);
  g_test_add_func("/listing/keys-follow-the-order", test_keys_follow_the_order);
  g_test_add_func("/listing/wrapping-loses-nothing", test_wrapping_loses_nothing);
  g_test_add_func("/listing/rows-wrap-between-words", test_rows_wrap_between_words);
  return g_test_run();
}
