#include "export/ms-clip.h"

#include "scene/query/ms-locate.h"

#include <glib/gi18n-lib.h>

static const char *const view_names[] = {
    [MS_CLIP_DIFF] = "diff",
    [MS_CLIP_BEFORE] = "before",
    [MS_CLIP_AFTER] = "after",
    [MS_CLIP_SIDE_BY_SIDE] = "side-by-side",
};

MsClip ms_clip_of_stage(MsStage *stage) {
  return (MsClip){.graph = {stage}, .first_step = 0, .last_step = MS_NO_STEP};
}

static MsClipGraph copy_graph(MsArena *arena, const MsClipGraph *graph) {
  if (!graph->stage)
    return (MsClipGraph){.heading = ms_arena_strdup(arena, graph->heading)};
  ms_arena_borrow(arena, graph->stage->arena);
  if (graph->near)
    ms_arena_own(arena, ms_placement_ref(graph->near), (GDestroyNotify)ms_placement_unref);
  return (MsClipGraph){graph->stage, ms_arena_strdup(arena, graph->heading),
                       ms_view_options_copy(arena, &graph->options), graph->near};
}

MsClip ms_clip_copy(MsArena *arena, const MsClip *clip) {
  MsClip copy = *clip;
  copy.graph = copy_graph(arena, &clip->graph);
  copy.compared = copy_graph(arena, &clip->compared);
  if (clip->difference)
    copy.difference = ms_arena_memdup(arena, clip->difference, sizeof *clip->difference);
  copy.title = ms_arena_strdup(arena, clip->title);
  copy.speaker_notes = ms_arena_strdup(arena, clip->speaker_notes);
  return copy;
}

uint32_t ms_clip_n_stops(const MsClip *clip) {
  uint32_t first = MIN(clip->first_step, clip->graph.stage->n_steps);
  uint32_t last = MIN(clip->last_step, clip->graph.stage->n_steps);
  return MAX(first, last) - first + 1;
}

uint32_t ms_clip_step_at(const MsClip *clip, uint32_t stop) {
  uint64_t step = (uint64_t)clip->first_step + stop;
  return step < clip->graph.stage->n_steps ? (uint32_t)step : MS_NO_STEP;
}

const char *ms_clip_heading(const MsClip *clip, MsView view) {
  if (view == MS_VIEW_BEFORE)
    return clip->graph.heading ? clip->graph.heading : _("Before");
  return clip->compared.heading ? clip->compared.heading : _("After");
}

const char *ms_clip_view_name(MsClipView view) {
  return view_names[view];
}

bool ms_clip_view_from_name(const char *name, MsClipView *view) {
  for (size_t i = 0; i < G_N_ELEMENTS(view_names); i++) {
    if (g_str_equal(name, view_names[i])) {
      *view = (MsClipView)i;
      return true;
    }
  }
  return false;
}

static bool find_corner(const MsPlacement *placement, MsBlockId block, MsPoint *corner) {
  MsRect rect;
  MsMoment start = {MS_VIEW_BEFORE, MS_NO_STEP, 1};
  if (!ms_locate_element(placement, MS_MOMENT_FINISHED, ms_element_block(block), &rect) &&
      !ms_locate_element(placement, start, ms_element_block(block), &rect))
    return false;
  *corner = (MsPoint){rect.x, rect.y};
  return true;
}

MsFraming ms_framing_of_viewport(const MsPlacement *placement, MsRect viewport) {
  MsElement nearest = ms_locate_nearest(placement, MS_MOMENT_FINISHED, ms_rect_center(viewport));
  MsPoint corner;
  if (nearest.kind == MS_ELEMENT_NONE || !find_corner(placement, nearest.block, &corner))
    return (MsFraming){0};
  return (MsFraming){nearest.block, ms_rect_move(viewport, (MsPoint){-corner.x, -corner.y})};
}

MsRect ms_framing_viewport(const MsPlacement *placement, MsFraming framing) {
  MsPoint corner;
  if (ms_rect_is_empty(framing.rect) || !find_corner(placement, framing.block, &corner))
    return (MsRect){0};
  return ms_rect_move(framing.rect, corner);
}
