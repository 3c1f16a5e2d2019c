/* The reader of talks. What it accepts must save, open again, and draw. */

#include "ms-fuzz.h"

#include "export/ms-writers.h"
#include "scene/output/ms-svg.h"
#include "talk/ms-annotations.h"
#include "talk/ms-talk-file.h"
#include "view/slide/ms-slide.h"

enum {
  MOST_STOPS_DRAWN = 3
};

static void print_and_read_back(const MsTalk *talk) {
  g_autoptr(GBytes) text = g_string_free_to_bytes(ms_talk_print(talk));
  g_autoptr(GError) error = NULL;
  g_autoptr(MsTalk) again = ms_talk_parse("printed.mirscope", text, &error);
  g_assert_no_error(error);
  g_assert_cmpuint(again->n_slides, ==, talk->n_slides);
  g_assert_cmpuint(again->n_annotations, ==, talk->n_annotations);
}

static MsPlacement *place(const MsViewSide *graph, const MsPlacement *near) {
  g_autoptr(MsScenePlan) plan = ms_scene_plan_new(graph->stage, &graph->options);
  return ms_placement_new_draft(plan, near);
}

static void draw_view(const MsView *view) {
  g_autoptr(MsPlacement) placement = place(&view->primary, NULL);
  g_autoptr(MsPlacement) compared = NULL;
  g_autoptr(MsStepPairs) pairs = NULL;
  if (view->compared.stage) {
    compared = place(&view->compared, placement);
    pairs = ms_step_pairs_new(view->primary.stage, view->compared.stage, view->difference);
  }
  MsViewMode mode = view->mode == MS_VIEW_SIDE_BY_SIDE ? MS_VIEW_DIFF : (MsViewMode)view->mode;
  for (uint32_t stop = 0; stop < MIN(ms_view_n_stops(view), MOST_STOPS_DRAWN); stop++) {
    MsMoment moment = {mode, ms_view_step_at(view, stop), stop % 2 ? 1 : 0.6};
    ms_fuzz_draw(placement, moment, ms_framing_viewport(placement, view->framing));
    if (pairs)
      ms_fuzz_draw(compared, ms_step_pairs_follow(pairs, moment), (MsRect){0});
  }
  g_autoptr(GString) text = g_string_new(NULL);
  ms_write_dot(text, view, &(MsPageOptions){0});
  ms_write_markdown(text, view);
}

static void draw_slide(MsView view) {
  view.primary.options.engine = view.compared.options.engine = MS_ENGINE_STEADY;
  view.last_step = MIN(view.last_step, (uint64_t)view.first_step + MOST_STOPS_DRAWN);
  g_autoptr(MsComposedSlide) slide = ms_slide_compose(&view, NULL, NULL);
  for (uint32_t stop = 0; stop < MIN(ms_composed_slide_n_stops(slide), MOST_STOPS_DRAWN); stop++) {
    g_autoptr(MsScene) scene =
        ms_slide_draw(slide, (MsSlideMoment){.stop = stop, .t = stop % 2 ? 0.2 : 1});
    g_autoptr(GString) svg = g_string_new(NULL);
    ms_svg_write(svg, scene, NULL);
    g_assert_true(g_utf8_validate(svg->str, (gssize)svg->len, NULL));
  }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  g_autoptr(GBytes) bytes = ms_fuzz_bytes(data, size);
  g_autoptr(GError) error = NULL;
  g_autoptr(MsTalk) talk = ms_talk_parse("fuzz.mirscope", bytes, &error);
  g_assert_true(!talk == !!error);
  if (!talk)
    return 0;
  print_and_read_back(talk);
  g_autoptr(MsArena) arena = ms_arena_new();
  for (uint32_t i = 0; i < talk->n_slides; i++) {
    MsView view = ms_talk_view(talk, &talk->slides[i], arena);
    draw_slide(view);
    if (view.primary.stage)
      draw_view(&view);
  }
  return 0;
}
