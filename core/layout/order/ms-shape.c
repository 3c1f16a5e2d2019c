#include "layout/order/ms-shape.h"

#include "layout/ms-sort.h"

static void drop_idle_rows(MsShape *shape) {
  g_autofree uint32_t *rows = g_new(uint32_t, 2 * ((size_t)shape->n_members + shape->n_links));
  uint32_t n = 0;
  for (uint32_t m = 0; m < shape->n_members; m++) {
    rows[n++] = shape->spans[m].top;
    rows[n++] = shape->spans[m].bottom;
  }
  for (uint32_t l = 0; l < shape->n_links; l++) {
    rows[n++] = shape->links[l].row;
    rows[n++] = shape->links[l].row + (shape->links[l].kind == MS_LINK_DOWN);
  }
  n = shape->n_rows = ms_sort_unique(rows, n);
  for (uint32_t m = 0; m < shape->n_members; m++)
    shape->spans[m] = (MsRows){ms_lower_bound(rows, n, shape->spans[m].top),
                               ms_lower_bound(rows, n, shape->spans[m].bottom)};
  for (uint32_t l = 0; l < shape->n_links; l++)
    shape->links[l].row = ms_lower_bound(rows, n, shape->links[l].row);
}

static void find_bundles(MsShape *shape, const MsFlow *flow, const uint32_t *parts) {
  g_autofree uint32_t *lanes = g_new(uint32_t, shape->n_members);
  g_autofree int64_t *targets = g_new(int64_t, shape->n_members);
  uint32_t n_lanes = 0;
  for (uint32_t m = 0; m < shape->n_members; m++) {
    if (!ms_flow_is_node(flow, parts[m]) && parts[m] < flow->n_items) {
      const MsFlowEdge *edge = &flow->edges[parts[m] - flow->graph->n_nodes];
      targets[m] = 2 * (int64_t)edge->to + edge->is_back;
      lanes[n_lanes++] = m;
    }
  }
  ms_sort_by_key(lanes, n_lanes, targets);
  for (uint32_t i = 0; i < n_lanes; i++) {
    bool is_first = i == 0 || targets[lanes[i]] != targets[lanes[i - 1]];
    shape->bundles[lanes[i]] = is_first ? lanes[i] : shape->bundles[lanes[i - 1]];
  }
}

MsShape *ms_shape_new(const MsFlow *flow, const MsRows *spans, const uint32_t *parts,
                      uint32_t n_members, MsRowLink *links, uint32_t n_links) {
  MsShape *shape = g_new(MsShape, 1);
  *shape = (MsShape){.n_members = n_members,
                     .n_links = n_links,
                     .n_rows = 0,
                     .spans = g_new0(MsRows, n_members),
                     .bundles = ms_node_array_new(n_members),
                     .links = links};
  for (uint32_t m = 0; m < n_members; m++)
    shape->spans[m] = spans[parts[m]];
  find_bundles(shape, flow, parts);
  drop_idle_rows(shape);
  return shape;
}

void ms_shape_free(MsShape *shape) {
  if (!shape)
    return;
  g_free(shape->spans);
  g_free(shape->bundles);
  g_free(shape->links);
  g_free(shape);
}

unsigned ms_shape_hash(const void *data) {
  const MsShape *shape = data;
  unsigned hash = shape->n_members;
  for (uint32_t m = 0; m < shape->n_members; m++)
    hash = (hash * 31 + shape->spans[m].top) * 31 + shape->spans[m].bottom;
  for (uint32_t l = 0; l < shape->n_links; l++)
    hash = (hash * 31 + shape->links[l].from) * 31 + shape->links[l].to;
  return hash;
}

gboolean ms_shape_equal(const void *a, const void *b) {
  const MsShape *left = a;
  const MsShape *right = b;
  return left->n_members == right->n_members && left->n_links == right->n_links &&
         memcmp(left->spans, right->spans, left->n_members * sizeof(MsRows)) == 0 &&
         memcmp(left->bundles, right->bundles, left->n_members * sizeof(uint32_t)) == 0 &&
         (left->n_links == 0 ||
          memcmp(left->links, right->links, left->n_links * sizeof(MsRowLink)) == 0);
}

uint32_t *ms_shape_new_order(const MsShape *shape) {
  uint32_t *order = g_new(uint32_t, shape->n_members);
  for (uint32_t m = 0; m < shape->n_members; m++)
    order[m] = m;
  return order;
}

/* Crossings are counted in one sweep down the rows, with Fenwick trees over the positions. */
typedef struct {
  const MsShape *shape;
  uint32_t *positions;
  int32_t *standing; /* The members in the current row. */
  int32_t *landed;   /* The lower ends of the row's links that have been counted. */
} Counter;

static void tally(const Counter *counter, int32_t *tree, uint32_t member, int32_t change) {
  for (uint32_t i = counter->positions[member] + 1; i <= counter->shape->n_members; i += i & -i)
    tree[i] += change;
}

static uint32_t count_before(const int32_t *tree, uint32_t position) {
  int32_t count = 0;
  for (uint32_t i = position; i > 0; i -= i & -i)
    count += tree[i];
  return count;
}

static uint32_t count_between(const Counter *counter, const MsRowLink *link) {
  uint32_t from = counter->positions[link->from];
  uint32_t to = counter->positions[link->to];
  return count_before(counter->standing, MAX(from, to)) -
         count_before(counter->standing, MIN(from, to) + 1);
}

static uint64_t count_turns(const Counter *counter, const uint32_t *links, uint32_t n_links) {
  uint64_t count = 0;
  for (uint32_t i = 0; i < n_links; i++) {
    const MsRowLink *link = &counter->shape->links[links[i]];
    if (link->kind != MS_LINK_DOWN)
      count += count_between(counter, link);
  }
  return count;
}

/* `links` are in the order in which they leave the row. */
static uint64_t count_descents(const Counter *counter, const uint32_t *links, uint32_t n_links) {
  const MsRowLink *all = counter->shape->links;
  uint64_t count = 0;
  uint32_t n_landed = 0;
  for (uint32_t i = 0; i < n_links; i++) {
    const MsRowLink *link = &all[links[i]];
    if (link->kind != MS_LINK_DOWN)
      continue;
    uint32_t to = counter->positions[link->to];
    count += count_between(counter, link) + n_landed++ - count_before(counter->landed, to + 1);
    tally(counter, counter->landed, link->to, 1);
  }
  for (uint32_t i = 0; i < n_links; i++)
    if (all[links[i]].kind == MS_LINK_DOWN)
      tally(counter, counter->landed, all[links[i]].to, -1);
  return count;
}

static MsBuckets sort_links(const MsShape *shape, const uint32_t *positions) {
  g_autofree uint32_t *rows = g_new(uint32_t, shape->n_links);
  g_autofree int64_t *keys = g_new(int64_t, shape->n_links);
  for (uint32_t l = 0; l < shape->n_links; l++) {
    const MsRowLink *link = &shape->links[l];
    rows[l] = link->row;
    keys[l] = (int64_t)positions[link->from] * shape->n_members + positions[link->to];
  }
  MsBuckets links = ms_buckets_sort(rows, shape->n_links, shape->n_rows);
  for (uint32_t row = 0; row < shape->n_rows; row++)
    ms_sort_by_key(links.members + links.start[row], ms_buckets_size(&links, row), keys);
  return links;
}

uint64_t ms_shape_count_crossings(const MsShape *shape, const uint32_t *order) {
  g_autofree uint32_t *positions = g_new0(uint32_t, shape->n_members);
  g_autofree int32_t *standing = g_new0(int32_t, shape->n_members + 1);
  g_autofree int32_t *landed = g_new0(int32_t, shape->n_members + 1);
  for (uint32_t i = 0; i < shape->n_members; i++)
    positions[order[i]] = i;
  Counter counter = {
      .shape = shape, .positions = positions, .standing = standing, .landed = landed};
  g_auto(MsBuckets) links = sort_links(shape, positions);
  g_auto(MsRowEnds) ends = ms_row_ends_sort(shape->spans, shape->n_members, shape->n_rows);

  uint64_t count = 0;
  for (uint32_t row = 0; row < shape->n_rows; row++) {
    const uint32_t *own = links.members + links.start[row];
    for (uint32_t i = ends.tops.start[row]; i < ends.tops.start[row + 1]; i++)
      tally(&counter, standing, ends.tops.members[i], 1);
    count += count_turns(&counter, own, ms_buckets_size(&links, row));
    for (uint32_t i = ends.bottoms.start[row]; i < ends.bottoms.start[row + 1]; i++)
      tally(&counter, standing, ends.bottoms.members[i], -1);
    count += count_descents(&counter, own, ms_buckets_size(&links, row));
  }
  return count;
}
