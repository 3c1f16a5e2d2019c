#include "view/slide/ms-slide-camera.h"

#include "scene/plan/ms-scene-plan-private.h"
#include "scene/query/ms-locate.h"
#include "view/slide/ms-clean-cut.h"

#include <math.h>

#define HAIR 0.5
#define HEART_SHARE 0.5 /* Of the coverage, for the first place. */
#define ROOM_ABOVE 0.4  /* The share of the spare height that goes above the subject. */

enum {
  SPARE_MARGIN = 14, /* Of the margin around a layout. */
  MOST_ANNOTATIONS = 12,
};

static bool is_listing(const MsCutSubject *subject) {
  return ms_placement_form(subject->placement) == MS_FORM_LISTING;
}

/* Labels and pills may reach into the margin of a graph, but not far. */
MsRect ms_slide_camera_bounds(const MsCutSubject *subject) {
  MsRect bounds = {0};
  for (uint32_t i = 0; i < subject->n_moments; i++)
    bounds = ms_rect_union(bounds, ms_placement_extent(subject->placement, subject->moments[i]));
  if (ms_placement_form(subject->placement) == MS_FORM_GRAPH && bounds.height > 2 * SPARE_MARGIN)
    return ms_rect_grow(bounds, 0, -SPARE_MARGIN);
  return bounds;
}

static void add_place(GArray *places, const MsCutSubject *subject, MsElement element) {
  MsRect rect;
  if (!ms_locate_element(subject->placement, subject->moments[subject->n_moments - 1], element,
                         &rect))
    return;
  /* A block's notes are under its head, and an instruction's under its row. */
  if (!ms_element_has_instr(element))
    rect.height = MIN(rect.height, MS_HEAD_HEIGHT + MS_BOX_PADDING + 2 * MS_ROW_HEIGHT);
  g_array_append_val(places, rect);
}

static void add_annotations(GArray *places, const MsCutSubject *subject) {
  const MsViewOptions *options = &ms_placement_plan(subject->placement)->options;
  for (uint32_t i = 0; i < MIN(options->n_notes, MOST_ANNOTATIONS); i++) {
    uint32_t count = places->len;
    add_place(places, subject, options->notes[i].element);
    if (places->len > count && ms_element_has_instr(options->notes[i].element) &&
        ms_placement_form(subject->placement) != MS_FORM_OUTLINE)
      g_array_index(places, MsRect, count).height += MS_ROW_HEIGHT;
  }
  for (uint32_t i = 0, count = 0; i < options->n_marks && count < MOST_ANNOTATIONS; i++) {
    const MsMark *mark = &options->marks[i];
    if (mark->slot != MS_HIGHLIGHT_SLOT)
      continue;
    bool of_row = mark->kind == MS_MARK_ROW || mark->kind == MS_MARK_OPERAND;
    add_place(places, subject,
              of_row ? ms_element_instr(MS_NO_ID, mark->instr) : ms_element_block(mark->block));
    count++;
  }
}

/* A step is not about the notes, except those on or next to its own places. */
static void add_near_annotations(GArray *places, const MsCutSubject *subject) {
  g_autoptr(GArray) all = g_array_new(FALSE, FALSE, sizeof(MsRect));
  add_annotations(all, subject);
  for (uint32_t i = 0, n_own = places->len; i < all->len; i++) {
    MsRect annotation = g_array_index(all, MsRect, i);
    bool is_near = false;
    for (uint32_t own = 0; own < n_own; own++)
      is_near |= ms_rect_meets(annotation, g_array_index(places, MsRect, own));
    if (is_near)
      g_array_append_val(places, annotation);
  }
}

static void add_finding(GArray *places, const MsCutSubject *subject, const MsStage *stage) {
  const MsStage *own = ms_scene_plan_stage(ms_placement_plan(subject->placement));
  if (stage && stage->n_findings > 0 &&
      (stage == own ||
       (stage->before == own->before && stage->findings->instr < own->before->n_instr_ids)))
    add_place(places, subject, ms_element_instr(MS_NO_ID, stage->findings->instr));
}

/* So that both halves look at a place where either has done something. */
static void add_other_change(GArray *places, const MsCutSubject *subject, const MsStage *other) {
  const MsStage *own = ms_scene_plan_stage(ms_placement_plan(subject->placement));
  for (uint32_t i = 0; other && other->before == own->before && i < other->n_steps; i++) {
    if (other->steps[i].n_edits > 0 && other->steps[i].block < own->before->n_block_ids) {
      add_place(places, subject, ms_element_block(other->steps[i].block));
      return;
    }
  }
}

/* An array of MsRect, with what matters most first. A finished stage is about its findings and the
 * speaker's annotations before its changes. */
static GArray *find_places(const MsShotRequest *request) {
  const MsCutSubject *subject = &request->subject;
  const MsScenePlan *plan = ms_placement_plan(subject->placement);
  MsMoment moment = subject->moments[subject->n_moments - 1];
  GArray *places = g_array_new(FALSE, FALSE, sizeof(MsRect));
  if (!ms_scene_plan_step(plan, moment)) {
    add_finding(places, subject, plan->stage);
    add_finding(places, subject, request->other);
    add_annotations(places, subject);
    if (!ms_stage_changes(plan->stage))
      add_other_change(places, subject, request->other);
  }
  if (moment.mode != MS_VIEW_BEFORE || ms_scene_plan_step(plan, moment))
    ms_locate_subjects(subject->placement, moment, places);
  if (ms_scene_plan_step(plan, moment))
    add_near_annotations(places, subject);
  for (uint32_t i = places->len; i-- > 0;) {
    MsRect *place = &g_array_index(places, MsRect, i);
    place->height = MIN(place->height, request->size.height / 2);
    if (!ms_rect_is_empty(request->framed) &&
        !ms_rect_holds(request->framed, ms_rect_center(*place)))
      g_array_remove_index(places, i);
  }
  return places;
}

static bool is_in(MsRect viewport, MsRect place) {
  return ms_rect_contains(ms_rect_grow(viewport, HAIR, HAIR), place);
}

static double coverage_of(const GArray *places, MsRect viewport) {
  if (places->len == 0)
    return !ms_rect_is_empty(viewport);
  double coverage = HEART_SHARE * is_in(viewport, g_array_index(places, MsRect, 0));
  for (uint32_t i = 0; i < places->len; i++)
    coverage += (1 - HEART_SHARE) * is_in(viewport, g_array_index(places, MsRect, i)) / places->len;
  return coverage;
}

static MsRect add_if_fits(const MsShotRequest *request, MsRect kept, MsRect place) {
  MsRect more = ms_rect_union(kept, place);
  return more.width <= request->size.width + HAIR && more.height <= request->size.height ? more
                                                                                         : kept;
}

/* Rows mean more under the name of their block. */
static MsRect add_head(const MsShotRequest *request, MsRect kept) {
  const MsCutSubject *subject = &request->subject;
  MsMoment moment = subject->moments[subject->n_moments - 1];
  MsPoint top = {kept.x + kept.width / 2, kept.y + 1};
  MsRect block;
  if (!ms_rect_is_empty(request->framed) ||
      !ms_locate_element(subject->placement, moment,
                         ms_locate_nearest(subject->placement, moment, top), &block))
    return kept;
  block.height = MIN(block.height, MS_HEAD_HEIGHT);
  return add_if_fits(request, kept,
                     ms_rect_grow(block, 0, is_listing(subject) ? 0 : MS_BOX_PADDING));
}

/* The first place, with each further one that still fits. With none, a point of the graph. */
static MsRect gather(const MsShotRequest *request, const GArray *places) {
  if (places->len == 0) {
    bool is_framed = !ms_rect_is_empty(request->framed);
    MsRect start = is_framed ? request->framed : ms_locate_entry(request->subject.placement);
    MsPoint middle = ms_rect_center(start);
    return (MsRect){middle.x, is_framed ? middle.y : start.y, 0, 0};
  }
  MsRect kept = g_array_index(places, MsRect, 0);
  for (uint32_t i = 1; i < places->len; i++)
    kept = add_if_fits(request, kept, g_array_index(places, MsRect, i));
  return add_head(request, kept);
}

typedef struct {
  double start;
  double length;
} Stretch;

/* Along one axis: as near to `wanted` as holds what is kept, and wastes no room beyond the graph.
 */
static double place_on_axis(Stretch wanted, Stretch kept, Stretch graph) {
  double start = MIN(MAX(wanted.start, kept.start + kept.length - wanted.length), kept.start);
  return MAX(MIN(start, graph.start + graph.length - wanted.length), graph.start);
}

static MsShot shoot(const MsShotRequest *request, const GArray *places, MsRect window,
                    MsRect kept) {
  const MsCutSubject *subject = &request->subject;
  MsShot shot = {.window = window};
  for (uint32_t i = 0; i < subject->n_moments; i++) {
    shot.cuts[i] =
        ms_clean_cut(subject->placement, subject->moments[i], subject->compared, window, kept);
    shot.viewport = ms_rect_union(shot.viewport, shot.cuts[i]);
  }
  shot.coverage = coverage_of(places, shot.cuts[subject->n_moments - 1]);
  return shot;
}

static double area_of(MsRect rect) {
  return rect.width * rect.height;
}

static bool is_better(MsShot shot, MsShot than) {
  return shot.coverage > than.coverage ||
         (shot.coverage == than.coverage && area_of(shot.viewport) > area_of(than.viewport) + 1);
}

/* A neighbour that is half in sight must go, so a window to one side may show more. */
static MsShot aim_afresh(const MsShotRequest *request, const GArray *places, MsRect kept,
                         MsRect window) {
  static const double room_at_left[] = {0.5, 0, 1};
  MsRect graph = ms_slide_camera_bounds(&request->subject);
  MsRect around = ms_rect_is_empty(request->framed) ? kept : request->framed;
  double above = ms_rect_is_empty(request->framed) ? ROOM_ABOVE : 0.5;
  window.y = place_on_axis(
      (Stretch){round(around.y - (window.height - around.height) * above), window.height},
      (Stretch){kept.y, kept.height}, (Stretch){graph.y, graph.height});
  bool slides_sideways = window.width < graph.width && !is_listing(&request->subject);
  MsShot best = {.coverage = -1};
  for (size_t i = 0; i < (slides_sideways ? G_N_ELEMENTS(room_at_left) : 1); i++) {
    double spare = window.width - around.width - 2 * SPARE_MARGIN;
    if (slides_sideways)
      window.x = place_on_axis(
          (Stretch){round(around.x - SPARE_MARGIN - spare * room_at_left[i]), window.width},
          (Stretch){kept.x, kept.width}, (Stretch){graph.x, graph.width});
    MsShot shot = shoot(request, places, window, kept);
    best = is_better(shot, best) ? shot : best;
  }
  return best;
}

MsShot ms_slide_camera_aim(const MsShotRequest *request) {
  MsRect graph = ms_slide_camera_bounds(&request->subject);
  g_autoptr(GArray) places = find_places(request);
  MsRect window = {graph.x, graph.y,
                   is_listing(&request->subject) ? request->size.width
                                                 : MIN(request->size.width, graph.width),
                   MIN(request->size.height, graph.height)};
  if (is_in(window, graph))
    return (MsShot){.window = window, .cuts = {window, window}, .viewport = window, .coverage = 1};
  MsRect kept = gather(request, places);
  MsRect previous = request->previous;
  if (previous.width == window.width && previous.height == window.height &&
      is_in(graph, previous) && (places->len == 0 || is_in(previous, kept))) {
    MsShot still = shoot(request, places, previous, kept);
    if (!ms_rect_is_empty(still.viewport) &&
        (places->len == 0 || is_in(still.cuts[request->subject.n_moments - 1], kept)))
      return still;
  }
  return aim_afresh(request, places, kept, window);
}
