#include "layout/route/ms-ports.h"

#include "layout/ms-metrics.h"

/* The ways into a box, from left to right. A straight link has a port of its own, and the links
 * that come by any other way share one. */
typedef enum {
  BACK_LEFT,
  FROM_LEFT,
  STRAIGHT,
  FROM_RIGHT,
  BACK_RIGHT,
  N_WAYS
} Way;

enum {
  MAX_STEPS_ASIDE = 4
};

typedef struct {
  const MsPlan *plan;
  const int64_t *x;
  const int64_t *half_widths;
  MsPins *pins;
} Chooser;

static MsRange range_of(const Chooser *chooser, uint32_t item, MsBranchSide side) {
  MsRange range = ms_port_range(chooser->half_widths[item], side);
  return (MsRange){chooser->x[item] + range.left, chooser->x[item] + range.right};
}

static int64_t choose_exit(const Chooser *chooser, uint32_t index) {
  const MsRowLink *link = &chooser->plan->wiring->links[index];
  int64_t middle = chooser->x[link->from];
  if (chooser->plan->flow->edges[ms_link_edge(index)].is_case)
    return middle;
  MsRange from = range_of(chooser, link->from, ms_link_side(chooser->plan->flow, index));
  MsRange to = range_of(chooser, link->to, MS_SIDE_NONE);
  MsRange shared = {MAX(from.left, to.left), MIN(from.right, to.right)};
  return shared.left <= shared.right ? (shared.left + shared.right) / 2
                                     : (from.left + from.right) / 2;
}

static Way way_in(const Chooser *chooser, uint32_t index) {
  const MsRowLink *link = &chooser->plan->wiring->links[index];
  MsRange range = range_of(chooser, link->to, MS_SIDE_NONE);
  int64_t from = chooser->pins[index].from;
  if (link->kind == MS_LINK_OVER)
    return from < range.left ? BACK_LEFT : BACK_RIGHT;
  if (from < range.left)
    return FROM_LEFT;
  return from > range.right ? FROM_RIGHT : STRAIGHT;
}

/* Spaces the ports of the ways from `first` to `last` evenly within `room`. */
static void spread_ports(const bool *is_used, Way first, Way last, MsRange room, int64_t *ports) {
  int64_t n_used = 0;
  for (Way way = first; way <= last; way++)
    n_used += is_used[way];
  int64_t n_placed = 0;
  for (Way way = first; way <= last; way++)
    if (is_used[way])
      ports[way] = room.left + (room.right - room.left) * ++n_placed / (n_used + 1);
}

static void choose_entries(Chooser *chooser, uint32_t node, const uint32_t *links,
                           uint32_t n_links) {
  MsRange box = {chooser->x[node] - chooser->half_widths[node],
                 chooser->x[node] + chooser->half_widths[node]};
  MsRange straight = {box.right, box.left};
  bool is_used[N_WAYS] = {false};
  for (uint32_t i = 0; i < n_links; i++) {
    Way way = way_in(chooser, links[i]);
    is_used[way] = true;
    if (way == STRAIGHT) {
      straight.left = MIN(straight.left, chooser->pins[links[i]].from);
      straight.right = MAX(straight.right, chooser->pins[links[i]].from);
    }
  }
  int64_t ports[N_WAYS] = {0};
  if (is_used[STRAIGHT]) {
    spread_ports(is_used, BACK_LEFT, FROM_LEFT, (MsRange){box.left, straight.left}, ports);
    spread_ports(is_used, FROM_RIGHT, BACK_RIGHT, (MsRange){straight.right, box.right}, ports);
  } else {
    spread_ports(is_used, BACK_LEFT, BACK_RIGHT, box, ports);
  }
  for (uint32_t i = 0; i < n_links; i++) {
    Way way = way_in(chooser, links[i]);
    chooser->pins[links[i]].to = way == STRAIGHT ? chooser->pins[links[i]].from : ports[way];
  }
}

/* Two links that swap places across a channel would run together whichever had the higher track.
 * So the ports of bent links step aside from the lines that enter the channel from its other side.
 */

static bool is_bent_descent(const Chooser *chooser, uint32_t link) {
  return chooser->plan->wiring->links[link].kind == MS_LINK_DOWN &&
         chooser->pins[link].from != chooser->pins[link].to;
}

static int64_t cell_of(uint32_t row, int64_t x) {
  return ((int64_t)row << 40) + x / MS_LINE_CLEARANCE;
}

static unsigned hash_cell(const void *cell) {
  return (unsigned)(*(const uint64_t *)cell * UINT64_C(0x9e3779b97f4a7c15) >> 32);
}

static bool is_crowded(GHashTable *taken, int64_t cell) {
  for (int64_t near = cell - 1; near <= cell + 1; near++)
    if (g_hash_table_contains(taken, &near))
      return true;
  return false;
}

static void step_aside(GHashTable *taken, uint32_t row, MsRange range, int64_t *port) {
  int64_t step = 2 * *port < range.left + range.right ? MS_LINE_CLEARANCE : -MS_LINE_CLEARANCE;
  for (int i = 0; i < MAX_STEPS_ASIDE && is_crowded(taken, cell_of(row, *port)); i++)
    if (range.right - range.left > 2 * MS_LINE_CLEARANCE)
      *port += step;
}

/* Moves the exits if `moves_exits`, and otherwise the entries. */
static void avoid_overlaps(Chooser *chooser, bool moves_exits) {
  const MsFlow *flow = chooser->plan->flow;
  const MsWiring *wiring = chooser->plan->wiring;
  g_autofree int64_t *cells = g_new(int64_t, wiring->n_links);
  g_autoptr(GHashTable) taken = g_hash_table_new(hash_cell, g_int64_equal);
  for (uint32_t l = 0; l < wiring->n_links; l++) {
    cells[l] =
        cell_of(wiring->links[l].row, moves_exits ? chooser->pins[l].to : chooser->pins[l].from);
    if (is_bent_descent(chooser, l) && !(moves_exits && ms_flow_is_node(flow, wiring->links[l].to)))
      g_hash_table_add(taken, &cells[l]);
  }
  for (uint32_t l = 0; l < wiring->n_links; l++) {
    const MsRowLink *link = &wiring->links[l];
    if (!is_bent_descent(chooser, l))
      continue;
    if (!moves_exits)
      step_aside(taken, link->row, range_of(chooser, link->to, MS_SIDE_NONE), &chooser->pins[l].to);
    else if (!flow->edges[ms_link_edge(l)].is_case)
      step_aside(taken, link->row, range_of(chooser, link->from, ms_link_side(flow, l)),
                 &chooser->pins[l].from);
  }
}

MsPins *ms_choose_ports(const MsPlan *plan, const int64_t *x, const int64_t *half_widths) {
  const MsWiring *wiring = plan->wiring;
  uint32_t n_nodes = plan->flow->graph->n_nodes;
  Chooser chooser = {
      .plan = plan, .x = x, .half_widths = half_widths, .pins = g_new0(MsPins, wiring->n_links)};
  g_autofree uint32_t *targets = ms_node_array_new(wiring->n_links);
  for (uint32_t l = 0; l < wiring->n_links; l++) {
    if (ms_plan_draws(plan, l)) {
      targets[l] = wiring->links[l].to;
      chooser.pins[l] = (MsPins){.from = choose_exit(&chooser, l), .to = x[targets[l]]};
    }
  }
  avoid_overlaps(&chooser, true);
  g_auto(MsBuckets) entering = ms_buckets_sort(targets, wiring->n_links, n_nodes);
  for (uint32_t node = 0; node < n_nodes; node++)
    choose_entries(&chooser, node, entering.members + entering.start[node],
                   ms_buckets_size(&entering, node));
  avoid_overlaps(&chooser, false);
  return chooser.pins;
}
