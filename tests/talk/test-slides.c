/* What holds of every slide of a graph, on real functions. Further files may be named after the
 * options. */
#include "ms-talk-test.h"
#include "ms-test.h"

#include "scene/ms-draw.h"
#include "scene/outline/ms-outline.h"
#include "scene/query/ms-locate.h"
#include "talk/ms-talk-file.h"
#include "view/ms-views.h"

#define HAIR 0.6
#define LEAST_CODE_PIXELS 14

enum {
  STEPS_PER_SLIDE = 3
};

static struct {
  uint32_t graphs;
  uint32_t listings;
  uint32_t lanes;
} seen;

static bool overlaps(MsRect a, MsRect b) {
  return ms_rect_meets(ms_rect_grow(a, -HAIR, -HAIR), b);
}

static bool holds(MsRect outer, MsRect inner) {
  return ms_rect_contains(ms_rect_grow(outer, HAIR, HAIR), inner);
}

/* Judged on the whole graph, drawn with no viewport. */
static void assert_cuts_nothing(const MsPageGraph *graph) {
  MsLook look = {.compared = graph->look.compared, .interactive = true};
  g_autoptr(MsScene) all = ms_frame_new(graph->placement, graph->moment, &look);
  bool is_listing = ms_placement_form(graph->placement) == MS_FORM_LISTING;
  for (uint32_t i = 0; i < all->hits->len; i++) {
    MsHit hit = g_array_index(all->hits, MsHit, i);
    hit.rect.width = is_listing ? 2 : hit.rect.width;
    if (hit.element.kind == MS_ELEMENT_INSTR && hit.rect.height > 2 * HAIR &&
        overlaps(hit.rect, graph->viewport))
      g_assert_true(holds(graph->viewport, hit.rect));
  }
  look = graph->look;
  look.stubs = false;
  look.viewport = ms_rect_grow(graph->viewport, 0, MS_SLIDE_HEIGHT);
  g_autoptr(MsScene) near = ms_frame_new(graph->placement, graph->moment, &look);
  for (uint32_t i = 0; i < near->items->len; i++) {
    const MsItem *item = ms_scene_item(near, i);
    if (item->kind == MS_ITEM_TEXT && overlaps(item->bounds, graph->viewport) &&
        !holds(graph->viewport, item->bounds))
      g_error("“%s” at %g, %g is cut by a viewport of %g × %g at %g, %g", item->text.string,
              item->bounds.x, item->bounds.y, graph->viewport.width, graph->viewport.height,
              graph->viewport.x, graph->viewport.y);
  }
}

static void assert_reads(const MsPageGraph *graph) {
  MsForm form = ms_placement_form(graph->placement);
  MsFont code = form == MS_FORM_OUTLINE ? MS_FONT_NODE_NAME : MS_FONT_CODE;
  g_assert_cmpfloat(code.size * ms_page_graph_scale(graph), >=, LEAST_CODE_PIXELS);
  g_assert_true(holds(graph->room, graph->place));
  /* All of the graph's width shows, or else most of the slide's is used. */
  if (form == MS_FORM_LISTING)
    g_assert_cmpfloat(graph->place.width, >=, graph->room.width - 1);
  else if (graph->viewport.width < ms_placement_bounds(graph->placement).width - 1)
    g_assert_cmpfloat(graph->place.width, >=, graph->room.width / 2);
  seen.graphs += form == MS_FORM_GRAPH;
  seen.listings += form == MS_FORM_LISTING;
}

static void assert_shows_step(const MsPageGraph *graph) {
  const MsStep *step = ms_scene_plan_step(ms_placement_plan(graph->placement), graph->moment);
  MsRect row;
  if (step && step->instr != MS_NO_ID &&
      ms_locate_element(graph->placement, graph->moment, ms_element_instr(MS_NO_ID, step->instr),
                        &row))
    g_assert_true(ms_rect_holds(graph->viewport, ms_rect_center(row)));
}

/* Nothing leaves the slide or lies under a graph, and each lane diagram is there. */
static void assert_page(const MsPageParts *parts, const MsPanelStop *panel) {
  MsRect whole = {0, 0, 1280, 720};
  uint32_t n_cards = 0;
  g_assert_cmpmem(&parts->page->bounds, sizeof whole, &whole, sizeof whole);
  for (uint32_t i = 0; i < parts->page->items->len; i++) {
    const MsItem *item = ms_scene_item(parts->page, i);
    n_cards += item->kind == MS_ITEM_BEGIN && g_str_equal(item->group.role, "lanes");
    if (item->kind == MS_ITEM_BEGIN || item->kind == MS_ITEM_END)
      continue;
    g_assert_true(holds(whole, item->bounds));
    for (uint32_t g = 0; g < parts->n_graphs; g++)
      g_assert_false(overlaps(parts->graphs[g].place, item->bounds));
  }
  for (uint32_t i = 0; panel && i <= ms_panel_stop_compares(panel); i++) {
    const MsStep *step = ms_pane_step(&panel->panes[i]);
    n_cards -= step && step->diagram;
    seen.lanes += step && step->diagram;
  }
  g_assert_cmpuint(n_cards, ==, 0);
}

static void assert_slide(const MsComposedSlide *slide) {
  for (uint32_t stop = 0; stop < ms_composed_slide_n_stops(slide); stop++) {
    MsSlideMoment moment = {.stop = stop, .t = 1, .number = 2, .count = 3};
    const MsPanelStop *panel = ms_composed_slide_panel(slide, stop);
    g_auto(MsPageParts) parts = {.page = ms_slide_draw_page(slide, moment)};
    ms_slide_find_graphs(slide, moment, &parts);
    g_assert_cmpuint(parts.n_graphs, ==, panel ? panel->n_panes : 0);
    assert_page(&parts, panel);
    for (const MsPageGraph *graph = parts.graphs; graph < parts.graphs + parts.n_graphs; graph++) {
      assert_cuts_nothing(graph);
      assert_reads(graph);
      if (graph->moment.mode != MS_VIEW_BEFORE)
        assert_shows_step(graph);
    }
  }
}

static void assert_view(const MsView *view) {
  g_test_message("%s, mode %d, form %d, from step %u%s", view->primary.stage->pass, view->mode,
                 view->primary.options.form, view->first_step, view->content.text ? ", text" : "");
  g_autoptr(MsComposedSlide) slide = ms_slide_compose(view, NULL, NULL);
  assert_slide(slide);
}

/* A few steps from anywhere in the pass or else its end, alone, side by side and beside text. */
static void assert_stage(MsStage *stage, GRand *random) {
  for (int variant = 0; variant < 4; variant++) {
    MsView view = ms_view_of_stage(stage);
    view.first_step = (uint32_t)g_rand_int_range(random, 0, (int)stage->n_steps + 1);
    view.last_step = view.first_step + STEPS_PER_SLIDE - 1;
    view.primary.options.engine = MS_ENGINE_STEADY;
    view.primary.options.form = variant == 3 ? MS_FORM_OUTLINE : g_rand_int_range(random, 0, 4) / 3;
    view.primary.options.show_routine = g_rand_int_range(random, 0, 4) == 0;
    view.mode = variant == 1 ? MS_VIEW_SIDE_BY_SIDE : MS_VIEW_DIFF;
    view.content.text = variant == 2 ? "Some **words**" : NULL;
    assert_view(&view);
  }
}

static void test_file(const void *path) {
  if (g_str_has_suffix(path, ".ll") && !ms_test_need_program("llc-22"))
    return;
  g_autoptr(GPtrArray) stages = ms_test_real_stages(path, 4);
  g_autoptr(GRand) random = g_rand_new_with_seed(17);
  seen.graphs = seen.listings = 0;
  for (uint32_t i = 0; i < stages->len; i++)
    assert_stage(stages->pdata[i], random);
  g_test_message("%u panes as graphs, %u as listings", seen.graphs, seen.listings);
  g_assert_cmpuint(seen.graphs + seen.listings, >, stages->len);
}

static void test_built_in_passes(void) {
  for (size_t i = 0; i < MS_N_TEST_EXAMPLES; i++) {
    g_autoptr(MsStage) stage =
        ms_test_example_stage(ms_test_examples[i].file, ms_test_examples[i].pass);
    MsView view = ms_view_of_stage(stage);
    assert_view(&view);
    view.mode = MS_VIEW_SIDE_BY_SIDE;
    assert_view(&view);
  }
  g_assert_cmpuint(seen.lanes, >, 0);
}

static void test_witness(void) {
  g_autoptr(MsStage) stage = ms_test_example_stage("i1-phi.mir", "si-i1-copies@before-phi-fix");
  g_autoptr(MsVerdict) verdict = ms_check(stage, NULL);
  g_autoptr(MsWitness) witness = ms_witness_new(verdict, MS_NO_REG);
  g_autoptr(MsArena) arena = ms_arena_new();
  MsView view = ms_view_of_witness(arena, witness);
  seen.lanes = 0;
  assert_view(&view);
  g_assert_cmpuint(seen.lanes, >, 1);
}

/* Wherever the speaker's camera was, and however near. */
static void test_framings(void) {
  g_autoptr(GPtrArray) stages = ms_test_real_stages("../data/examples/evaluate.log", 16);
  g_autoptr(GRand) random = g_rand_new_with_seed(17);
  for (int i = 0; i < 24; i++) {
    MsStage *stage = stages->pdata[i % stages->len];
    MsView view = {
        .primary = {.stage = stage, .options = {.form = i % 2, .engine = MS_ENGINE_STEADY}},
        .first_step = MS_NO_STEP};
    double width = g_rand_double_range(random, 200, 1600);
    view.framing = (MsFraming){
        stage->after->blocks[g_rand_int_range(random, 0, (int)stage->after->n_blocks)]->id,
        {g_rand_double_range(random, -100, 50), g_rand_double_range(random, -100, 50), width,
         width / 1.5}};
    assert_view(&view);
  }
}

/* The window wrapped its rows at one width, and the slide wraps them at another. */
static void test_framed_rows_stay(void) {
  enum {
    N_ROWS = 200
  };
  g_autoptr(GString) body = g_string_new("bb.0:\n");
  for (int i = 0; i < N_ROWS; i++)
    g_string_append_printf(body,
                           " %%%d:vgpr_32 = nofpexcept V_FMA_F32_e64 0, $vgpr100, 0, "
                           "$vgpr101, 0, $vgpr102, 0, 0, implicit $mode, implicit $exec\n",
                           i);
  g_autoptr(MsFunction) function = ms_test_read_body(body->str, "gfx900");
  g_autoptr(MsStage) stage = ms_stage_new_input(function);
  for (int i = 0; i < 24; i++) {
    bool is_halved = i / 2 % 2;
    MsView view = {.primary = {.stage = stage,
                               .options = {.form = i % 2 ? MS_FORM_LISTING : MS_FORM_GRAPH,
                                           .engine = MS_ENGINE_STEADY,
                                           .unfold_all = true,
                                           .aligned = is_halved,
                                           .wrap_width = i / 4 % 2 ? 330 : 0}},
                   .mode = is_halved ? MS_VIEW_SIDE_BY_SIDE : MS_VIEW_DIFF,
                   .first_step = MS_NO_STEP};
    g_autoptr(MsScenePlan) plan = ms_scene_plan_new(stage, &view.primary.options);
    g_autoptr(MsPlacement) on_screen = ms_placement_new_draft(plan, NULL);
    MsElement middle = ms_element_instr(MS_NO_ID, stage->after->blocks[0]->instrs[20 + 7 * i]->id);
    MsRect row;
    g_assert_true(ms_locate_element(on_screen, MS_MOMENT_FINISHED, middle, &row));
    view.framing = ms_framing_of_viewport(on_screen, ms_rect_grow(row, 0, 150));
    g_autoptr(MsComposedSlide) slide = ms_slide_compose(&view, NULL, NULL);
    const MsPane *pane = ms_composed_slide_panel(slide, 0)->panes;
    g_assert_true(ms_locate_element(pane->placement, pane->moment, middle, &row));
    g_assert_true(overlaps(row, pane->viewport));
  }
}

static void test_gallery(void) {
  g_autoptr(MsTalk) talk = ms_talk_open(ms_test_example("five-patches.mirscope"), NULL);
  for (uint32_t i = 0; i < talk->n_slides; i++) {
    g_autoptr(MsComposedSlide) slide = ms_test_compose(talk, i);
    assert_slide(slide);
  }
}

/* The wires fit this slide to their tips, and the blocks that they lead to do not. */
static void test_wires_are_named(void) {
  g_autoptr(MsTalk) talk = ms_talk_open(ms_test_example("five-patches.mirscope"), NULL);
  uint32_t index = 0;
  while (index < talk->n_slides &&
         g_strcmp0(talk->slides[index].view.title, "A refusal has a reason too") != 0)
    index++;
  g_assert_cmpuint(index, <, talk->n_slides);
  g_autoptr(MsComposedSlide) slide = ms_test_compose(talk, index);
  g_autoptr(MsScene) scene = ms_test_draw_stop(slide, 0);
  g_autofree char *words = ms_test_scene_text(scene);
  ms_assert_has(words, "→ bb.2\n");
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/slides/built-in-passes", test_built_in_passes);
  g_test_add_func("/slides/witness", test_witness);
  g_test_add_func("/slides/framings", test_framings);
  g_test_add_func("/slides/framed-rows-stay", test_framed_rows_stay);
  g_test_add_func("/slides/gallery", test_gallery);
  g_test_add_func("/slides/wires-are-named", test_wires_are_named);
  g_test_add_data_func("/slides/gpu", "../data/examples/blur.log", test_file);
  g_test_add_data_func("/slides/cpu", "../data/examples/evaluate.log", test_file);
  g_test_add_data_func("/slides/all-languages", "source/data/program.ll", test_file);
  for (int i = 1; i < argc; i++) {
    g_autofree char *name = g_strdup_printf("/slides/given/%d", i);
    g_test_add_data_func(name, argv[i], test_file);
  }
  return g_test_run();
}
