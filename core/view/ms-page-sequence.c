#include "view/ms-page-sequence.h"

#include "base/ms-symbol.h"
#include "scene/query/ms-locate.h"
#include "view/ms-camera.h"

#include <math.h>

/* A graph that cannot be read whole is shown through a window of this size. */
static const MsSize WINDOW = {.width = 1180, .height = 760};

/* At this time of a step, a pane that takes part in it can be told from one that waits. */
#define MIDWAY 0.5

/* A page is always at actual size. `current` is empty at a view's first stop. */
static MsRect follow(const MsPane *pane, MsRect current) {
  MsRect graph = ms_placement_bounds(pane->placement);
  if (ms_rect_reads_whole(graph))
    return (MsRect){0};
  bool is_text = ms_placement_form(pane->placement) == MS_FORM_LISTING;
  MsSize size = {is_text ? graph.width : MIN(graph.width, WINDOW.width),
                 MIN(graph.height, WINDOW.height)};
  MsViewfinder finder = {.size = size,
                         .clear_height = size.height,
                         .graph = ms_placement_extent(pane->placement, pane->moment),
                         .zoom = 1,
                         .least_zoom = 1,
                         .is_text = is_text};
  MsCamera camera = {.center = ms_rect_center(current), .zoom = 1};
  MsRect all, heart;
  if (ms_rect_is_empty(current))
    camera = ms_camera_best(&finder, pane->placement, pane->moment);
  else if (ms_locate_focus(pane->placement, pane->moment, &all, &heart))
    ms_camera_follow(&finder, &camera, all, heart);
  return (MsRect){round(camera.center.x - size.width / 2), round(camera.center.y - size.height / 2),
                  size.width, size.height};
}

static bool add_stops(MsPageSequence *sequence, const MsView *view, MsPageCamera camera,
                      GCancellable *cancellable, GError **error) {
  const MsStage *stage = view->primary.stage;
  const char *title = view->title ? view->title : sequence->page.title;
  g_autoptr(MsStepPairs) pairs = ms_view_pair_steps(view);
  g_autofree char *name = ms_symbol_shorten(stage->after->name);
  MsStop stop = {.view = view, .title = title ? title : ms_arena_strdup(sequence->arena, name)};
  for (uint32_t i = 0; i < ms_view_n_stops(view); i++) {
    uint32_t step = ms_view_step_at(view, i);
    stop.step = step == MS_NO_STEP ? NULL : &stage->steps[step];
    stop.n_panes = ms_view_panes(view, pairs, step, MIDWAY, stop.panes);
    if (i == 0 && !ms_panes_lay_out(stop.panes, stop.n_panes, sequence->arena, cancellable, error))
      return false;
    bool follows = camera == MS_PAGES_FOLLOW_ALWAYS ||
                   ((camera != MS_PAGES_WHOLE || view->is_close_up) && stop.step);
    for (MsPane *pane = stop.panes; pane < stop.panes + stop.n_panes; pane++) {
      MsRect framed = ms_framing_viewport(pane->placement, view->framing);
      pane->viewport = follows && ms_rect_is_empty(framed) ? follow(pane, pane->viewport) : framed;
      if (!sequence->notice)
        sequence->notice = ms_placement_notice(pane->placement);
    }
    sequence->stops[sequence->n_stops++] = stop;
  }
  return true;
}

static bool is_slide(const MsView *view, const MsPageOptions *page) {
  return page->as_slides || !view->primary.stage;
}

static bool add_slide(MsPageSequence *sequence, const MsView *view, GCancellable *cancellable,
                      GError **error) {
  MsComposedSlide *slide = ms_slide_compose(view, cancellable, error);
  if (!slide)
    return false;
  ms_arena_own(sequence->arena, slide, (GDestroyNotify)ms_composed_slide_unref);
  g_autofree char *name = ms_slide_name(view);
  MsStop stop = {.view = view, .title = ms_arena_strdup(sequence->arena, name), .slide = slide};
  for (; stop.slide_stop < ms_composed_slide_n_stops(slide); stop.slide_stop++) {
    const MsPanelStop *panel = ms_composed_slide_panel(slide, stop.slide_stop);
    stop.step = panel ? ms_pane_step(panel->panes) : NULL;
    for (stop.n_panes = 0; panel && stop.n_panes < panel->n_panes; stop.n_panes++) {
      stop.panes[stop.n_panes] = panel->panes[stop.n_panes];
      if (!sequence->notice)
        sequence->notice = ms_placement_notice(panel->panes[stop.n_panes].placement);
    }
    sequence->stops[sequence->n_stops++] = stop;
  }
  return true;
}

MsPageSequence *ms_page_sequence_new(const MsView *views, uint32_t n_views, MsPageCamera camera,
                                     const MsPageOptions *page, GCancellable *cancellable,
                                     GError **error) {
  MsArena *arena = ms_arena_new();
  MsView *copies = ms_arena_new0(arena, MsView, n_views);
  size_t n_stops = 0;
  for (uint32_t i = 0; i < n_views; i++) {
    copies[i] = ms_view_copy(arena, &views[i]);
    n_stops += (is_slide(&views[i], page) ? ms_slide_count_stops : ms_view_n_stops)(&views[i]);
  }
  g_autoptr(MsPageSequence) sequence = ms_arena_new0(arena, MsPageSequence, 1);
  *sequence = (MsPageSequence){.arena = arena, .page = *page, .views = copies, .n_views = n_views};
  sequence->page.title = ms_arena_strdup(arena, page->title);
  sequence->stops = ms_arena_new0(arena, MsStop, n_stops);
  for (uint32_t i = 0; i < n_views; i++)
    if (!(is_slide(&views[i], page) ? add_slide(sequence, &copies[i], cancellable, error)
                                    : add_stops(sequence, &copies[i], camera, cancellable, error)))
      return NULL;
  return g_steal_pointer(&sequence);
}

void ms_page_sequence_free(MsPageSequence *sequence) {
  ms_arena_unref(sequence->arena);
}

static MsSlideMoment slide_moment(const MsPageSequence *sequence, const MsStop *stop, double t) {
  return (MsSlideMoment){.theme = sequence->page.theme,
                         .stop = stop->slide_stop,
                         .t = t,
                         .number = (uint32_t)(stop->view - sequence->views) + 1,
                         .count = sequence->n_views};
}

MsPane ms_stop_pane(const MsStop *stop, uint32_t index, double t) {
  MsPane pane = stop->panes[index];
  if (pane.moment.t == MIDWAY)
    pane.moment.t = pane.moment.step == MS_NO_STEP ? 1 : t;
  return pane;
}

MsScene *ms_page_sequence_draw(const MsPageSequence *sequence, uint32_t stop, double t) {
  MsStop drawn = sequence->stops[stop];
  if (drawn.slide)
    return ms_slide_draw(drawn.slide, slide_moment(sequence, &drawn, t));
  for (uint32_t i = 0; i < drawn.n_panes; i++)
    drawn.panes[i] = ms_stop_pane(&drawn, i, t);
  MsPageOptions page = sequence->page;
  page.title = drawn.view->title ? drawn.view->title : page.title;
  return ms_page_new(drawn.panes, drawn.n_panes, &page);
}

void ms_page_sequence_draw_parts(const MsPageSequence *sequence, uint32_t stop, double t,
                                 MsPageParts *parts) {
  const MsStop *drawn = &sequence->stops[stop];
  if (!drawn->slide) {
    *parts = (MsPageParts){.page = ms_page_sequence_draw(sequence, stop, t)};
    return;
  }
  parts->page = ms_slide_draw_page(drawn->slide, slide_moment(sequence, drawn, t));
  ms_slide_find_graphs(drawn->slide, slide_moment(sequence, drawn, t), parts);
}
