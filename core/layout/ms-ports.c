#include "layout/ms-ports.h"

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
  MsRange from = range_of(chooser, link->from, link->side);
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

MsPins *ms_choose_ports(const MsPlan *plan, const int64_t *x, const int64_t *half_widths) {
  const MsWiring *wiring = plan->wiring;
  uint32_t n_nodes = plan->flow->graph->n_nodes;
  Chooser chooser = {plan, x, half_widths, g_new0(MsPins, wiring->n_links)};
  g_autofree uint32_t *targets = ms_node_array_new(wiring->n_links);
  for (uint32_t l = 0; l < wiring->n_links; l++) {
    if (ms_plan_draws(plan, l)) {
      targets[l] = wiring->links[l].to;
      chooser.pins[l] = (MsPins){choose_exit(&chooser, l), x[targets[l]]};
    }
  }
  g_auto(MsBuckets) entering = ms_buckets_sort(targets, wiring->n_links, n_nodes);
  for (uint32_t node = 0; node < n_nodes; node++)
    choose_entries(&chooser, node, entering.members + entering.start[node],
                   ms_buckets_size(&entering, node));
  return chooser.pins;
}
