#include "layout/order/ms-inherit.h"

#include "layout/ms-sort.h"
#include "layout/order/ms-first-order.h"
#include "layout/order/ms-sifting.h"

/* An inherited order is given up if it has more crossings than a fresh one by both of these, or if
 * too few of the nodes are old. */
enum {
  CROSSINGS_FACTOR = 2,
  TOLERATED_CROSSINGS = 12,
  MOST_NODES_PER_OLD = 3,
};

typedef struct {
  const MsFlow *flow;
  const MsPlan *previous;
  uint32_t *origin; /* By node: itself in the previous graph, or else its nearest old ancestor. */
  int64_t *places;  /* By item: a position in the previous plan. */
  bool *is_new;     /* By item. */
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
    heir->is_new[node] = !old;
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
    const int64_t *old = heir->is_new[edge->to] ? NULL : g_hash_table_lookup(old_lanes, &key);
    uint32_t lane = ms_flow_lane(flow, e);
    heir->is_new[lane] = !old;
    heir->places[lane] = old ? heir->previous->positions[ms_flow_lane(old_flow, old - old_keys)]
                             : heir->places[edge->is_back ? edge->from : edge->to];
  }
}

/* The whole graph as one shape. Its members are the items that take room, in their order. */
typedef struct {
  MsWiring *wiring;
  uint32_t *items; /* By member. */
  MsShape *shape;
  uint32_t *order;
} Whole;

static void clear_whole(Whole *whole) {
  ms_wiring_free(whole->wiring);
  g_free(whole->items);
  ms_shape_free(whole->shape);
  g_free(whole->order);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Whole, clear_whole)

static uint32_t *find_positions(uint32_t n_items, const uint32_t *sorted) {
  uint32_t *positions = g_new0(uint32_t, n_items);
  for (uint32_t i = 0; i < n_items; i++)
    positions[sorted[i]] = i;
  return positions;
}

static Whole make_whole(const MsFlow *flow, const uint32_t *sorted) {
  g_autofree uint32_t *numbers = find_positions(flow->n_items, sorted);
  Whole whole = {.wiring = ms_wiring_new(flow, numbers, NULL),
                 .items = g_new0(uint32_t, flow->n_items)};

  MsRowLink *links = g_new(MsRowLink, whole.wiring->n_links);
  uint32_t n_members = 0;
  uint32_t n_links = 0;
  for (uint32_t i = 0; i < flow->n_items; i++) {
    if (ms_wiring_shows(whole.wiring, flow, sorted[i])) {
      numbers[sorted[i]] = n_members;
      whole.items[n_members++] = sorted[i];
    }
  }
  for (uint32_t l = 0; l < whole.wiring->n_links; l++) {
    MsRowLink link = whole.wiring->links[l];
    if (link.kind != MS_LINK_ABSENT)
      links[n_links++] = (MsRowLink){.kind = link.kind,
                                     .side = link.side,
                                     .from = numbers[link.from],
                                     .to = numbers[link.to],
                                     .row = link.row};
  }
  whole.shape = ms_shape_new(flow, flow->spans, whole.items, n_members, links, n_links);
  whole.order = ms_shape_new_order(whole.shape);
  return whole;
}

/* Sifts the new items, and sorts `sorted` to match. Returns the number of crossings. */
static uint64_t settle(Heir *heir, uint32_t *sorted) {
  const MsFlow *flow = heir->flow;
  g_auto(Whole) whole = make_whole(flow, sorted);
  g_autofree bool *movable = g_new(bool, whole.shape->n_members);
  for (uint32_t m = 0; m < whole.shape->n_members; m++)
    movable[m] = heir->is_new[whole.items[m]];
  uint64_t n_crossings = ms_sift(whole.shape, whole.order, movable);

  for (uint32_t i = 0; i < whole.shape->n_members; i++)
    heir->places[whole.items[whole.order[i]]] = i;
  for (uint32_t e = 0; e < flow->graph->n_edges; e++)
    heir->places[ms_flow_lane(flow, e)] = heir->places[ms_flow_lane(flow, whole.wiring->host[e])];
  ms_sort_by_key(sorted, flow->n_items, heir->places);
  return n_crossings;
}

uint32_t *ms_inherit_positions(const MsFlow *flow, const uint32_t *keys, const MsPlan *previous) {
  g_autofree uint32_t *origin = g_new0(uint32_t, flow->graph->n_nodes);
  g_autofree int64_t *places = g_new0(int64_t, flow->n_items);
  g_autofree bool *is_new = g_new0(bool, flow->n_items);
  Heir heir = {
      .flow = flow, .previous = previous, .origin = origin, .places = places, .is_new = is_new};
  if (MOST_NODES_PER_OLD * (uint64_t)match_nodes(&heir, keys) < flow->graph->n_nodes)
    return NULL;
  match_lanes(&heir);

  g_autofree int64_t *first_keys = ms_first_order(flow);
  g_autofree uint32_t *sorted = g_new(uint32_t, flow->n_items);
  for (uint32_t item = 0; item < flow->n_items; item++)
    sorted[item] = item;
  ms_sort_by_key(sorted, flow->n_items, first_keys);
  g_auto(Whole) fresh = make_whole(flow, sorted);

  /* Items that inherit one place stay in the first order among themselves. */
  ms_sort_by_key(sorted, flow->n_items, places);
  if (settle(&heir, sorted) >
      CROSSINGS_FACTOR * ms_shape_count_crossings(fresh.shape, fresh.order) + TOLERATED_CROSSINGS)
    return NULL;
  return find_positions(flow->n_items, sorted);
}
