#include "layout/order/ms-whole.h"

#include "layout/ms-sort.h"
#include "layout/order/ms-sifting.h"

MsWhole ms_whole_new(const MsFlow *flow, const uint32_t *positions, bool merges) {
  /* No two items have one position, so as pieces they keep all lanes apart. */
  MsWhole whole = {.flow = flow,
                   .wiring = ms_wiring_new(flow, positions, merges ? NULL : positions),
                   .items = g_new0(uint32_t, flow->n_items)};
  g_auto(MsBuckets) sorted = ms_buckets_sort(positions, flow->n_items, flow->n_items);
  g_autofree uint32_t *numbers = g_new0(uint32_t, flow->n_items);
  uint32_t n_members = 0;
  for (uint32_t i = 0; i < flow->n_items; i++) {
    if (ms_wiring_shows(whole.wiring, flow, sorted.members[i])) {
      numbers[sorted.members[i]] = n_members;
      whole.items[n_members++] = sorted.members[i];
    }
  }
  MsRowLink *links = g_new(MsRowLink, whole.wiring->n_links);
  uint32_t n_links = 0;
  for (uint32_t l = 0; l < whole.wiring->n_links; l++) {
    MsRowLink link = whole.wiring->links[l];
    if (link.kind != MS_LINK_ABSENT)
      links[n_links++] = (MsRowLink){
          .kind = link.kind, .from = numbers[link.from], .to = numbers[link.to], .row = link.row};
  }
  whole.shape = ms_shape_new(flow, flow->spans, whole.items, n_members, links, n_links);
  whole.order = ms_shape_new_order(whole.shape);
  return whole;
}

void ms_whole_clear(MsWhole *whole) {
  ms_wiring_free(whole->wiring);
  ms_shape_free(whole->shape);
  g_free(whole->items);
  g_free(whole->order);
}

uint64_t ms_whole_sift(MsWhole *whole, const bool *movable) {
  g_autofree bool *members = g_new(bool, whole->shape->n_members);
  for (uint32_t m = 0; m < whole->shape->n_members; m++)
    members[m] = movable[whole->items[m]];
  return ms_sift(whole->shape, whole->order, members);
}

/* Guests stand beside their hosts, so that they join them again. */
uint32_t *ms_whole_positions(const MsWhole *whole) {
  const MsFlow *flow = whole->flow;
  g_autofree int64_t *places = g_new0(int64_t, flow->n_items);
  for (uint32_t i = 0; i < whole->shape->n_members; i++)
    places[whole->items[whole->order[i]]] = i;
  for (uint32_t e = 0; e < flow->graph->n_edges; e++)
    places[ms_flow_lane(flow, e)] = places[ms_flow_lane(flow, whole->wiring->host[e])];
  return ms_positions_by_key(flow->n_items, places, NULL);
}

uint32_t *ms_positions_by_key(uint32_t n_items, const int64_t *keys, const int64_t *ties) {
  g_autofree uint32_t *sorted = g_new(uint32_t, n_items);
  for (uint32_t item = 0; item < n_items; item++)
    sorted[item] = item;
  if (ties)
    ms_sort_by_key(sorted, n_items, ties);
  ms_sort_by_key(sorted, n_items, keys);
  uint32_t *positions = g_new0(uint32_t, n_items);
  for (uint32_t i = 0; i < n_items; i++)
    positions[sorted[i]] = i;
  return positions;
}
