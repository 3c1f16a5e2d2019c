#include "layout/order/ms-inherit.h"

#include "layout/order/ms-first-order.h"
#include "layout/order/ms-whole.h"

/* An inherited order is given up if it has more crossings than a fresh one by both of these, or if
 * too few of the nodes are old. */
enum {
  CROSSINGS_FACTOR = 2,
  TOLERATED_CROSSINGS = 12,
  MOST_NODES_PER_OLD = 3,
};

typedef struct {
  MsFlow *flow;
  const MsPlan *previous;
  uint32_t *origin; /* By node: itself in the previous graph, or else its nearest old ancestor. */
  int64_t *places;  /* By item: a position in the previous plan. */
  bool *is_loose;   /* By item: a new node, or any lane. These may move to save crossings. */
} Heir;

/* Returns how many nodes remain. */
static uint32_t match_nodes(Heir *heir, const uint32_t *keys) {
  const MsPlan *previous = heir->previous;
  const MsDfs *dfs = heir->flow->dfs;
  g_autoptr(GHashTable) old_nodes = g_hash_table_new(g_int_hash, g_int_equal);
  for (uint32_t node = 0; node < previous->flow->graph->n_nodes; node++)
    g_hash_table_add(old_nodes, &previous->keys[node]);
  uint32_t n_kept = 0;
  for (uint32_t i = 0; i < dfs->n_reached; i++) {
    uint32_t node = dfs->preorder[i];
    const uint32_t *old = g_hash_table_lookup(old_nodes, &keys[node]);
    if (old)
      heir->origin[node] = old - previous->keys;
    else
      heir->origin[node] = i == 0 ? 0 : heir->origin[dfs->parent[node]];
    heir->places[node] = previous->positions[heir->origin[node]];
    heir->is_loose[node] = !old;
    n_kept += old != NULL;
  }
  return n_kept;
}

static int64_t edge_key(uint32_t from, uint32_t to, bool is_back) {
  return ((int64_t)from << 32 | to) * 2 + is_back;
}

/* Going by origins lets the second half of a split block keep the lanes of the whole. */
static void match_lanes(Heir *heir) {
  const MsFlow *flow = heir->flow;
  const MsFlow *old_flow = heir->previous->flow;
  g_autofree int64_t *old_keys = g_new(int64_t, old_flow->graph->n_edges);
  g_autoptr(GHashTable) old_lanes = g_hash_table_new(g_int64_hash, g_int64_equal);
  for (uint32_t e = 0; e < old_flow->graph->n_edges; e++) {
    const MsFlowEdge *edge = &old_flow->edges[e];
    old_keys[e] = edge_key(edge->from, edge->to, edge->is_back);
    if (!ms_rows_are_empty(old_flow->spans[ms_flow_lane(old_flow, e)]))
      g_hash_table_add(old_lanes, &old_keys[e]);
  }
  for (uint32_t e = 0; e < flow->graph->n_edges; e++) {
    const MsFlowEdge *edge = &flow->edges[e];
    int64_t key = edge_key(heir->origin[edge->from], heir->origin[edge->to], edge->is_back);
    const int64_t *old = heir->is_loose[edge->to] ? NULL : g_hash_table_lookup(old_lanes, &key);
    uint32_t lane = ms_flow_lane(flow, e);
    heir->is_loose[lane] = true;
    heir->places[lane] = old ? heir->previous->positions[ms_flow_lane(old_flow, old - old_keys)]
                             : heir->places[edge->is_back ? edge->from : edge->to];
  }
}

static void inherit_rows(const Heir *heir) {
  uint32_t n_nodes = heir->flow->graph->n_nodes;
  g_autofree uint32_t *floors = g_new0(uint32_t, n_nodes);
  for (uint32_t node = 0; node < n_nodes; node++)
    if (!heir->is_loose[node])
      floors[node] = ms_flow_row(heir->previous->flow, heir->origin[node]);
  ms_flow_assign_rows(heir->flow, floors);
}

static MsGuides inherit_guides(const Heir *heir) {
  const MsGuides *old = &heir->previous->guides;
  uint32_t n_nodes = heir->flow->graph->n_nodes;
  MsGuides guides = {.x = g_new(int64_t, n_nodes), .mean_width = old->mean_width};
  for (uint32_t node = 0; node < n_nodes; node++)
    guides.x[node] = heir->is_loose[node] ? MS_NO_GUIDE : old->x[heir->origin[node]];
  return guides;
}

/* NULL if they would cross too much. */
static uint32_t *inherit_positions(const Heir *heir) {
  const MsFlow *flow = heir->flow;
  g_autofree int64_t *first_keys = ms_first_order(flow);
  g_autofree uint32_t *first = ms_positions_by_key(flow->n_items, first_keys, NULL);
  g_autofree uint32_t *old = ms_positions_by_key(flow->n_items, heir->places, first_keys);
  g_auto(MsWhole) fresh = ms_whole_new(flow, first, true);
  g_auto(MsWhole) kept = ms_whole_new(flow, old, true);
  uint64_t most =
      CROSSINGS_FACTOR * ms_shape_count_crossings(fresh.shape, fresh.order) + TOLERATED_CROSSINGS;
  return ms_whole_sift(&kept, heir->is_loose) > most ? NULL : ms_whole_positions(&kept);
}

bool ms_inherit(MsPlan *plan, const MsPlan *previous) {
  MsFlow *flow = plan->flow;
  g_autofree uint32_t *origin = g_new0(uint32_t, flow->graph->n_nodes);
  g_autofree int64_t *places = g_new0(int64_t, flow->n_items);
  g_autofree bool *is_loose = g_new0(bool, flow->n_items);
  Heir heir = {
      .flow = flow, .previous = previous, .origin = origin, .places = places, .is_loose = is_loose};
  if (MOST_NODES_PER_OLD * (uint64_t)match_nodes(&heir, plan->keys) < flow->graph->n_nodes)
    return false;
  if (previous->guides.x)
    inherit_rows(&heir);
  match_lanes(&heir);
  plan->positions = inherit_positions(&heir);
  if (previous->guides.x && plan->positions)
    plan->guides = inherit_guides(&heir);
  else if (previous->guides.x)
    ms_flow_assign_rows(flow, NULL);
  return plan->positions != NULL;
}
