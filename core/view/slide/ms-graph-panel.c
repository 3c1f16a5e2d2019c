#include "view/slide/ms-graph-panel.h"

#include "layout/ms-metrics.h"
#include "scene/ms-draw.h"
#include "scene/outline/ms-outline.h"
#include "view/slide/ms-kept-layout.h"
#include "view/slide/ms-slide-camera.h"
#include "view/slide/ms-slide-lanes.h"
#include "view/slide/ms-slide-measures.h"

#include <math.h>

#define MIDWAY                                                                       \
  0.5 /* At this time of a step, a pane that takes part differs from one that waits. \
       */
#define EASY_ZOOM 1.2
#define FOLLOWING_ZOOM 1.4 /* The most at which a part still has enough around it. */
#define MOST_ZOOM 1.8
#define LANES_SHARE 0.55 /* Of the panel's height, at most. */

/* What a way of showing the graph is worth, beside the coverage of its steps. */
#define WORTH_OF_WHOLE 0.1
#define WORTH_OF_WIDTH 0.3
#define WORTH_OF_OWN_FORM 0.15
#define WORTH_OF_OWN_FOLDS 0.03
#define WORTH_OF_OUTLINE_SIZE                                         \
  0.25 /* For each unit of zoom, at which all blocks are still there. \
        */

enum {
  STOPS_TRIED = 10,
  WIDTH_FOR_EASY_ZOOM = 1000, /* Of a room, below which rows would wrap too often at that zoom. */
  WIDTH_FOR_TWO_BOXES = 900,
};

/* One way to show the view. */
typedef struct {
  MsForm form;
  bool changes_only;
  uint32_t wrap_width;
  MsSize room;
} Way;

/* Owns its placements. */
typedef struct {
  MsPlacement *placements[MS_MOST_PANES];
  MsRect framed[MS_MOST_PANES]; /* What the speaker framed, in each; or empty. */
  double zoom;
  double worth;
} Attempt;

typedef struct {
  const MsView *view;
  MsPanelStop *stops;
  uint32_t n_stops;
  MsSize room;              /* The largest that a pane has. */
  const MsPlacement *first; /* Later attempts stay close to this, and spare Graphviz. */
  GCancellable *cancellable;
  GError **error;
} Composer;

static void attempt_clear(Attempt *attempt) {
  for (uint32_t i = 0; i < MS_MOST_PANES; i++)
    g_clear_pointer(&attempt->placements[i], ms_placement_unref);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Attempt, attempt_clear)

const MsStep *ms_pane_step(const MsPane *pane) {
  const MsStage *stage = pane->side->stage;
  return pane->moment.step < stage->n_steps ? &stage->steps[pane->moment.step] : NULL;
}

bool ms_panel_stop_compares(const MsPanelStop *stop) {
  return stop->panes[0].side != stop->panes[stop->n_panes - 1].side;
}

MsRect ms_slide_column(MsRect room, uint32_t index, uint32_t count) {
  double width = floor((room.width - (count - 1) * MS_SLIDE_GUTTER) / count);
  return (MsRect){room.x + index * (width + MS_SLIDE_GUTTER), room.y, width, room.height};
}

MsPanelStop *ms_panel_stops_new(MsArena *arena, const MsView *view) {
  g_autoptr(MsStepPairs) pairs = ms_view_pair_steps(view);
  MsPanelStop *stops = ms_arena_new0(arena, MsPanelStop, ms_view_n_stops(view));
  for (uint32_t i = 0; i < ms_view_n_stops(view); i++) {
    MsPanelStop *stop = &stops[i];
    stop->n_panes = ms_view_panes(view, pairs, ms_view_step_at(view, i), MIDWAY, stop->panes);
    for (uint32_t p = 0; p < stop->n_panes; p++) {
      MsMoment *moment = &stop->panes[p].moment;
      stop->moves[p] = moment->t == MIDWAY && moment->step != MS_NO_STEP;
      moment->t = moment->t == MIDWAY ? 1 : moment->t;
    }
  }
  return stops;
}

/* Two stages each have their own lanes, and the halves of one share theirs. */
static void share_room(MsPanelStop *stop, MsRect room) {
  uint32_t n_cards = ms_panel_stop_compares(stop) ? stop->n_panes : 1;
  double height = 0;
  for (uint32_t i = 0; i < n_cards; i++) {
    const MsStep *step = ms_pane_step(&stop->panes[i]);
    if (!step || !step->diagram)
      continue;
    MsRect *lanes = &stop->lane_rooms[i];
    *lanes = ms_slide_column(room, i, n_cards);
    lanes->height = floor(room.height * LANES_SHARE);
    lanes->y = room.y + room.height - lanes->height;
    g_autoptr(MsScene) card =
        ms_slide_lanes_new(step->diagram, MS_THEME_LIGHT, (MsSize){lanes->width, lanes->height});
    height = MAX(height, ceil(card->bounds.height) + MS_SLIDE_GAP);
  }
  room.height -= height;
  for (uint32_t i = 0; i < stop->n_panes; i++)
    stop->rooms[i] = ms_slide_column(room, i, stop->n_panes);
}

static double least_zoom(MsForm form) {
  MsFont smallest = form == MS_FORM_OUTLINE ? MS_FONT_NODE_NAME : MS_FONT_CODE;
  return ceil(1000 * MS_SLIDE_LEAST_TYPE / smallest.size + 0.5) / 1000;
}

/* Before and After share a placement, and so a window. */
static MsCutSubject subject_of(const MsPanelStop *stop, const Attempt *attempt, uint32_t pane) {
  MsCutSubject subject = {.placement = attempt->placements[pane],
                          .n_moments = 1,
                          .moments = {stop->panes[pane].moment},
                          .compared = stop->n_panes > 1};
  if (stop->n_panes > 1 && !ms_panel_stop_compares(stop)) {
    subject.n_moments = 2;
    subject.moments[0] = stop->panes[0].moment;
    subject.moments[1] = stop->panes[1].moment;
  }
  return subject;
}

/* A framing is of the rows as they wrapped on the speaker's screen, and says nothing about another
 * form than the one that it was made in. */
static MsRect framed_part(const MsView *view, const MsPlacement *placement) {
  const MsScenePlan *plan = ms_placement_plan(placement);
  MsViewOptions options = plan->options;
  if (options.form != view->primary.options.form || ms_rect_is_empty(view->framing.rect))
    return (MsRect){0};
  options.wrap_width = view->primary.options.wrap_width;
  g_autoptr(MsScenePlan) as_seen = ms_scene_plan_new(plan->stage, &options);
  g_autoptr(MsPlacement) framed = ms_placement_new_draft(as_seen, placement);
  return ms_framing_rewrap(framed, view->framing, placement);
}

static MsShot aim(const Composer *composer, const Attempt *attempt, const MsPanelStop *stop,
                  uint32_t pane, MsRect previous) {
  MsShotRequest request = {
      .subject = subject_of(stop, attempt, pane),
      .other = ms_panel_stop_compares(stop) ? stop->panes[!pane].side->stage : NULL,
      .size = {stop->rooms[pane].width / attempt->zoom, stop->rooms[pane].height / attempt->zoom},
      .framed = attempt->framed[pane],
      .previous = previous};
  return ms_slide_camera_aim(&request);
}

/* The mean over a sample of the stops. */
static double weigh_shots(const Composer *composer, const Attempt *attempt) {
  uint32_t n_tried = MIN(composer->n_stops, STOPS_TRIED);
  uint32_t n_shots = 0;
  double sum = 0;
  for (uint32_t i = 0; i < n_tried; i++) {
    const MsPanelStop *stop = &composer->stops[(uint64_t)i * composer->n_stops / n_tried];
    for (uint32_t pane = 0; pane <= ms_panel_stop_compares(stop); pane++, n_shots++) {
      MsShot shot = aim(composer, attempt, stop, pane, (MsRect){0});
      sum += shot.coverage + WORTH_OF_WIDTH * shot.viewport.width / MAX(shot.window.width, 1);
    }
  }
  return sum / n_shots;
}

/* What must fit for all to be in sight, or all that the speaker framed. */
static MsSize size_to_show(const Composer *composer, const Attempt *attempt, bool framed) {
  MsSize size = {1, 1};
  for (uint32_t i = 0; i < composer->n_stops; i++) {
    for (uint32_t pane = 0; pane < composer->stops[i].n_panes; pane++) {
      MsCutSubject subject = subject_of(&composer->stops[i], attempt, pane);
      MsRect part = framed ? attempt->framed[pane] : ms_slide_camera_bounds(&subject);
      size = (MsSize){MAX(size.width, part.width), MAX(size.height, part.height)};
    }
  }
  return size;
}

static double fitting_zoom(MsSize size, MsSize room) {
  return MIN(room.width / size.width, room.height / size.height);
}

/* All of the graph if that can be read, and else the largest zoom that loses nothing of a step. */
static void choose_zoom(const Composer *composer, Attempt *attempt) {
  MsForm form = ms_placement_form(attempt->placements[0]);
  MsSize whole = size_to_show(composer, attempt, false);
  double across = composer->room.width / whole.width;
  /* A listing cannot be cut at its side, even for a head that is too wide. */
  double least = form == MS_FORM_LISTING ? MIN(least_zoom(form), across) : least_zoom(form);
  double most = across >= least ? MIN(across, FOLLOWING_ZOOM) : MAX(least, EASY_ZOOM);
  bool is_whole = fitting_zoom(whole, composer->room) >= least;
  if (is_whole)
    most = MIN(fitting_zoom(whole, composer->room), MOST_ZOOM);
  if (!ms_rect_is_empty(attempt->framed[0])) {
    double framed = fitting_zoom(size_to_show(composer, attempt, true), composer->room);
    framed = MIN(framed, form == MS_FORM_LISTING ? MIN(across, MOST_ZOOM) : MOST_ZOOM);
    most = MAX(framed, is_whole ? most : form == MS_FORM_LISTING ? MIN(most, EASY_ZOOM) : least);
  }
  const double zooms[] = {most, MAX(MIN(most, EASY_ZOOM), least), least};
  Attempt trial = *attempt;
  attempt->worth = -1;
  for (size_t i = 0; i < G_N_ELEMENTS(zooms); i++) {
    if (i > 0 && zooms[i] >= trial.zoom)
      continue;
    trial.zoom = zooms[i];
    double worth = weigh_shots(composer, &trial) + is_whole * WORTH_OF_WHOLE;
    if (worth > attempt->worth + WORTH_OF_OWN_FOLDS) {
      attempt->worth = worth;
      attempt->zoom = trial.zoom;
    }
  }
}

static MsPlacement *place(const Composer *composer, const MsViewSide *side, Way way,
                          const MsPlacement *near) {
  MsViewOptions options = side->options;
  options.form = way.form;
  options.changes_only = way.changes_only;
  options.wrap_width = way.wrap_width;
  options.room = way.room;
  options.aligned = composer->stops->n_panes > 1;
  g_autoptr(MsScenePlan) plan = ms_scene_plan_new(side->stage, &options);
  MsPlacement *kept = side->kept ? ms_kept_layout_place(side->kept, plan) : NULL;
  return kept ? kept
              : ms_placement_new(plan, side->near ? side->near : near, composer->cancellable,
                                 composer->error);
}

static bool try_way(const Composer *composer, Way way, Attempt *attempt) {
  const MsPanelStop *stop = composer->stops;
  const MsViewOptions *own = &composer->view->primary.options;
  MsPlacement **placements = attempt->placements;
  for (uint32_t i = 0; i < stop->n_panes; i++) {
    placements[i] =
        i > 0 && !ms_panel_stop_compares(stop)
            ? ms_placement_ref(placements[0])
            : place(composer, stop->panes[i].side, way, i > 0 ? placements[0] : composer->first);
    if (!placements[i])
      return false;
    attempt->framed[i] = framed_part(composer->view, placements[i]);
  }
  choose_zoom(composer, attempt);
  if (way.form == MS_FORM_OUTLINE) {
    uint32_t n_boxes = placements[0]->plan->n_boxes;
    uint32_t most = composer->first ? composer->first->plan->n_boxes : n_boxes;
    attempt->worth += WORTH_OF_OUTLINE_SIZE * (attempt->zoom * n_boxes / MAX(most, 1) - MOST_ZOOM);
  }
  attempt->worth += (way.form == own->form) * WORTH_OF_OWN_FORM +
                    (way.changes_only == own->changes_only) * WORTH_OF_OWN_FOLDS;
  return true;
}

/* An outline wraps into as few columns as will do, so in a lower room it is wider. */
static GArray *add_outline_ways(GArray *ways, const Composer *composer) {
  static const double heights[] = {1, 0.8, 0.6};
  double zoom = least_zoom(MS_FORM_OUTLINE);
  for (size_t i = 0; i < G_N_ELEMENTS(heights); i++) {
    Way way = {.form = MS_FORM_OUTLINE,
               .changes_only = composer->view->primary.options.changes_only,
               .room = {floor(composer->room.width / zoom),
                        floor(composer->room.height * heights[i] / zoom)}};
    g_array_append_val(ways, way);
  }
  return ways;
}

static Way way_of(const Composer *composer, MsForm form, bool changes_only, uint32_t n_across) {
  MsSize room = composer->room;
  double zoom =
      form == MS_FORM_LISTING && room.width >= WIDTH_FOR_EASY_ZOOM ? EASY_ZOOM : least_zoom(form);
  double around = form == MS_FORM_LISTING ? 2 : 2 * (MS_MARGIN + MS_GAP_BESIDE_LANE);
  double width = (room.width / zoom - around - (n_across - 1) * MS_GAP_BETWEEN_BOXES) / n_across;
  return (Way){.form = form, .changes_only = changes_only, .wrap_width = (uint32_t)width};
}

/* With the speaker's folds, and then with all folded that the stage leaves alone. */
static void add_ways(GArray *ways, const Composer *composer, MsForm form) {
  const MsViewSide *side = &composer->view->primary;
  bool may_fold = ms_stage_changes(side->stage) && !side->options.unfold_all &&
                  !side->options.changes_only && ms_rect_is_empty(composer->view->framing.rect);
  bool may_halve = form == MS_FORM_GRAPH && composer->room.width >= WIDTH_FOR_TWO_BOXES;
  for (uint32_t folds = 0; folds <= may_fold; folds++) {
    for (uint32_t n_across = 1; n_across <= 1U + may_halve; n_across++) {
      Way way = way_of(composer, form, folds || side->options.changes_only, n_across);
      g_array_append_val(ways, way);
    }
  }
}

static bool kept_suits(const Composer *composer, const MsKeptLayout *kept) {
  return kept && kept->wrap_width * least_zoom(kept->form) <= composer->room.width &&
         (kept->wrap_width > 0 || kept->form == MS_FORM_OUTLINE);
}

/* An array of Way, from the speaker's own choice to the furthest from it. */
static GArray *list_ways(const Composer *composer) {
  const MsViewSide *side = &composer->view->primary;
  const MsKeptLayout *kept = side->kept;
  GArray *ways = g_array_new(FALSE, FALSE, sizeof(Way));
  if (kept_suits(composer, kept))
    return g_array_append_vals(ways,
                               &(Way){.form = kept->form,
                                      .changes_only = kept->changes_only,
                                      .wrap_width = kept->wrap_width,
                                      .room = kept->room},
                               1);
  if (side->options.form == MS_FORM_OUTLINE)
    return add_outline_ways(ways, composer);
  if (side->options.form == MS_FORM_GRAPH)
    add_ways(ways, composer, MS_FORM_GRAPH);
  add_ways(ways, composer, MS_FORM_LISTING);
  return ways;
}

static bool choose_way(Composer *composer, Attempt *best) {
  const double perfect =
      1 + WORTH_OF_WHOLE + WORTH_OF_WIDTH + WORTH_OF_OWN_FORM - WORTH_OF_OWN_FOLDS;
  g_autoptr(GArray) ways = list_ways(composer);
  g_autoptr(MsPlacement) first = NULL;
  for (uint32_t i = 0; i < ways->len && best->worth < perfect; i++) {
    g_auto(Attempt) attempt = {0};
    if (!try_way(composer, g_array_index(ways, Way, i), &attempt))
      return false;
    if (i == 0)
      composer->first = first = ms_placement_ref(attempt.placements[0]);
    if (i == 0 || attempt.worth > best->worth + WORTH_OF_OWN_FOLDS / 2) {
      Attempt worse = *best;
      *best = attempt;
      attempt = worse;
    }
  }
  composer->first = NULL;
  return true;
}

/* A graph stands in the middle of its room, and a listing at the top. */
static MsRect place_in(MsRect room, MsRect all, MsRect cut, const Attempt *attempt) {
  double zoom = attempt->zoom;
  bool is_listing = ms_placement_form(attempt->placements[0]) == MS_FORM_LISTING;
  double left = room.x + floor(MAX(room.width - all.width * zoom, 0) / 2);
  double top = room.y + (is_listing ? 0 : floor(MAX(room.height - all.height * zoom, 0) / 2));
  return (MsRect){left + (cut.x - all.x) * zoom, top + (cut.y - all.y) * zoom, cut.width * zoom,
                  cut.height * zoom};
}

static void frame_stops(const Composer *composer, const Attempt *attempt) {
  MsShot shots[MS_MOST_PANES] = {0};
  for (MsPanelStop *stop = composer->stops; stop < composer->stops + composer->n_stops; stop++) {
    for (uint32_t i = 0; i < stop->n_panes; i++) {
      shots[i] = i > 0 && !ms_panel_stop_compares(stop)
                     ? shots[0]
                     : aim(composer, attempt, stop, i, shots[i].window);
      stop->panes[i].placement = attempt->placements[i];
      stop->panes[i].viewport = shots[i].cuts[ms_panel_stop_compares(stop) ? 0 : i];
      stop->places[i] =
          place_in(stop->rooms[i], shots[i].viewport, stop->panes[i].viewport, attempt);
    }
  }
}

bool ms_panel_stops_compose(MsPanelStop *stops, const MsView *view, MsRect room, MsArena *arena,
                            GCancellable *cancellable, GError **error) {
  Composer composer = {.view = view,
                       .stops = stops,
                       .n_stops = ms_view_n_stops(view),
                       .cancellable = cancellable,
                       .error = error};
  for (uint32_t i = 0; i < composer.n_stops; i++) {
    share_room(&stops[i], room);
    composer.room =
        (MsSize){stops[i].rooms->width, MAX(composer.room.height, stops[i].rooms->height)};
  }
  g_auto(Attempt) best = {0};
  if (!choose_way(&composer, &best))
    return false;
  frame_stops(&composer, &best);
  for (uint32_t i = 0; i < stops->n_panes; i++)
    ms_arena_own(arena, g_steal_pointer(&best.placements[i]), (GDestroyNotify)ms_placement_unref);
  return true;
}
