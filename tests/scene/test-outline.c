/* The outline: what its nodes say, what folds, and that a kernel fits a screen. */
#include "analysis/ms-frequencies.h"
#include "ms-sample-stage.h"
#include "ms-scene-test.h"
#include "ms-test.h"
#include "scene/outline/ms-outline.h"
#include "scene/query/ms-locate.h"
#include "scene/query/ms-navigate.h"
#include "view/ms-page.h"

static const MsViewOptions outline = {.form = MS_FORM_OUTLINE};

/* A chain of divergent ifs. Of every 25 blocks, 13 are a loop with another inside it. */
static char *kernel(uint32_t n_blocks, const char *extra) {
  GString *text = g_string_new(NULL);
  for (uint32_t b = 0; b + 1 < n_blocks; b++) {
    uint32_t place = b % 25;
    uint32_t other = place == 12 ? b - 2 : place == 16 ? b - 12 : b + 2;
    bool branches = place % 2 == 0 && place != 24 && other < n_blocks;
    g_string_append_printf(text, "bb.%u:\n  successors: %%bb.%u", b, b + 1);
    if (branches)
      g_string_append_printf(text, ", %%bb.%u", other);
    g_string_append_printf(text, "\n  $sgpr9 = S_MOV_B32 %u\n%s", b, extra);
    if (branches)
      g_string_append_printf(text,
                             "  $exec = S_AND_B64 $exec, $vcc, implicit-def $scc\n"
                             "  S_CBRANCH_EXECZ %%bb.%u, implicit $exec\n",
                             other);
  }
  g_string_append_printf(text, "bb.%u:\n%s  S_ENDPGM 0\n", n_blocks - 1, extra);
  return g_string_free(text, false);
}

static MsStage *kernel_stage(const char *added) {
  g_autofree char *before = kernel(100, "");
  g_autofree char *after = added ? kernel(100, added) : NULL;
  return ms_test_stage(before, after);
}

static const MsItem *outline_of(const MsScene *scene, const char *label) {
  for (size_t i = 0; i < scene->items->len; i++)
    if (ms_scene_item(scene, i)->kind == MS_ITEM_BEGIN &&
        g_strcmp0(ms_scene_item(scene, i)->group.block, label) == 0)
      return ms_scene_item(scene, i + 1);
  g_assert_not_reached();
}

static void test_fits(const void *added) {
  g_autoptr(MsStage) stage = kernel_stage(added);
  g_autoptr(MsScenePlan) plan = ms_scene_plan_new(stage, &outline);
  g_autoptr(MsPlacement) placement = ms_placement_new(plan, NULL, NULL, NULL);
  g_assert_null(ms_placement_notice(placement));
  MsPane pane = {.moment = MS_MOMENT_FINISHED, .placement = placement};
  g_autoptr(MsScene) page = ms_page_new(&pane, 1, NULL);
  double scale = MIN(1280 / page->bounds.width, 800 / page->bounds.height);
  g_assert_cmpfloat(scale * ms_test_find_text(page, "bb.0")->text.font.size, >=, 9);
  g_assert_cmpuint(ms_test_count_groups(page, "loop"), >=, 8);
  g_assert_cmpuint(ms_test_count_groups(page, "block") == 100, ==, added != NULL);
  g_assert_nonnull(ms_test_find_text(page, "divergent branch"));
  g_assert_nonnull(ms_test_find_text(page, "runs often"));
}

static void test_room(void) {
  g_autoptr(MsStage) stage = kernel_stage("  S_NOP 0\n");
  MsViewOptions options = {.form = MS_FORM_OUTLINE, .room = {2400, 300}};
  g_autoptr(MsPlacement) wide = ms_test_place(stage, &options);
  options.room = (MsSize){500, 1500};
  g_autoptr(MsPlacement) tall = ms_test_place(stage, &options);
  g_assert_cmpfloat(ms_placement_bounds(wide).width, >, 4 * ms_placement_bounds(wide).height);
  g_assert_cmpfloat(ms_placement_bounds(tall).height, >, 2 * ms_placement_bounds(tall).width);
}

/* Each block is in one box. A fold hides no change, and leaves the loops as they were. */
static void test_folds(void) {
  uint32_t n_folded = 0;
  for (uint32_t seed = 0; seed < 40; seed++) {
    g_autoptr(MsFunction) function = ms_sample_function(10 + 3 * seed, 1);
    g_autoptr(MsStage) stage = ms_sample_stage(function, seed % 12, seed);
    MsViewOptions options = {.form = MS_FORM_OUTLINE, .room = {400, 200}};
    g_autoptr(MsPlacement) placement = ms_test_place(stage, &options);
    const MsScenePlan *plan = placement->plan;
    const MsGrouping *grouping = &plan->grouping;
    for (uint32_t node = 0; node < grouping->graph->n_nodes; node++) {
      uint32_t index = plan->box_of[grouping->block_of[node]];
      g_assert_cmpuint(index, <, plan->n_boxes);
      const MsBox *box = &plan->boxes[index];
      g_assert_true(box->group ? !box->changes.kinds : box->block == grouping->block_of[node]);
      g_assert_cmpuint(grouping->loops->loop_of[node], ==,
                       grouping->loops->loop_of[grouping->node_of[box->block]]);
      n_folded += box->group != MS_GROUP_NONE;
    }
    g_autoptr(MsLoopForest) loops = ms_loop_forest_new(plan->graph);
    g_assert_cmpuint(loops->n_loops, ==, grouping->loops->n_loops);
    for (uint32_t step = 0; step < stage->n_steps; step++)
      ms_scene_free(ms_frame_new(placement, (MsMoment){step % 3, step, 0.5}, NULL));
  }
  g_assert_cmpuint(n_folded, >, 0);
}

static MsElement first_hit(const MsPlacement *placement, MsElementKind kind) {
  g_autoptr(MsScene) scene =
      ms_frame_new(placement, MS_MOMENT_FINISHED, &(MsLook){.interactive = true});
  for (uint32_t i = 0; i < scene->hits->len; i++)
    if (g_array_index(scene->hits, MsHit, i).element.kind == kind)
      return ms_scene_pick(scene, ms_rect_center(g_array_index(scene->hits, MsHit, i).rect));
  g_assert_not_reached();
}

static void test_opens(void) {
  g_autoptr(MsArena) arena = ms_arena_new();
  g_autoptr(MsStage) stage = kernel_stage(NULL);
  MsViewOptions options = outline;
  g_autoptr(MsPlacement) folded = ms_test_place(stage, &options);
  MsElement fold = first_hit(folded, MS_ELEMENT_GROUP);
  g_assert_true(ms_options_toggle_group(&options, arena, folded->plan, fold.block));
  g_autoptr(MsPlacement) open = ms_test_place(stage, &options);
  g_assert_cmpuint(open->plan->n_boxes, >, folded->plan->n_boxes);
  g_assert_true(
      ms_options_toggle_fold(&options, arena, open->plan, first_hit(open, MS_ELEMENT_FOLD).block));
  g_autoptr(MsPlacement) again = ms_test_place(stage, &options);
  g_assert_cmpuint(again->plan->n_boxes, ==, folded->plan->n_boxes);
}

static const char before[] = "bb.0:\n  $sgpr0 = S_MOV_B32 1\n  $sgpr1 = S_MOV_B32 2\n  S_NOP 7\n"
                             "bb.1:\n  $vgpr0 = V_MOV_B32_e32 3, implicit $exec\n"
                             "bb.2:\n  S_ENDPGM 0\n";
static const char after[] = "bb.0:\n  S_NOP 7\n"
                            "bb.1:\n  $vgpr0 = V_MOV_B32_e32 3, implicit $exec\n"
                            "bb.2:\n  S_WAITCNT 0\n  S_ENDPGM 0\n";

static void test_counts(void) {
  g_autoptr(MsStage) stage = ms_test_stage(before, after);
  g_autofree char *end = ms_test_frame_text(stage, &outline, MS_MOMENT_FINISHED);
  g_autofree char *start = ms_test_frame_text(stage, &outline, (MsMoment){MS_VIEW_BEFORE});
  g_assert_cmpstr(end, ==, "bb.0\n−2\nbb.1\nbb.2\n+1\n");
  g_assert_cmpstr(start, ==, "bb.0\nbb.1\nbb.2\nend\n");
}

static void test_lights(void) {
  g_autoptr(MsStage) stage = ms_test_stage(before, after);
  const MsPalette *palette = ms_palette(MS_THEME_LIGHT);
  MsColor focus = palette->tones[MS_TONE_FOCUS].ink;
  MsElement move =
      ms_element_instr(ms_test_block(stage, 1), stage->before->blocks[1]->instrs[0]->id);
  MsViewOptions options = {.form = MS_FORM_OUTLINE, .n_notes = 1, .notes = &(MsNote){move, "why?"}};
  g_autoptr(MsPlacement) placement = ms_test_place(stage, &options);
  g_autoptr(GArray) matches = ms_search(placement->plan, MS_VIEW_DIFF, "v_mov", NULL);
  MsLook look = {.selection = move, .matches = matches};
  g_autoptr(MsScene) scene = ms_frame_new(placement, MS_MOMENT_FINISHED, &look);
  g_assert_cmphex(outline_of(scene, "bb.1")->fill, ==, palette->match.wash);
  g_assert_cmphex(outline_of(scene, "bb.1")->stroke, ==, focus);
  MsRect place;
  g_assert_true(ms_locate_element(placement, MS_MOMENT_FINISHED, move, &place));
  g_assert_cmpmem(&place, sizeof place, &outline_of(scene, "bb.1")->bounds, sizeof place);
  g_assert_true(ms_rect_contains(place, ms_test_find_text(scene, "why?")->bounds));

  g_autoptr(MsScene) step = ms_frame_new(placement, (MsMoment){MS_VIEW_DIFF, 0, 1}, NULL);
  g_assert_cmphex(outline_of(step, "bb.0")->stroke, ==, focus);
  g_assert_cmphex(outline_of(step, "bb.1")->stroke, !=, focus);
  g_assert_cmpmem(&place, sizeof place, &outline_of(step, "bb.1")->bounds, sizeof place);
}

static bool shows_divergence(const char *branch) {
  g_autofree char *body = g_strdup_printf(
      "bb.0:\n  successors: %%bb.1, %%bb.2\n  %s\nbb.1:\n  S_NOP 0\nbb.2:\n  S_ENDPGM 0\n", branch);
  g_autoptr(MsStage) stage = ms_test_stage(body, NULL);
  g_autoptr(MsPlacement) placement = ms_test_place(stage, &outline);
  g_autoptr(MsScene) scene = ms_frame_new(placement, MS_MOMENT_FINISHED, NULL);
  return scene->legend & MS_LEGEND_DIVERGENT;
}

static void test_divergence(void) {
  g_assert_true(shows_divergence(
      "%0:sreg_64 = SI_IF $vcc, %bb.2, implicit-def $exec, implicit-def $scc, implicit $exec"));
  g_assert_false(shows_divergence("S_CBRANCH_SCC1 %bb.2, implicit $scc"));
  g_assert_false(shows_divergence("S_CBRANCH_EXECNZ %bb.2, implicit $exec"));
}

#define LOOP_ENTERED_AT(blocks)                                                           \
  "bb.0:\n  successors: " blocks "\n  S_NOP 0\nbb.1:\n  successors: %bb.2\n  S_SLEEP 1\n" \
  "bb.2:\n  successors: %bb.1, %bb.3\n  S_SETPRIO 2\nbb.3:\n  S_ENDPGM 0\n"

static bool says_irreducible(const char *old, const char *new) {
  g_autoptr(MsStage) stage = ms_test_stage(old, new);
  g_autofree char *text = ms_test_frame_text(stage, &outline, MS_MOMENT_FINISHED);
  return strstr(text, "irreducible");
}

/* The picture of a rotated loop has both of its entries. */
static void test_irreducible(void) {
  g_assert_true(says_irreducible(LOOP_ENTERED_AT("%bb.1, %bb.2"), NULL));
  g_assert_false(says_irreducible(LOOP_ENTERED_AT("%bb.1"), LOOP_ENTERED_AT("%bb.2")));
}

/* The inner loop goes round four times for each of the outer loop's eight. */
static void test_frequencies(void) {
  static const MsEdge edges[] = {{0, 1}, {1, 2}, {2, 2}, {2, 3}, {3, 1}, {3, 4}};
  static const double chances[] = {1, 1, 0.75, 0.25, 0.875, 0.125};
  static const double expected[] = {1, 8, 32, 8, 1};
  g_autoptr(MsGraph) graph = ms_graph_new(G_N_ELEMENTS(expected), edges, G_N_ELEMENTS(edges));
  g_autoptr(MsLoopForest) loops = ms_loop_forest_new(graph);
  g_autofree double *runs = ms_frequencies_new(graph, loops, chances);
  for (size_t i = 0; i < G_N_ELEMENTS(expected); i++)
    g_assert_cmpfloat_with_epsilon(runs[i], expected[i], 1e-9);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_data_func("/outline/fits/quiet", NULL, test_fits);
  g_test_add_data_func("/outline/fits/all-changed", "  S_NOP 0\n", test_fits);
  g_test_add_func("/outline/room", test_room);
  g_test_add_func("/outline/folds", test_folds);
  g_test_add_func("/outline/opens", test_opens);
  g_test_add_func("/outline/counts", test_counts);
  g_test_add_func("/outline/lights", test_lights);
  g_test_add_func("/outline/divergence", test_divergence);
  g_test_add_func("/outline/irreducible", test_irreducible);
  g_test_add_func("/outline/frequencies", test_frequencies);
  return g_test_run();
}
