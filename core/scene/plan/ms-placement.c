#include "analysis/ms-dfs.h"
#include "scene/listing/ms-listing.h"
#include "scene/outline/ms-outline.h"
#include "scene/plan/ms-scene-plan-private.h"

typedef struct {
  MsLayoutInput input;
  MsSize *sizes;
  uint32_t *keys;
  int64_t *ranks;
} Request;

static void clear_request(Request *request) {
  g_free(request->sizes);
  g_free(request->keys);
  g_free(request->ranks);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Request, clear_request)

/* The order is the whole function's, so that in a part of it too only a loop leads upwards. */
static int64_t *rank_boxes(const MsScenePlan *plan) {
  g_autoptr(MsDfs) dfs = ms_dfs_new(plan->grouping.graph);
  int64_t *ranks = g_new(int64_t, plan->n_boxes);
  for (uint32_t i = 0; i < plan->n_boxes; i++)
    ranks[i] = dfs->rpo_index[plan->grouping.node_of[plan->boxes[i].block]];
  return ranks;
}

static Request make_request(const MsScenePlan *plan, const MsPlacement *previous) {
  MsSize *sizes = g_new(MsSize, plan->n_boxes);
  uint32_t *keys = g_new(uint32_t, plan->n_boxes);
  for (uint32_t i = 0; i < plan->n_boxes; i++) {
    sizes[i] = plan->boxes[i].size;
    keys[i] = plan->boxes[i].block;
  }
  bool in_column = plan->options.one_column && plan->options.form == MS_FORM_GRAPH;
  int64_t *ranks = in_column && plan->n_boxes > 0 ? rank_boxes(plan) : NULL;
  MsLayoutInput input = {
      .column_ranks = ranks,
      .room = plan->outline ? ms_outline_room(&plan->options) : (MsSize){0},
      .graph = plan->graph,
      .sizes = sizes,
      .keys = keys,
      .previous = previous ? previous->layout : NULL,
      .engine = plan->options.engine,
  };
  return (Request){input, sizes, keys, ranks};
}

static MsPlacement *wrap(MsScenePlan *plan, MsLayout *layout) {
  MsPlacement *placement = g_atomic_rc_box_new(MsPlacement);
  *placement = (MsPlacement){ms_scene_plan_ref(plan), layout};
  return placement;
}

MsPlacement *ms_placement_new(MsScenePlan *plan, const MsPlacement *previous,
                              GCancellable *cancellable, GError **error) {
  g_auto(Request) request = make_request(plan, previous);
  if (plan->listing)
    return wrap(plan, NULL);
  MsLayout *layout = ms_layout_new(&request.input, cancellable, error);
  return layout ? wrap(plan, layout) : NULL;
}

MsPlacement *ms_placement_new_draft(MsScenePlan *plan, const MsPlacement *previous) {
  g_auto(Request) request = make_request(plan, previous);
  return wrap(plan, plan->listing ? NULL : ms_layout_new_draft(&request.input));
}

MsPlacement *ms_placement_new_traced(MsScenePlan *plan, const MsLayout *drawing) {
  g_auto(Request) request = make_request(plan, NULL);
  return wrap(plan, ms_layout_new_traced(drawing, request.sizes));
}

MsPlacement *ms_placement_ref(MsPlacement *placement) {
  return g_atomic_rc_box_acquire(placement);
}

static void clear_placement(void *data) {
  MsPlacement *placement = data;
  g_clear_pointer(&placement->layout, ms_layout_unref);
  ms_scene_plan_unref(placement->plan);
}

void ms_placement_unref(MsPlacement *placement) {
  g_atomic_rc_box_release_full(placement, clear_placement);
}

MsScenePlan *ms_placement_plan(const MsPlacement *placement) {
  return placement->plan;
}

MsRect ms_placement_bounds(const MsPlacement *placement) {
  const MsListing *listing = placement->plan->listing;
  return listing ? (MsRect){0, 0, listing->size.width, listing->size.height}
                 : placement->layout->bounds;
}

MsRect ms_placement_extent(const MsPlacement *placement, MsMoment moment) {
  const MsListing *listing = placement->plan->listing;
  MsRect bounds = ms_placement_bounds(placement);
  for (int t = 0; listing && t <= 1; t++) {
    MsClock clock = ms_clock_at(placement->plan->stage, (MsMoment){moment.mode, moment.step, t});
    bounds.height = MAX(t ? bounds.height : 1, ms_listing_top(listing, listing->n_stays, &clock));
  }
  return bounds;
}

MsForm ms_placement_form(const MsPlacement *placement) {
  return placement->plan->options.form;
}

MsRect ms_placement_box(const MsPlacement *placement, uint32_t box, const MsClock *clock) {
  const MsScenePlan *plan = placement->plan;
  if (plan->listing)
    return ms_listing_box_rect(plan, box, clock);
  MsRect rect = placement->layout->boxes[box];
  if (!plan->outline)
    rect.height = ms_box_height(plan, &plan->boxes[box], clock);
  return rect;
}

bool ms_placement_is_draft(const MsPlacement *placement) {
  return placement->layout && placement->layout->is_draft;
}

const char *ms_placement_notice(const MsPlacement *placement) {
  return placement->layout ? placement->layout->notice : NULL;
}
