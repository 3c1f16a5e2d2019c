/* Where parts stand from left to right.
 *
 * Each has a wish, from dot or from the rule of thumb here. Frames are packed from the innermost
 * out, and each from its axis outwards: a part gets its wish unless what is placed pushes it on. So
 * whatever the wishes, nothing overlaps, a lane is straight, and a frame holds only its own. */
#include "layout/columns/ms-columns-private.h"
#include "layout/ms-sort.h"

#include <stdlib.h>

enum {
  FRAME_PADDING = 2,
  MAIN_LINE_SHARE = 3, /* A node that leads to this many times more than its row stays in line. */
};

/* Under the branch that it joins, or else amid what leads to it. Dead ends go to the right. */
static int32_t desire(const MsWrapping *wrapping, uint32_t node) {
  const MsFlow *flow = wrapping->ranking->flow;
  const MsColumnPart *parts = wrapping->parts;
  uint32_t fork = flow->dominators->parent[node];
  if (fork != MS_NO_NODE && flow->join[fork] == node && parts[fork].column == parts[node].column)
    return parts[fork].wish;
  int64_t sum = 0;
  int64_t count = 0;
  for (uint32_t e = flow->graph->pred_start[node]; e < flow->graph->pred_start[node + 1]; e++) {
    const MsColumnPart *pred = &parts[flow->graph->preds[e]];
    if (pred->column == parts[node].column && pred->levels.top < parts[node].levels.top) {
      sum += pred->wish;
      count++;
    }
  }
  return (count ? (int32_t)(sum / count) : 0) + wrapping->ranking->is_dead_end[node];
}

static void spread_row(MsWrapping *wrapping, uint32_t *nodes, uint32_t count, int64_t *desires) {
  const uint32_t *weight = wrapping->ranking->flow->dominators->size;
  MsColumnPart *parts = wrapping->parts;
  for (uint32_t i = 0; i < count; i++)
    desires[nodes[i]] = desire(wrapping, nodes[i]);
  ms_sort_by_key(nodes, count, desires);
  int64_t end = INT32_MIN, pushed = 0, total = 0;
  uint32_t heaviest = nodes[0];
  for (uint32_t i = 0; i < count; i++) {
    MsColumnPart *part = &parts[nodes[i]];
    part->wish = (int32_t)MAX(desires[nodes[i]], end + part->left);
    end = part->wish + part->right;
    pushed += part->wish - desires[nodes[i]];
    total += weight[nodes[i]];
    heaviest = weight[nodes[i]] > weight[heaviest] ? nodes[i] : heaviest;
  }
  bool leads = weight[heaviest] >= MAIN_LINE_SHARE * (total - weight[heaviest]);
  int64_t back = leads ? parts[heaviest].wish - desires[heaviest] : pushed / MAX(count, 1);
  for (uint32_t i = 0; i < count; i++)
    parts[nodes[i]].wish -= (int32_t)back;
}

void ms_wrapping_wish(MsWrapping *wrapping) {
  const MsRanking *ranking = wrapping->ranking;
  uint32_t n_nodes = ranking->flow->graph->n_nodes;
  g_autofree int64_t *desires = g_new(int64_t, n_nodes);
  g_autofree uint32_t *nodes = g_memdup2(ranking->rows.members, n_nodes * sizeof *nodes);
  for (uint32_t row = 0; row < ranking->n_rows; row++)
    spread_row(wrapping, nodes + ranking->rows.start[row], ms_buckets_size(&ranking->rows, row),
               desires);
}

/* Frames and columns take the wish of their first node, and lanes without one that of an end. */
static void complete_wishes(MsWrapping *wrapping) {
  const MsRanking *ranking = wrapping->ranking;
  MsColumnPart *parts = wrapping->parts;
  g_autofree bool *done = g_new0(bool, wrapping->n_parts);
  for (uint32_t i = 0; i < ranking->flow->graph->n_nodes; i++) {
    const MsColumnPart *node = &parts[ranking->rows.members[i]];
    for (uint32_t up = node->parent; up != MS_NO_NODE && !done[up]; up = parts[up].parent) {
      parts[up].wish = node->wish;
      done[up] = true;
    }
  }
  for (int end = 0; end < 2; end++) {
    for (uint32_t e = 0; e < ranking->flow->graph->n_edges; e++) {
      uint32_t lane = wrapping->ways[e].lanes[end];
      MsEdge ends = ms_edge_downwards(&ranking->flow->edges[e]);
      if (lane != MS_NO_NODE && !done[lane] && !parts[lane].has_wish) {
        parts[lane].wish = parts[end ? ends.to : ends.from].wish;
        done[lane] = true;
      }
    }
  }
}

static bool runs_back(const MsWrapping *wrapping, const MsColumnPart *part) {
  return part->kind == MS_PART_LANE && wrapping->ranking->flow->edges[part->id].is_back;
}

/* Lanes without a wish come after the rest, the short ones inside; and back edges last of all. */
static int64_t turn_of(const MsWrapping *wrapping, const MsColumnPart *part) {
  if (part->kind != MS_PART_LANE || part->has_wish)
    return abs(part->wish - wrapping->parts[part->parent].wish);
  return ((int64_t)(1 + runs_back(wrapping, part)) << 32) + part->levels.bottom - part->levels.top;
}

static int32_t snap_up(int32_t x) {
  return (x + MS_COLUMN_GRID - 1) & -MS_COLUMN_GRID;
}

/* `sides` say how far what is placed reaches to the left and to the right. */
static void place(const MsWrapping *wrapping, MsColumnPart *part, MsSkyline *const sides[2]) {
  MsColumnPart *holder = &wrapping->parts[part->parent];
  MsRows levels = part->levels;
  int32_t wish = snap_up(part->wish - holder->wish - MS_COLUMN_GRID / 2);
  bool on_right = wish > 0 || runs_back(wrapping, part);
  int32_t taken = ms_skyline_highest(sides[on_right], levels.top, levels.bottom);
  part->x =
      on_right ? MAX(wish, snap_up(taken + part->left)) : MIN(wish, -snap_up(taken + part->right));
  ms_skyline_raise(sides[0], levels.top, levels.bottom, part->left - part->x);
  ms_skyline_raise(sides[1], levels.top, levels.bottom, part->x + part->right);
  int32_t around = holder->kind == MS_PART_FRAME ? FRAME_PADDING + MS_FRAME_CLEARANCE : 0;
  holder->left = MAX(holder->left, part->left - part->x + around);
  holder->right = MAX(holder->right, part->x + part->right + around);
  if (part->kind == MS_PART_FRAME && levels.bottom == holder->levels.bottom)
    holder->nesting = MAX(holder->nesting, part->nesting + 1);
}

void ms_wrapping_pack(MsWrapping *wrapping) {
  uint32_t n_nodes = wrapping->ranking->flow->graph->n_nodes;
  MsColumnPart *parts = wrapping->parts;
  g_auto(MsBuckets) members = ms_wrapping_members(wrapping);
  g_autofree int64_t *turns = g_new(int64_t, wrapping->n_parts);
  MsSkyline *const sides[] = {ms_skyline_new(wrapping->arena, 2 * wrapping->n_channels),
                              ms_skyline_new(wrapping->arena, 2 * wrapping->n_channels)};
  complete_wishes(wrapping);
  for (uint32_t holder = wrapping->n_parts; holder-- > n_nodes;) {
    uint32_t *own = &members.members[members.start[holder]];
    uint32_t count = ms_buckets_size(&members, holder);
    if (count == 0)
      continue;
    parts[holder].left = parts[holder].right = 0;
    ms_skyline_flatten(sides[0]);
    ms_skyline_flatten(sides[1]);
    for (uint32_t i = 0; i < count; i++)
      turns[own[i]] = turn_of(wrapping, &parts[own[i]]);
    ms_sort_by_key(own, count, turns);
    for (uint32_t i = 0; i < count; i++)
      place(wrapping, &parts[own[i]], sides);
  }
  for (uint32_t holder = n_nodes; holder < wrapping->n_parts; holder++)
    for (uint32_t i = members.start[holder]; i < members.start[holder + 1]; i++)
      parts[members.members[i]].x += parts[holder].x;
}
