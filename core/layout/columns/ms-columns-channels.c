/* The sideways parts of edges, which decide how far apart rows and columns are: tracks in the
 * channels, and the way from one column under it, up the gutter and over the top to another. */
#include "layout/columns/ms-columns-private.h"
#include "layout/ms-sort.h"

#include <stdlib.h>

enum {
  STEM = 8,     /* From a row to the first track. */
  LANDING = 10, /* From the last track to the next row, or */
  FRAME_LANDING = 6,
  /* Ports that keep clear of the grid, and so of other edges' vertical lines. */
  SIDE_EXIT = 4,
  SIDE_ENTRY = 12,
  CORNER = 16, /* Of a part's reach, what is too near the corner for a port. */
  GUTTER = 8,
  STEP = 4, /* Tracks are packed to this precision. */
};

static MsHop hop_between(const MsWrapping *wrapping, uint32_t channel, uint32_t upper,
                         uint32_t lower) {
  return (MsHop){channel, upper, lower, wrapping->parts[upper].x, wrapping->parts[lower].x};
}

/* Whether a back edge can leave from the side of its node. */
static bool sees_lane(const MsWrapping *wrapping, uint32_t node, uint32_t lane) {
  const MsBuckets *rows = &wrapping->ranking->rows;
  uint32_t row = wrapping->ranking->row_of[node];
  for (uint32_t i = rows->start[row]; i < rows->start[row + 1]; i++) {
    int32_t x = wrapping->parts[rows->members[i]].x;
    if (x > wrapping->parts[node].x && x < wrapping->parts[lane].x)
      return false;
  }
  return true;
}

static void make_hops(MsWrapping *wrapping, const MsFlowEdge *edge, MsWay *way) {
  uint32_t below = ms_part_row(&wrapping->parts[edge->from]) + 1;
  way->hops[0] = way->hops[1] = (MsHop){.channel = MS_NO_NODE};
  if (edge->is_back && !sees_lane(wrapping, edge->from, way->lanes[1])) {
    way->hops[1] = hop_between(wrapping, below, edge->from, way->lanes[1]);
    wrapping->channels[below].turns_back = true;
  }
  if (edge->is_back || edge->is_hidden)
    return;
  bool direct = way->lanes[0] == MS_NO_NODE;
  way->hops[0] = hop_between(wrapping, below, edge->from, direct ? edge->to : way->lanes[0]);
  if (!direct)
    way->hops[1] =
        hop_between(wrapping, ms_part_row(&wrapping->parts[edge->to]), way->lanes[1], edge->to);
}

/* The hops of one channel. Each is number 2 × edge + end. */
typedef struct {
  MsWrapping *wrapping;
  uint32_t *hops;
  uint32_t n_hops;
  int32_t least_x;
  MsSkyline *tracks;
  /* By place: the last channel, counting from 1, in which a line there comes from above, or sets
   * out downwards as a lane. */
  uint32_t *comes_down;
  uint32_t *starts_lane;
  int64_t *keys; /* By hop. */
} Router;

static MsHop *hop_at(const Router *router, uint32_t index) {
  return &router->wrapping->ways[router->hops[index] / 2].hops[router->hops[index] % 2];
}

static uint32_t place_of(const Router *router, int32_t x) {
  return (uint32_t)(x - router->least_x) / STEP;
}

/* Hops that fork share a track by their upper part, and others by their lower one. */
static bool forks(const MsWrapping *wrapping, const MsHop *hop) {
  const MsFlow *flow = wrapping->ranking->flow;
  const MsColumnPart *upper = &wrapping->parts[hop->upper];
  return upper->kind == MS_PART_NODE ? ms_graph_n_succs(flow->graph, upper->id) > 1
                                     : ms_edge_fans_out(&flow->edges[upper->id], flow->graph);
}

static void choose_ports(Router *router, uint32_t stamp) {
  const MsWrapping *wrapping = router->wrapping;
  for (uint32_t i = 0; i < router->n_hops; i++) {
    const MsHop *hop = hop_at(router, i);
    router->comes_down[place_of(router, hop->from)] = stamp;
    if (wrapping->parts[hop->lower].kind == MS_PART_LANE)
      router->starts_lane[place_of(router, hop->to)] = stamp;
  }
  for (uint32_t i = 0; i < router->n_hops; i++) {
    MsHop *hop = hop_at(router, i);
    const MsColumnPart *upper = &wrapping->parts[hop->upper];
    const MsColumnPart *lower = &wrapping->parts[hop->lower];
    int32_t distance = abs(hop->to - hop->from);
    int32_t way = hop->to > hop->from ? 1 : -1;
    if (distance == 0)
      continue;
    if (lower->kind == MS_PART_NODE && distance <= lower->left - CORNER)
      hop->to = hop->from;
    else if (upper->kind == MS_PART_NODE && !forks(wrapping, hop) &&
             distance <= upper->left - CORNER)
      hop->from = hop->to;
    if (hop->from == hop->to)
      continue;
    if (lower->kind == MS_PART_NODE && router->comes_down[place_of(router, hop->to)] == stamp)
      hop->to -= way * SIDE_ENTRY;
    if (upper->kind == MS_PART_NODE && router->starts_lane[place_of(router, hop->from)] == stamp)
      hop->from += way * SIDE_EXIT;
  }
}

/* Forks go above joins. Of two that run the same way, the one that starts further on goes above,
 * so that they do not cross. */
static int64_t turn_of(const MsWrapping *wrapping, const MsHop *hop) {
  bool fork = forks(wrapping, hop);
  uint32_t shared = fork ? hop->upper : hop->lower;
  int64_t x = wrapping->parts[shared].x;
  int64_t order = (hop->to > hop->from ? -x : x) / MS_COLUMN_GRID;
  return (fork ? 0 : (int64_t)1 << 60) + order * ((int64_t)1 << 32) + shared;
}

static uint32_t lay_tracks(Router *router) {
  uint32_t n_bent = 0;
  for (uint32_t i = 0; i < router->n_hops; i++)
    if (hop_at(router, i)->from != hop_at(router, i)->to)
      router->hops[n_bent++] = router->hops[i];
  /* Those that share a part all take the turn of the first. */
  for (uint32_t i = 0; i < n_bent; i++)
    router->keys[router->hops[i]] =
        (int64_t)(forks(router->wrapping, hop_at(router, i)) ? hop_at(router, i)->upper
                                                             : ~hop_at(router, i)->lower);
  ms_sort_by_key(router->hops, n_bent, router->keys);
  for (uint32_t i = 0, end = 0; i < n_bent; i = end) {
    int64_t net = router->keys[router->hops[i]];
    for (; end < n_bent && router->keys[router->hops[end]] == net; end++)
      router->keys[router->hops[end]] = turn_of(router->wrapping, hop_at(router, i));
  }
  ms_sort_by_key(router->hops, n_bent, router->keys);

  int32_t n_tracks = 0;
  ms_skyline_flatten(router->tracks);
  for (uint32_t i = 0, end = 0; i < n_bent; i = end) {
    uint32_t first = UINT32_MAX, last = 0;
    for (; end < n_bent && router->keys[router->hops[end]] == router->keys[router->hops[i]];
         end++) {
      const MsHop *hop = hop_at(router, end);
      first = MIN(first, place_of(router, MIN(hop->from, hop->to)));
      last = MAX(last, place_of(router, MAX(hop->from, hop->to)));
    }
    int32_t track = MAX(ms_skyline_highest(router->tracks, first, last), 0);
    ms_skyline_raise(router->tracks, first, last + 1, track + 1);
    n_tracks = MAX(n_tracks, track + 1);
    for (uint32_t h = i; h < end; h++)
      hop_at(router, h)->track = (uint32_t)track;
  }
  return (uint32_t)n_tracks;
}

static void route_channels(MsWrapping *wrapping) {
  const MsFlow *flow = wrapping->ranking->flow;
  uint32_t n_hops = 2 * flow->graph->n_edges;
  g_autofree uint32_t *channel_of = g_new(uint32_t, n_hops);
  for (uint32_t hop = 0; hop < n_hops; hop++) {
    if (hop % 2 == 0)
      make_hops(wrapping, &flow->edges[hop / 2], &wrapping->ways[hop / 2]);
    channel_of[hop] = wrapping->ways[hop / 2].hops[hop % 2].channel;
  }
  g_auto(MsBuckets) hops = ms_buckets_sort(channel_of, n_hops, wrapping->n_channels);
  int32_t reach = 0;
  for (uint32_t column = 0; column < wrapping->n_columns; column++) {
    const MsColumnPart *whole = &wrapping->parts[flow->graph->n_nodes + column];
    reach = MAX(reach, MAX(whole->left, whole->right));
  }
  uint32_t n_places = 2 * (uint32_t)reach / STEP + 2;
  Router router = {.wrapping = wrapping,
                   .least_x = -reach,
                   .tracks = ms_skyline_new(wrapping->arena, n_places),
                   .comes_down = ms_arena_new0(wrapping->arena, uint32_t, n_places),
                   .starts_lane = ms_arena_new0(wrapping->arena, uint32_t, n_places),
                   .keys = ms_arena_new0(wrapping->arena, int64_t, n_hops)};
  for (uint32_t channel = 0; channel < wrapping->n_channels; channel++) {
    router.n_hops = ms_buckets_size(&hops, channel);
    if (router.n_hops == 0)
      continue;
    router.hops = &hops.members[hops.start[channel]];
    choose_ports(&router, channel + 1);
    wrapping->channels[channel].n_tracks = lay_tracks(&router);
  }
}

static void note_frame(MsWrapping *wrapping, const MsColumnPart *frame) {
  MsChannel *above = &wrapping->channels[frame->levels.top / 2];
  MsChannel *below = &wrapping->channels[(frame->levels.bottom + 1) / 2];
  if (!ms_part_resumes(frame))
    above->opens = true;
  else
    above->n_resumed =
        MAX(above->n_resumed, wrapping->ranking->flow->loops->loops[frame->id].depth);
  if (frame->levels.bottom % 2)
    below->n_closing = MAX(below->n_closing, frame->nesting + 1);
}

static double space_channel(MsChannel *channel, double y) {
  double closings =
      channel->n_closing ? MS_FRAME_DROP + (channel->n_closing - 1) * MS_FRAME_CLEARANCE : 0;
  double tracks = STEM + (MAX(channel->n_tracks, 1) - 1) * MS_COLUMN_PITCH;
  y += channel->n_resumed * MS_LOOP_LABEL_HEIGHT;
  channel->closings = y + (channel->turns_back ? tracks : 0);
  channel->tracks = y + (channel->turns_back ? 0 : closings) + STEM;
  y += closings + (closings && !channel->n_tracks ? 0 : tracks);
  return channel->bottom = y + (channel->opens ? FRAME_LANDING + MS_LOOP_LABEL_HEIGHT : LANDING);
}

static void space_column(MsWrapping *wrapping, uint32_t index) {
  const MsRanking *ranking = wrapping->ranking;
  MsColumn *column = &wrapping->columns[index];
  double y = 0;
  for (uint32_t channel = column->first; channel < column->last; channel++) {
    double top = y = space_channel(&wrapping->channels[channel], y);
    uint32_t row = channel - index;
    for (uint32_t i = ranking->rows.start[row]; i < ranking->rows.start[row + 1]; i++)
      y = MAX(y, top + ranking->sizes[ranking->rows.members[i]].height);
  }
  column->bottom = space_channel(&wrapping->channels[column->last], y);
}

/* The lanes that leave a column turn around its corner one inside another. */
static void place_columns(MsWrapping *wrapping) {
  MsColumnPart *parts = wrapping->parts;
  g_autofree uint32_t *left_from = g_new(uint32_t, wrapping->n_parts);
  g_autofree int64_t *keys = g_new(int64_t, wrapping->n_parts);
  for (uint32_t i = 0; i < wrapping->n_parts; i++) {
    left_from[i] = parts[i].leaves ? parts[i].column : MS_NO_NODE;
    keys[i] = -parts[i].x;
  }
  g_auto(MsBuckets) leaving = ms_buckets_sort(left_from, wrapping->n_parts, wrapping->n_columns);
  MsSize size = {MS_COLUMN_MARGIN, 0};
  for (uint32_t c = 0; c < wrapping->n_columns; c++) {
    const MsColumnPart *whole = &parts[wrapping->ranking->flow->graph->n_nodes + c];
    MsColumn *column = &wrapping->columns[c];
    uint32_t count = ms_buckets_size(&leaving, c);
    space_column(wrapping, c);
    column->x = size.width + whole->left;
    size.width = column->x + whole->right;
    size.height = MAX(size.height, column->bottom + count * MS_COLUMN_PITCH);
    if (count > 1)
      ms_sort_by_key(&leaving.members[leaving.start[c]], count, keys);
    for (uint32_t i = 0; i < count; i++) {
      MsColumnPart *lane = &parts[leaving.members[leaving.start[c] + i]];
      lane->under = column->bottom + (i + 1) * MS_COLUMN_PITCH;
      lane->gutter = size.width + GUTTER + i * MS_COLUMN_PITCH;
    }
    size.width += count ? 2 * GUTTER + (count - 1) * MS_COLUMN_PITCH : 0;
  }
  wrapping->size = size;
}

/* Each bundle has one track over the columns, the short ones lowest. */
static void bridge_columns(MsWrapping *wrapping) {
  const MsRanking *ranking = wrapping->ranking;
  uint32_t n_edges = ranking->flow->graph->n_edges;
  MsColumnPart *parts = wrapping->parts;
  g_autofree MsRows *spans = g_new0(MsRows, n_edges);
  g_autofree int64_t *keys = g_new(int64_t, n_edges);
  g_autofree uint32_t *bundles = g_new(uint32_t, n_edges);
  uint32_t count = 0;
  for (uint32_t e = 0; e < n_edges; e++) {
    const uint32_t *lanes = wrapping->ways[e].lanes;
    if (lanes[0] == lanes[1])
      continue;
    MsRows *span = &spans[ranking->bundle_of[e]];
    uint32_t first = (uint32_t)parts[lanes[0]].gutter / STEP;
    uint32_t last =
        (uint32_t)(wrapping->columns[parts[lanes[1]].column].x + parts[lanes[1]].x) / STEP;
    if (span->bottom == 0) {
      bundles[count++] = ranking->bundle_of[e];
      span->top = first;
    }
    *span = (MsRows){MIN(span->top, first), MAX(span->bottom, last)};
    keys[ranking->bundle_of[e]] = span->bottom - span->top;
  }
  ms_sort_by_key(bundles, count, keys);
  MsSkyline *tracks = ms_skyline_new(wrapping->arena, (uint32_t)wrapping->size.width / STEP + 1);
  wrapping->top = 0;
  for (uint32_t i = 0; i < count; i++) {
    MsRows span = spans[bundles[i]];
    int32_t height = MAX(ms_skyline_highest(tracks, span.top, span.bottom), 0) + MS_COLUMN_PITCH;
    ms_skyline_raise(tracks, span.top, span.bottom, height);
    keys[bundles[i]] = height;
    wrapping->top = MAX(wrapping->top, height + MS_COLUMN_MARGIN);
  }
  for (uint32_t i = 0; i < wrapping->n_parts; i++)
    if (parts[i].leaves)
      parts[i].over = (double)-keys[parts[i].id];
}

void ms_wrapping_space(MsWrapping *wrapping) {
  wrapping->channels = ms_arena_new0(wrapping->arena, MsChannel, wrapping->n_channels);
  route_channels(wrapping);
  for (uint32_t i = 0; i < wrapping->n_parts; i++)
    if (wrapping->parts[i].kind == MS_PART_FRAME)
      note_frame(wrapping, &wrapping->parts[i]);
  place_columns(wrapping);
  bridge_columns(wrapping);
  wrapping->size.width += MS_COLUMN_MARGIN;
  wrapping->size.height += wrapping->top + MS_COLUMN_MARGIN;
}
