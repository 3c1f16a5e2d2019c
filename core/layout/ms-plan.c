#include "layout/ms-plan.h"

#include "layout/graphviz/ms-graphviz.h"
#include "layout/order/ms-inherit.h"
#include "layout/order/ms-ordering.h"
#include "layout/route/ms-shortcuts.h"

static uint32_t key_of(const MsLayoutInput *input, uint32_t node) {
  return input->keys ? input->keys[node] : node;
}

static bool is_plan_of(const MsPlan *plan, const MsLayoutInput *input) {
  const MsGraph *graph = input->graph;
  const MsFlow *flow = plan->flow;
  if (graph->n_nodes != flow->graph->n_nodes)
    return false;
  for (uint32_t node = 0; node < graph->n_nodes; node++)
    if (plan->keys[node] != key_of(input, node))
      return false;
  uint32_t shown = 0;
  for (uint32_t e = 0; e < flow->graph->n_edges; e++) {
    const MsFlowEdge *edge = &flow->edges[e];
    if (edge->is_hidden)
      continue;
    if (shown < graph->succ_start[edge->from] || shown >= graph->succ_start[edge->from + 1] ||
        graph->succs[shown++] != edge->to)
      return false;
  }
  return shown == graph->n_edges;
}

static MsPlan *start_plan(const MsLayoutInput *input) {
  MsPlan *plan = g_atomic_rc_box_new0(MsPlan);
  plan->asked = input->engine;
  plan->flow = ms_flow_new(input->graph, true);
  plan->keys = g_new(uint32_t, input->graph->n_nodes);
  for (uint32_t node = 0; node < input->graph->n_nodes; node++)
    plan->keys[node] = key_of(input, node);
  return plan;
}

static MsPlan *make_plan(const MsLayoutInput *input, bool is_final, GCancellable *cancellable,
                         GError **error) {
  MsPlan *previous = input->previous ? input->previous->plan : NULL;
  if (previous && (previous->asked != input->engine || (previous->is_draft && is_final)))
    previous = NULL;
  if (previous && is_plan_of(previous, input))
    return ms_plan_ref(previous);

  MsPlan *plan = start_plan(input);
  bool insists = input->engine == MS_ENGINE_GRAPHVIZ;
  if (previous && !(insists && is_final) && ms_inherit(plan, previous))
    plan->is_draft = insists || previous->is_draft;
  else
    plan->is_draft =
        insists || (input->engine == MS_ENGINE_AUTO && ms_graphviz_is_quick(plan->flow));
  if (plan->is_draft && is_final)
    plan->is_draft = !ms_graphviz_place(plan, input, cancellable, error);
  plan->pieces = ms_pieces_new(plan->flow);
  if (!plan->positions)
    plan->positions = ms_order_items(plan->flow, plan->pieces);
  plan->wiring = ms_wiring_new(plan->flow, plan->positions, NULL);
  ms_wiring_choose_sides(plan->wiring, plan->flow, plan->positions);
  ms_take_shortcuts(plan, input->sizes);
  return plan;
}

MsPlan *ms_plan_new_draft(const MsLayoutInput *input) {
  return make_plan(input, false, NULL, NULL);
}

MsPlan *ms_plan_new(const MsLayoutInput *input, GCancellable *cancellable, GError **error) {
  return make_plan(input, true, cancellable, error);
}

MsPlan *ms_plan_ref(MsPlan *plan) {
  return g_atomic_rc_box_acquire(plan);
}

static void clear_plan(void *data) {
  MsPlan *plan = data;
  ms_flow_free(plan->flow);
  ms_pieces_free(plan->pieces);
  g_free(plan->keys);
  g_free(plan->positions);
  g_free(plan->guides.x);
  ms_wiring_free(plan->wiring);
}

void ms_plan_unref(MsPlan *plan) {
  g_atomic_rc_box_release_full(plan, clear_plan);
}
