/* Links that go the same way to one pin, or from one switch, form a net and share a track. Nets are
 * dropped into their channel one by one, in an order that avoids crossings, and each comes to rest
 * under the nets that it overlaps. */
#include "layout/route/ms-tracks.h"

#include "layout/ms-metrics.h"
#include "layout/ms-sort.h"

/* Kept free beyond each end of a net. */
enum {
  END_CLEARANCE = 5
};

/* From the top of a channel down. */
typedef enum {
  TURNS_UNDER,
  GOES_RIGHT,
  GOES_LEFT,
  TURNS_OVER
} Course;

typedef struct {
  MsRange extent;
  uint32_t track;
} Net;

typedef struct {
  const MsPlan *plan;
  const MsPins *pins;
  const uint32_t *links;
  uint32_t n_links;
  uint32_t *net_of; /* By index into `links`. */
  Net *nets;
  int64_t *priorities; /* By net. */
  uint32_t n_nets;
} Channel;

static bool leaves_switch(const Channel *channel, uint32_t link) {
  uint32_t edge = ms_link_edge(link);
  return link == ms_departure(edge) && channel->plan->flow->edges[edge].is_case;
}

/* The pin that a link has in common with the rest of its net. */
static int64_t hub_of(const Channel *channel, uint32_t link) {
  return leaves_switch(channel, link) ? channel->pins[link].from : channel->pins[link].to;
}

static int64_t net_key(const Channel *channel, uint32_t link) {
  bool goes_right = channel->pins[link].from < channel->pins[link].to;
  int64_t key = hub_of(channel, link) * MS_N_LINK_KINDS + channel->plan->wiring->links[link].kind;
  return (key * 2 + leaves_switch(channel, link)) * 2 + goes_right;
}

/* Turns nest, narrow within wide. Of two nets that go the same way, the one ahead goes first. */
static int64_t priority_of(const Channel *channel, uint32_t link, MsRange extent) {
  const int64_t step = INT64_C(1) << 56;
  MsLinkKind kind = channel->plan->wiring->links[link].kind;
  if (kind == MS_LINK_UNDER)
    return TURNS_UNDER * step + (extent.right - extent.left);
  if (kind == MS_LINK_OVER)
    return TURNS_OVER * step - (extent.right - extent.left);
  if (channel->pins[link].from < channel->pins[link].to)
    return GOES_RIGHT * step - (extent.left + extent.right);
  return GOES_LEFT * step + extent.left + extent.right;
}

/* The links are sorted by `keys`, so two nets that meet at a hub are next to each other. They stop
 * short of it, which lets them be one line. */
static void gather_nets(Channel *channel, const int64_t *keys) {
  for (uint32_t i = 0; i < channel->n_links; i++) {
    uint32_t link = channel->links[i];
    const MsPins *pins = &channel->pins[link];
    MsRange extent = {MIN(pins->from, pins->to) - END_CLEARANCE,
                      MAX(pins->from, pins->to) + END_CLEARANCE};
    if (i == 0 || keys[link] != keys[channel->links[i - 1]])
      channel->nets[channel->n_nets++].extent = extent;
    uint32_t net = channel->net_of[i] = channel->n_nets - 1;
    MsRange *whole = &channel->nets[net].extent;
    *whole = (MsRange){MIN(whole->left, extent.left), MAX(whole->right, extent.right)};
    channel->priorities[net] = priority_of(channel, link, *whole);
  }
  for (uint32_t i = 1; i < channel->n_links; i++) {
    if ((keys[channel->links[i]] ^ keys[channel->links[i - 1]]) != 1)
      continue;
    MsRange *a = &channel->nets[channel->net_of[i - 1]].extent;
    MsRange *b = &channel->nets[channel->net_of[i]].extent;
    int64_t hub = hub_of(channel, channel->links[i]);
    (a->left < b->left ? a : b)->right = hub - 1;
    (a->left < b->left ? b : a)->left = hub + 1;
  }
}

/* An end is twice an index into the channel's links, plus one for the link's far end. */
static bool comes_from_above(const Channel *channel, uint32_t end) {
  MsLinkKind kind = channel->plan->wiring->links[channel->links[end / 2]].kind;
  return kind == MS_LINK_DOWN ? end % 2 == 0 : kind == MS_LINK_UNDER;
}

typedef struct {
  uint32_t node; /* One more than the number of a net. */
  int64_t x;
} Sighting;

/* Where one net comes down from above and another goes on down, the first must be the higher, or
 * their lines would run together. Appends an edge from the lower net to the higher, each plus 1. */
static void find_conflicts(const Channel *channel, GArray *edges) {
  uint32_t n_ends = 2 * channel->n_links;
  g_autofree uint32_t *ends = g_new(uint32_t, n_ends);
  g_autofree int64_t *x = g_new(int64_t, n_ends);
  for (uint32_t end = 0; end < n_ends; end++) {
    const MsPins *pins = &channel->pins[channel->links[end / 2]];
    ends[end] = end;
    x[end] = end % 2 ? pins->to : pins->from;
  }
  ms_sort_by_key(ends, n_ends, x);
  /* The last two nets seen from either side, since two nets can meet at one pin. */
  Sighting latest[2][2] = {0};
  for (uint32_t i = 0; i < n_ends; i++) {
    bool is_above = comes_from_above(channel, ends[i]);
    Sighting own = {.node = channel->net_of[ends[i] / 2] + 1, .x = x[ends[i]]};
    if (latest[is_above][0].node != own.node)
      latest[is_above][1] = latest[is_above][0];
    latest[is_above][0] = own;
    for (int k = 0; k < 2; k++) {
      Sighting other = latest[!is_above][k];
      MsEdge edge = is_above ? (MsEdge){other.node, own.node} : (MsEdge){own.node, other.node};
      if (other.node != 0 && own.x - other.x < MS_LINE_CLEARANCE)
        g_array_append_val(edges, edge);
    }
  }
}

/* The postorder of this search has the nets by priority, but each after those that must be above
 * it. Node 0 is not a net. */
static MsDfs *order_nets(const Channel *channel) {
  g_autofree uint32_t *nets = g_new(uint32_t, channel->n_nets);
  g_autoptr(GArray) edges = g_array_new(false, false, sizeof(MsEdge));
  for (uint32_t net = 0; net < channel->n_nets; net++)
    nets[net] = net;
  ms_sort_by_key(nets, channel->n_nets, channel->priorities);
  for (uint32_t i = 0; i < channel->n_nets; i++) {
    MsEdge edge = {0, nets[i] + 1};
    g_array_append_val(edges, edge);
  }
  find_conflicts(channel, edges);
  g_autoptr(MsGraph) graph = ms_graph_new(channel->n_nets + 1, (MsEdge *)edges->data, edges->len);
  return ms_dfs_new(graph);
}

/* How deep the channel is filled along its length, as a segment tree. */
typedef struct {
  uint32_t all;  /* The depth that holds for the node's whole stretch. */
  uint32_t most; /* The greatest depth anywhere in it. */
} Depth;

/* Fills the stretch from leaf `left` to leaf `right` to one more than its greatest depth, and
 * returns that depth. */
static uint32_t fill(Depth *tree, uint32_t left, uint32_t right) {
  uint32_t depth = 0;
  for (uint32_t l = left, r = right + 1; l < r; l = (l + 1) / 2, r /= 2)
    depth = MAX(depth, MAX(l % 2 ? tree[l].most : 0, r % 2 ? tree[r - 1].most : 0));
  for (uint32_t l = left, r = right; r > 0; l /= 2, r /= 2)
    depth = MAX(depth, MAX(tree[l].all, tree[r].all));

  for (uint32_t l = left, r = right + 1; l < r; l = (l + 1) / 2, r /= 2) {
    if (l % 2)
      tree[l] = (Depth){.all = depth + 1, .most = depth + 1};
    if (r % 2)
      tree[r - 1] = (Depth){.all = depth + 1, .most = depth + 1};
  }
  for (uint32_t l = left, r = right; r > 0; l /= 2, r /= 2) {
    tree[l].most = MAX(tree[l].most, depth + 1);
    tree[r].most = MAX(tree[r].most, depth + 1);
  }
  return depth;
}

static void stack_nets(Channel *channel) {
  uint32_t n_ends = 2 * channel->n_nets;
  uint32_t n_leaves = 1U << g_bit_storage(n_ends);
  g_autofree uint32_t *ends = g_new(uint32_t, n_ends);
  g_autofree int64_t *keys = g_new(int64_t, n_ends);
  g_autofree uint32_t *leaves = g_new0(uint32_t, n_ends);
  for (uint32_t end = 0; end < n_ends; end++) {
    MsRange extent = channel->nets[end / 2].extent;
    ends[end] = end;
    keys[end] = end % 2 ? 2 * extent.right + 1 : 2 * extent.left;
  }
  ms_sort_by_key(ends, n_ends, keys);
  for (uint32_t i = 0; i < n_ends; i++)
    leaves[ends[i]] = n_leaves + i;

  g_autofree Depth *tree = g_new0(Depth, 2 * (size_t)n_leaves);
  g_autoptr(MsDfs) order = order_nets(channel);
  for (uint32_t i = order->n_reached; i-- > 1;) {
    size_t net = order->rpo[i] - 1;
    channel->nets[net].track = fill(tree, leaves[2 * net], leaves[2 * net + 1]);
  }
}

/* Returns the number of tracks. `keys` is scratch space, by link. */
static uint32_t route_channel(Channel *channel, uint32_t *links, int64_t *keys,
                              uint32_t *track_of) {
  g_autofree uint32_t *net_of = g_new0(uint32_t, channel->n_links);
  g_autofree Net *nets = g_new0(Net, channel->n_links);
  g_autofree int64_t *priorities = g_new0(int64_t, channel->n_links);
  for (uint32_t i = 0; i < channel->n_links; i++)
    keys[links[i]] = net_key(channel, links[i]);
  ms_sort_by_key(links, channel->n_links, keys);
  *channel = (Channel){.plan = channel->plan,
                       .pins = channel->pins,
                       .links = links,
                       .n_links = channel->n_links,
                       .net_of = net_of,
                       .nets = nets,
                       .priorities = priorities};
  gather_nets(channel, keys);
  if (channel->n_nets > 1)
    stack_nets(channel);

  uint32_t n_tracks = 0;
  for (uint32_t i = 0; i < channel->n_links; i++) {
    track_of[links[i]] = nets[net_of[i]].track;
    n_tracks = MAX(n_tracks, track_of[links[i]] + 1);
  }
  return n_tracks;
}

MsTracks ms_tracks_assign(const MsPlan *plan, const MsPins *pins) {
  const MsWiring *wiring = plan->wiring;
  uint32_t n_channels = plan->flow->n_rows + 1;
  MsTracks tracks = {.track_of = g_new0(uint32_t, wiring->n_links),
                     .n_tracks = g_new0(uint32_t, n_channels)};
  g_autofree uint32_t *channels = ms_node_array_new(wiring->n_links);
  g_autofree int64_t *keys = g_new(int64_t, wiring->n_links);
  for (uint32_t l = 0; l < wiring->n_links; l++)
    if (pins[l].from != pins[l].to)
      channels[l] = ms_link_channel(&wiring->links[l]);
  g_auto(MsBuckets) bent = ms_buckets_sort(channels, wiring->n_links, n_channels);
  for (uint32_t c = 0; c < n_channels; c++) {
    Channel channel = {.plan = plan, .pins = pins, .n_links = ms_buckets_size(&bent, c)};
    tracks.n_tracks[c] =
        route_channel(&channel, bent.members + bent.start[c], keys, tracks.track_of);
  }
  return tracks;
}

void ms_tracks_clear(MsTracks *tracks) {
  g_clear_pointer(&tracks->track_of, g_free);
  g_clear_pointer(&tracks->n_tracks, g_free);
}
