#include "layout/route/ms-shortcuts.h"

#include "layout/ms-metrics.h"
#include "layout/ms-sort.h"
#include "layout/order/ms-whole.h"
#include "layout/position/ms-positions.h"

enum {
  LEAST_SAVING = 120, /* In pixels. For less, one line is easier to follow than two. */
  MOST_ITEMS = 3000,  /* A larger picture is not worth placing twice. */
};

typedef struct {
  const MsPlan *plan;
  const int64_t *x;
  const int64_t *half_widths;
  /* By lane: how many lanes it is to the right of its host's, or to the left if negative. */
  int64_t *steps;
} Cutter;

/* Mirrors x, so that it rises from the side `side` of a lane towards the lane. */
static int64_t near_edge(const Cutter *cutter, uint32_t item, int side) {
  return -side * cutter->x[item] + cutter->half_widths[item];
}

static int side_of(const Cutter *cutter, uint32_t item, uint32_t lane) {
  return cutter->x[item] < cutter->x[lane] ? -1 : 1;
}

/* For each row of the lane, how near the items on one side come to it, from there down. */
static int64_t *find_obstacles(const Cutter *cutter, uint32_t lane, int side) {
  const MsFlow *flow = cutter->plan->flow;
  MsRows span = flow->spans[lane];
  uint32_t n_rows = span.bottom - span.top + 1;
  uint32_t target = flow->edges[lane - flow->graph->n_nodes].to;
  int64_t *nearest = g_new(int64_t, n_rows);
  for (uint32_t row = 0; row < n_rows; row++)
    nearest[row] = near_edge(cutter, target, side);
  for (uint32_t item = 0; item < flow->n_items; item++) {
    if (item != lane && ms_wiring_shows(cutter->plan->wiring, flow, item) &&
        ms_rows_meet(flow->spans[item], span) && side_of(cutter, item, lane) == side) {
      int64_t *last = &nearest[MIN(flow->spans[item].bottom, span.bottom) - span.top];
      *last = MAX(*last, near_edge(cutter, item, side));
    }
  }
  for (uint32_t row = n_rows - 1; row-- > 0;)
    nearest[row] = MAX(nearest[row], nearest[row + 1]);
  return nearest;
}

/* `edges` are the host and its guests, the highest first. Returns whether any gets a new lane. */
static bool part_guests(Cutter *cutter, uint32_t host, const uint32_t *edges, uint32_t n_edges,
                        int side) {
  const MsFlow *flow = cutter->plan->flow;
  uint32_t lane = ms_flow_lane(flow, host);
  g_autofree int64_t *nearest = find_obstacles(cutter, lane, side);
  int64_t current = near_edge(cutter, lane, side);
  int64_t step = 0;
  for (uint32_t i = 0; i < n_edges; i++) {
    uint32_t own = ms_flow_lane(flow, edges[i]);
    uint32_t from = flow->edges[edges[i]].from;
    if (own == lane || side_of(cutter, from, lane) != side)
      continue;
    int64_t wanted =
        MAX(nearest[flow->spans[own].top - flow->spans[lane].top], near_edge(cutter, from, side)) +
        MS_GAP_BESIDE_LANE;
    if (current - wanted >= LEAST_SAVING) {
      current = wanted;
      step += side;
    }
    cutter->steps[own] = step;
  }
  return step != 0;
}

static bool find_steps(Cutter *cutter) {
  const MsFlow *flow = cutter->plan->flow;
  uint32_t n_edges = flow->graph->n_edges;
  g_auto(MsBuckets) guests = ms_buckets_sort(cutter->plan->wiring->host, n_edges, n_edges);
  g_autofree int64_t *tops = g_new(int64_t, n_edges);
  for (uint32_t e = 0; e < n_edges; e++)
    tops[e] = ms_flow_row(flow, flow->edges[e].from);
  bool has_parted = false;
  for (uint32_t host = 0; host < n_edges; host++) {
    uint32_t *edges = guests.members + guests.start[host];
    uint32_t n = ms_buckets_size(&guests, host);
    ms_sort_by_key(edges, n, tops);
    for (int side = -1; side <= 1 && n > 1 && !flow->edges[host].is_back; side += 2)
      has_parted |= part_guests(cutter, host, edges, n, side);
  }
  return has_parted;
}

/* Each new lane goes beside the one that it leaves, so it crosses nothing more. */
static void rewire(MsPlan *plan, const int64_t *steps) {
  const MsFlow *flow = plan->flow;
  g_autofree int64_t *places = g_new(int64_t, flow->n_items);
  g_autofree uint32_t *groups = g_new(uint32_t, flow->n_items);
  for (uint32_t item = 0; item < flow->n_items; item++) {
    bool is_node = ms_flow_is_node(flow, item);
    uint32_t edge = item - flow->graph->n_nodes;
    places[item] = plan->positions[is_node ? item : ms_flow_lane(flow, plan->wiring->host[edge])];
    groups[item] = (uint32_t)steps[item];
  }
  g_free(plan->positions);
  ms_wiring_free(plan->wiring);
  plan->positions = ms_positions_by_key(flow->n_items, places, steps);
  plan->wiring = ms_wiring_new(flow, plan->positions, groups);
}

void ms_take_shortcuts(MsPlan *plan, const MsSize *sizes) {
  const MsFlow *flow = plan->flow;
  if (flow->n_items > MOST_ITEMS)
    return;
  g_autofree int64_t *half_widths = ms_half_widths(flow, sizes);
  g_autofree int64_t *x = ms_place_items(plan, half_widths);
  g_autofree int64_t *steps = g_new0(int64_t, flow->n_items);
  Cutter cutter = {.plan = plan, .x = x, .half_widths = half_widths, .steps = steps};
  if (find_steps(&cutter))
    rewire(plan, steps);
}
