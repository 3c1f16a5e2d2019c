#include "view/ms-view.h"

#include "view/ms-camera.h"
#include "view/slide/ms-kept-layout.h"

#include <glib/gi18n-lib.h>

/* Beyond these, a graph is too large without being laid out to see. */
enum {
  MOST_WHOLE_BLOCKS = 24,
  MOST_WHOLE_INSTRS = 400,
};

const char *const ms_view_mode_names[] = {"diff", "before", "after", "side-by-side", NULL};

MsView ms_view_of_stage(MsStage *stage) {
  return (MsView){.primary.stage = stage, .first_step = 0, .last_step = MS_NO_STEP};
}

static MsViewSide copy_side(MsArena *arena, const MsViewSide *side) {
  if (side->stage)
    ms_arena_borrow(arena, side->stage->arena);
  if (side->near)
    ms_arena_own(arena, ms_placement_ref(side->near), (GDestroyNotify)ms_placement_unref);
  return (MsViewSide){.stage = side->stage,
                      .heading = ms_arena_strdup(arena, side->heading),
                      .options = ms_view_options_copy(arena, &side->options),
                      .near = side->near,
                      .kept = ms_kept_layout_copy(arena, side->kept)};
}

MsView ms_view_copy(MsArena *arena, const MsView *view) {
  MsView copy = *view;
  copy.primary = copy_side(arena, &view->primary);
  copy.compared = copy_side(arena, &view->compared);
  if (view->difference)
    copy.difference = ms_arena_memdup(arena, view->difference, sizeof *view->difference);
  copy.title = ms_arena_strdup(arena, view->title);
  copy.speaker_notes = ms_arena_strdup(arena, view->speaker_notes);
  copy.banner = ms_arena_strdup(arena, view->banner);
  copy.caption = ms_arena_strdup(arena, view->caption);
  copy.content = ms_slide_content_copy(arena, &view->content);
  return copy;
}

static bool is_whole_as_graph(MsStage *stage) {
  const MsFunction *sides[] = {stage->before, stage->after};
  for (size_t i = 0; i < G_N_ELEMENTS(sides); i++)
    if (sides[i]->n_blocks > MOST_WHOLE_BLOCKS ||
        ms_function_count_instrs(sides[i]) > MOST_WHOLE_INSTRS)
      return false;
  g_autoptr(MsScenePlan) plan = ms_scene_plan_new(stage, NULL);
  g_autoptr(MsPlacement) placement = ms_placement_new_draft(plan, NULL);
  return ms_rect_reads_whole(ms_placement_bounds(placement));
}

MsForm ms_form_that_suits(MsStage *stage) {
  if (is_whole_as_graph(stage))
    return MS_FORM_GRAPH;
  return stage->after->n_blocks > 1 ? MS_FORM_OUTLINE : MS_FORM_LISTING;
}

static uint32_t count_steps(const MsView *view) {
  return view->primary.stage ? view->primary.stage->n_steps : 0;
}

uint32_t ms_view_n_stops(const MsView *view) {
  uint32_t first = MIN(view->first_step, count_steps(view));
  uint32_t last = MIN(view->last_step, count_steps(view));
  return MAX(first, last) - first + 1;
}

uint32_t ms_view_step_at(const MsView *view, uint32_t stop) {
  uint64_t step = (uint64_t)view->first_step + stop;
  return step < count_steps(view) ? (uint32_t)step : MS_NO_STEP;
}

MsStepPairs *ms_view_pair_steps(const MsView *view) {
  MsStage *other = view->compared.stage;
  return other ? ms_step_pairs_new(view->primary.stage, other, view->difference) : NULL;
}

static void fill_pane(MsPane *pane, const MsViewSide *side, MsMoment moment, const char *heading) {
  pane->side = side;
  pane->moment = moment;
  pane->heading = heading;
}

uint32_t ms_view_panes(const MsView *view, const MsStepPairs *pairs, uint32_t step, double t,
                       MsPane panes[MS_MOST_PANES]) {
  MsMoment moment = {.mode = view->mode, .step = step, .t = t};
  const char *left = view->primary.heading;
  const char *right = view->compared.heading;
  if (view->mode != MS_VIEW_SIDE_BY_SIDE) {
    fill_pane(&panes[0], &view->primary, moment, NULL);
    return 1;
  }
  if (view->compared.stage) {
    moment.mode = MS_VIEW_DIFF;
    fill_pane(&panes[0], &view->primary, moment, left);
    fill_pane(&panes[1], &view->compared, ms_step_pairs_follow(pairs, moment), right);
  } else {
    moment.mode = MS_VIEW_BEFORE;
    fill_pane(&panes[0], &view->primary, moment, left ? left : _("Before"));
    moment.mode = MS_VIEW_AFTER;
    fill_pane(&panes[1], &view->primary, moment, right ? right : _("After"));
  }
  return 2;
}

uint32_t ms_view_last_panes(const MsView *view, MsPane panes[MS_MOST_PANES]) {
  g_autoptr(MsStepPairs) pairs = ms_view_pair_steps(view);
  return ms_view_panes(view, pairs, ms_view_step_at(view, ms_view_n_stops(view) - 1), 1, panes);
}

bool ms_panes_lay_out(MsPane *panes, uint32_t n_panes, MsArena *arena, GCancellable *cancellable,
                      GError **error) {
  for (uint32_t i = 0; i < n_panes; i++) {
    const MsViewSide *side = panes[i].side;
    panes[i].placement = i > 0 ? panes[0].placement : NULL;
    if (i > 0 && side == panes[0].side)
      continue;
    MsViewOptions options = side->options;
    options.aligned = n_panes > 1;
    g_autoptr(MsScenePlan) plan = ms_scene_plan_new(side->stage, &options);
    MsPlacement *placement =
        ms_placement_new(plan, side->near ? side->near : panes[i].placement, cancellable, error);
    if (!placement)
      return false;
    ms_arena_own(arena, placement, (GDestroyNotify)ms_placement_unref);
    panes[i].placement = placement;
  }
  return true;
}
