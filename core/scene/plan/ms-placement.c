#include "scene/plan/ms-scene-plan-private.h"

typedef struct {
  MsLayoutInput input;
  MsSize *sizes;
  uint32_t *keys;
} Request;

static void clear_request(Request *request) {
  g_free(request->sizes);
  g_free(request->keys);
  ms_shape_cache_unref(request->input.cache);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Request, clear_request)

static Request make_request(const MsScenePlan *plan, const MsPlacement *previous) {
  MsSize *sizes = g_new(MsSize, plan->n_boxes);
  uint32_t *keys = g_new(uint32_t, plan->n_boxes);
  for (uint32_t i = 0; i < plan->n_boxes; i++) {
    sizes[i] = plan->boxes[i].size;
    keys[i] = plan->boxes[i].block;
  }
  MsLayoutInput input = {
      .graph = plan->graph,
      .sizes = sizes,
      .keys = keys,
      .previous = previous ? previous->layout : NULL,
      .cache = previous ? ms_shape_cache_ref(previous->cache) : ms_shape_cache_new(),
  };
  return (Request){input, sizes, keys};
}

static MsPlacement *wrap(MsScenePlan *plan, MsLayout *layout, MsShapeCache *cache) {
  MsPlacement *placement = g_atomic_rc_box_new(MsPlacement);
  *placement = (MsPlacement){ms_scene_plan_ref(plan), layout, ms_shape_cache_ref(cache)};
  return placement;
}

MsPlacement *ms_placement_new(MsScenePlan *plan, const MsPlacement *previous,
                              GCancellable *cancellable, GError **error) {
  g_auto(Request) request = make_request(plan, previous);
  MsLayout *layout = ms_layout_new(&request.input, cancellable, error);
  return layout ? wrap(plan, layout, request.input.cache) : NULL;
}

MsPlacement *ms_placement_new_draft(MsScenePlan *plan, const MsPlacement *previous) {
  g_auto(Request) request = make_request(plan, previous);
  return wrap(plan, ms_layout_new_draft(&request.input), request.input.cache);
}

MsPlacement *ms_placement_ref(MsPlacement *placement) {
  return g_atomic_rc_box_acquire(placement);
}

static void clear_placement(void *data) {
  MsPlacement *placement = data;
  ms_shape_cache_unref(placement->cache);
  ms_layout_unref(placement->layout);
  ms_scene_plan_unref(placement->plan);
}

void ms_placement_unref(MsPlacement *placement) {
  g_atomic_rc_box_release_full(placement, clear_placement);
}

MsScenePlan *ms_placement_plan(const MsPlacement *placement) {
  return placement->plan;
}

MsRect ms_placement_bounds(const MsPlacement *placement) {
  return placement->layout->bounds;
}

bool ms_placement_is_draft(const MsPlacement *placement) {
  return placement->layout->is_draft;
}

const char *ms_placement_notice(const MsPlacement *placement) {
  return placement->layout->notice;
}
