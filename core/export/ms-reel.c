#include "export/ms-reel.h"

#include "scene/query/ms-locate.h"

#include <math.h>

/* A graph up to the first size is shown whole; a larger one through a window of the second. */
static const MsSize LARGEST_WHOLE = {1600, 1300};
static const MsSize WINDOW = {1180, 760};

typedef struct {
  MsShot shot;
  uint32_t n_panels;
  MsPanel panels[2];
  const char *page_title;
} Take;

struct MsReel {
  MsArena *arena;
  MsPageOptions page;
  GArray *takes;
  const char *notice;
};

static const MsPlacement *place(MsReel *reel, const MsClipGraph *graph, const MsPlacement *fallback,
                                GCancellable *cancellable, GError **error) {
  g_autoptr(MsScenePlan) plan = ms_scene_plan_new(graph->stage, &graph->options);
  MsPlacement *placement =
      ms_placement_new(plan, graph->near ? graph->near : fallback, cancellable, error);
  if (!placement)
    return NULL;
  ms_arena_own(reel->arena, placement, (GDestroyNotify)ms_placement_unref);
  reel->notice = reel->notice ? reel->notice : ms_placement_notice(placement);
  return placement;
}

/* The window moves only when it must: a still picture is easier to follow, and smaller to store. */
static MsRect follow(const MsPanel *panel, MsRect current) {
  MsRect bounds = ms_placement_bounds(panel->placement);
  if (bounds.width <= LARGEST_WHOLE.width && bounds.height <= LARGEST_WHOLE.height)
    return (MsRect){0};
  MsRect window = {0, 0, MIN(bounds.width, WINDOW.width), MIN(bounds.height, WINDOW.height)};
  MsRect all = {bounds.x + bounds.width / 2, bounds.y, 1, 1};
  MsRect heart = all;
  if (!ms_locate_focus(panel->placement, panel->moment, &all, &heart) && !ms_rect_is_empty(current))
    return current;
  MsRect wanted = all.width <= window.width && all.height <= window.height ? all : heart;
  wanted.width = MIN(wanted.width, window.width);
  wanted.height = MIN(wanted.height, window.height);
  if (!ms_rect_is_empty(current) && ms_rect_contains(current, wanted))
    return current;
  MsPoint center = ms_rect_center(wanted);
  window.x =
      round(CLAMP(center.x - window.width / 2, bounds.x, bounds.x + bounds.width - window.width));
  window.y = round(
      CLAMP(center.y - window.height / 2, bounds.y, bounds.y + bounds.height - window.height));
  return window;
}

static void aim(Take *take, const MsClip *clip, MsReelCamera camera) {
  bool follows =
      camera == MS_REEL_FOLLOW_ALWAYS || (camera == MS_REEL_FOLLOW_STEPS && take->shot.step);
  for (MsPanel *panel = take->panels; panel < take->panels + take->n_panels; panel++) {
    MsRect framed = ms_framing_viewport(panel->placement, clip->framing);
    panel->look.viewport =
        follows && ms_rect_is_empty(framed) ? follow(panel, panel->look.viewport) : framed;
  }
}

/* Sets all that the shots of a clip have in common. */
static bool set_up(MsReel *reel, const MsClip *clip, Take *take, GCancellable *cancellable,
                   GError **error) {
  const MsPlacement *first = place(reel, &clip->graph, NULL, cancellable, error);
  if (!first)
    return false;
  take->page_title = clip->title ? ms_arena_strdup(reel->arena, clip->title) : reel->page.title;
  take->shot.title = take->page_title ? take->page_title : clip->graph.stage->after->name;
  take->shot.speaker_notes = ms_arena_strdup(reel->arena, clip->speaker_notes);
  take->n_panels = clip->view == MS_CLIP_SIDE_BY_SIDE ? 2 : 1;
  if (take->n_panels == 1) {
    take->panels[0] = (MsPanel){first, {(MsView)clip->view}};
  } else if (!clip->compared.stage) {
    take->panels[0] =
        (MsPanel){first,
                  {MS_VIEW_BEFORE},
                  .heading = ms_arena_strdup(reel->arena, ms_clip_heading(clip, MS_VIEW_BEFORE))};
    take->panels[1] =
        (MsPanel){first,
                  {MS_VIEW_AFTER},
                  .heading = ms_arena_strdup(reel->arena, ms_clip_heading(clip, MS_VIEW_AFTER))};
  } else {
    const MsPlacement *second = place(reel, &clip->compared, first, cancellable, error);
    take->panels[0] =
        (MsPanel){first, .heading = ms_arena_strdup(reel->arena, clip->graph.heading)};
    take->panels[1] =
        (MsPanel){second, .heading = ms_arena_strdup(reel->arena, clip->compared.heading)};
    return second != NULL;
  }
  return true;
}

static void add_shots(MsReel *reel, const MsClip *clip, Take take, MsReelCamera camera) {
  const MsStage *stage = clip->graph.stage;
  g_autoptr(MsStepPairs) pairs =
      take.n_panels == 2 && clip->compared.stage
          ? ms_step_pairs_new(stage, clip->compared.stage, clip->difference)
          : NULL;
  for (uint32_t stop = 0; stop < ms_clip_n_stops(clip); stop++) {
    uint32_t step = ms_clip_step_at(clip, stop);
    take.shot.step = step == MS_NO_STEP ? NULL : &stage->steps[step];
    /* With t at one half, a panel that takes part in the step can be told from one that waits. */
    for (uint32_t i = 0; i < take.n_panels; i++)
      take.panels[i].moment = (MsMoment){take.panels[i].moment.view, step, 0.5};
    if (pairs)
      take.panels[1].moment = ms_step_pairs_follow(pairs, take.panels[0].moment);
    aim(&take, clip, camera);
    g_array_append_val(reel->takes, take);
  }
}

MsReel *ms_reel_new(const MsClip *clips, uint32_t n_clips, MsReelCamera camera,
                    const MsPageOptions *page, GCancellable *cancellable, GError **error) {
  g_autoptr(MsReel) reel = g_new0(MsReel, 1);
  reel->arena = ms_arena_new();
  reel->page = *page;
  reel->page.title = ms_arena_strdup(reel->arena, page->title);
  reel->takes = g_array_new(FALSE, FALSE, sizeof(Take));
  for (uint32_t i = 0; i < n_clips; i++) {
    Take take = {.shot.clip = i};
    if (!set_up(reel, &clips[i], &take, cancellable, error))
      return NULL;
    add_shots(reel, &clips[i], take, camera);
  }
  return g_steal_pointer(&reel);
}

void ms_reel_free(MsReel *reel) {
  g_array_unref(reel->takes);
  ms_arena_unref(reel->arena);
  g_free(reel);
}

uint32_t ms_reel_n_shots(const MsReel *reel) {
  return reel->takes->len;
}

const MsShot *ms_reel_shot(const MsReel *reel, uint32_t shot) {
  return &g_array_index(reel->takes, Take, shot).shot;
}

MsScene *ms_reel_draw(const MsReel *reel, uint32_t shot, double t) {
  Take take = g_array_index(reel->takes, Take, shot);
  for (MsPanel *panel = take.panels; panel < take.panels + take.n_panels; panel++)
    if (panel->moment.t > 0 && panel->moment.t < 1)
      panel->moment.t = panel->moment.step == MS_NO_STEP ? 1 : t;
  MsPageOptions page = reel->page;
  page.title = take.page_title;
  return ms_page_new(take.panels, take.n_panels, &page);
}

const char *ms_reel_notice(const MsReel *reel) {
  return reel->notice;
}
