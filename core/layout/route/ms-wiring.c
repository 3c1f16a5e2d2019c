#include "layout/route/ms-wiring.h"

#include "layout/ms-sort.h"

enum {
  MOST_ROWS_AHEAD = 32 /* How far a lane looks for a node between it and another. */
};

typedef struct {
  const MsFlow *flow;
  const uint32_t *positions;
  const uint32_t *piece_of;
  MsBuckets rows; /* The positions of each row's nodes, rising. */
  MsWiring *wiring;
} Merger;

static MsBuckets list_rows(const MsFlow *flow, const uint32_t *positions) {
  g_autofree uint32_t *row_at = ms_node_array_new(flow->n_items);
  for (uint32_t node = 0; node < flow->graph->n_nodes; node++)
    row_at[positions[node]] = ms_flow_row(flow, node);
  return ms_buckets_sort(row_at, flow->n_items, flow->n_rows);
}

/* How many nodes of the row are to the left of the lane. */
static uint32_t gutter(const Merger *merger, uint32_t row, uint32_t lane) {
  return ms_lower_bound(merger->rows.members + merger->rows.start[row],
                        ms_buckets_size(&merger->rows, row), merger->positions[lane]);
}

static bool can_join(const Merger *merger, uint32_t edge, GTreeNode *candidate) {
  if (!candidate)
    return false;
  const MsFlow *flow = merger->flow;
  uint32_t lane = ms_flow_lane(flow, edge);
  uint32_t other = ms_flow_lane(flow, GPOINTER_TO_UINT(g_tree_node_value(candidate)));
  if (merger->piece_of && merger->piece_of[lane] != merger->piece_of[other])
    return false;
  MsRows span = flow->spans[lane];
  for (uint32_t i = 0; i <= MIN(span.bottom - span.top, MOST_ROWS_AHEAD); i++) {
    uint32_t row = flow->edges[edge].is_back ? span.bottom - i : span.top + i;
    if (gutter(merger, row, lane) != gutter(merger, row, other))
      return false;
  }
  return true;
}

static int compare_positions(const void *a, const void *b) {
  return (*(const uint32_t *)a > *(const uint32_t *)b) -
         (*(const uint32_t *)a < *(const uint32_t *)b);
}

/* `edges` have one target and one direction, and the longest comes first. */
static void merge_lanes(Merger *merger, const uint32_t *edges, uint32_t n_edges) {
  g_autoptr(GTree) hosts = g_tree_new(compare_positions);
  for (uint32_t i = 0; i < n_edges; i++) {
    uint32_t edge = edges[i];
    const uint32_t *position = &merger->positions[ms_flow_lane(merger->flow, edge)];
    GTreeNode *right = g_tree_lower_bound(hosts, position);
    GTreeNode *left = right ? g_tree_node_previous(right) : g_tree_node_last(hosts);
    GTreeNode *chosen = can_join(merger, edge, left) ? left : right;
    if (can_join(merger, edge, chosen)) {
      merger->wiring->host[edge] = GPOINTER_TO_UINT(g_tree_node_value(chosen));
      merger->wiring->n_guests[merger->wiring->host[edge]]++;
    } else {
      g_tree_insert(hosts, (void *)position, GUINT_TO_POINTER(edge));
    }
  }
}

static void merge_all(Merger *merger) {
  const MsFlow *flow = merger->flow;
  uint32_t n_edges = flow->graph->n_edges;
  g_autofree uint32_t *targets = ms_node_array_new(n_edges);
  g_autofree int64_t *shortness = g_new(int64_t, n_edges);
  for (uint32_t e = 0; e < n_edges; e++) {
    MsRows span = flow->spans[ms_flow_lane(flow, e)];
    merger->wiring->host[e] = e;
    shortness[e] = (int64_t)span.top - span.bottom;
    if (!ms_rows_are_empty(span) && !flow->edges[e].is_hidden)
      targets[e] = 2 * flow->edges[e].to + flow->edges[e].is_back;
  }
  g_auto(MsBuckets) groups = ms_buckets_sort(targets, n_edges, 2 * flow->graph->n_nodes);
  for (uint32_t target = 0; target < 2 * flow->graph->n_nodes; target++) {
    uint32_t *edges = groups.members + groups.start[target];
    uint32_t n = ms_buckets_size(&groups, target);
    if (n > 1) {
      ms_sort_by_key(edges, n, shortness);
      merge_lanes(merger, edges, n);
    }
  }
}

static void link_edge(MsWiring *wiring, const MsFlow *flow, uint32_t e) {
  const MsFlowEdge *edge = &flow->edges[e];
  uint32_t lane = ms_flow_lane(flow, wiring->host[e]);
  bool has_lane = !ms_rows_are_empty(flow->spans[lane]);
  wiring->links[ms_departure(e)] = (MsRowLink){.kind = edge->is_back ? MS_LINK_UNDER : MS_LINK_DOWN,
                                               .from = edge->from,
                                               .to = has_lane ? lane : edge->to,
                                               .row = ms_flow_row(flow, edge->from)};
  if (has_lane && wiring->host[e] == e)
    wiring->links[ms_arrival(e)] = (MsRowLink){.kind = edge->is_back ? MS_LINK_OVER : MS_LINK_DOWN,
                                               .from = lane,
                                               .to = edge->to,
                                               .row = ms_flow_row(flow, edge->to) - !edge->is_back};
}

MsWiring *ms_wiring_new(const MsFlow *flow, const uint32_t *positions, const uint32_t *piece_of) {
  uint32_t n_edges = flow->graph->n_edges;
  MsWiring *wiring = g_new(MsWiring, 1);
  *wiring = (MsWiring){.host = g_new0(uint32_t, n_edges),
                       .n_guests = g_new0(uint32_t, n_edges),
                       .n_links = 2 * n_edges,
                       .links = g_new0(MsRowLink, 2 * (size_t)n_edges)};
  Merger merger = {.flow = flow,
                   .positions = positions,
                   .piece_of = piece_of,
                   .rows = list_rows(flow, positions),
                   .wiring = wiring};
  merge_all(&merger);
  ms_buckets_clear(&merger.rows);
  for (uint32_t e = 0; e < n_edges; e++)
    link_edge(wiring, flow, e);
  return wiring;
}

/* Rises from left to right along the foot of the node. Turns are outermost, narrow within wide. */
static int64_t heading_of(const MsFlow *flow, const MsRowLink *link, const uint32_t *positions) {
  int64_t to = positions[link->to];
  if (link->kind == MS_LINK_DOWN)
    return to;
  return to < positions[link->from] ? -1 - to : 2 * (int64_t)flow->n_items - to;
}

void ms_wiring_choose_sides(const MsWiring *wiring, MsFlow *flow, const uint32_t *positions) {
  for (uint32_t e = 0; e < flow->graph->n_edges; e++)
    if (flow->edges[e].side == MS_SIDE_RIGHT &&
        heading_of(flow, &wiring->links[ms_departure(e)], positions) <
            heading_of(flow, &wiring->links[ms_departure(ms_flow_sibling(flow, e))], positions))
      ms_flow_put_left(flow, e);
}

void ms_wiring_free(MsWiring *wiring) {
  if (!wiring)
    return;
  g_free(wiring->host);
  g_free(wiring->n_guests);
  g_free(wiring->links);
  g_free(wiring);
}
