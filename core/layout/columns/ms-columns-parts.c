/* What stands in each column: nodes, the pieces of frames, and lanes. An edge has no lane in a
 * column that it merely passes, since it runs over those. */
#include "layout/columns/ms-columns-private.h"

#include <math.h>

enum {
  BOX_CLEARANCE = 8,
  LANE_CLEARANCE = MS_COLUMN_GRID / 2
};

typedef struct {
  MsWrapping *wrapping;
  const uint32_t *cuts;
  GArray *parts;
  /* By loop and by bundle: its part in the last column that had one. */
  uint32_t *frame_of;
  uint32_t *lane_of;
} Builder;

static MsColumnPart *part_at(const Builder *builder, uint32_t index) {
  return &g_array_index(builder->parts, MsColumnPart, index);
}

static uint32_t add_part(Builder *builder, MsColumnPart part) {
  g_array_append_val(builder->parts, part);
  return builder->parts->len - 1;
}

static bool is_in(const Builder *builder, uint32_t part, uint32_t column) {
  return part != MS_NO_NODE && part_at(builder, part)->column == column;
}

/* The part that holds what `loop` has in `column`. Makes it and those around it if need be. */
static uint32_t holder(Builder *builder, uint32_t loop, uint32_t column) {
  const MsRanking *ranking = builder->wrapping->ranking;
  const MsLoop *loops = ranking->flow->loops->loops;
  uint32_t n_missing = 0;
  uint32_t outer = loop;
  for (; outer != MS_NO_LOOP && !is_in(builder, builder->frame_of[outer], column); n_missing++)
    outer = loops[outer].parent;
  uint32_t first = builder->parts->len;
  uint32_t around =
      outer == MS_NO_LOOP ? ranking->flow->graph->n_nodes + column : builder->frame_of[outer];
  g_array_set_size(builder->parts, first + n_missing);
  const MsColumn *ends = &builder->wrapping->columns[column];
  for (uint32_t i = n_missing; i-- > 0; loop = loops[loop].parent) {
    MsRows rows = ranking->loop_rows[loop];
    builder->frame_of[loop] = first + i;
    *part_at(builder, first + i) = (MsColumnPart){
        .kind = MS_PART_FRAME,
        .id = loop,
        .column = column,
        .parent = i > 0 ? first + i - 1 : around,
        .levels = {MAX(2 * (rows.top + column) + 1, 2 * ends->first),
                   MIN(2 * (rows.bottom + column) + 1, 2 * ends->last)},
    };
  }
  return n_missing > 0 ? first + n_missing - 1 : around;
}

/* Gives edge `e` a lane at one of its ends, in the column that is being built. */
static void add_lane(Builder *builder, uint32_t e, uint32_t column) {
  const MsRanking *ranking = builder->wrapping->ranking;
  const MsFlowEdge *edge = &ranking->flow->edges[e];
  const MsColumn *ends = &builder->wrapping->columns[column];
  const MsColumnPart upper = *part_at(builder, ms_edge_downwards(edge).from);
  const MsColumnPart lower = *part_at(builder, ms_edge_downwards(edge).to);
  bool starts = upper.column == column;
  bool stops = lower.column == column;
  if (edge->is_hidden ||
      (starts && stops && !edge->is_back && lower.levels.top == upper.levels.top + 2))
    return;
  MsRows levels = {!starts ? 2 * ends->first : upper.levels.top + !edge->is_back,
                   !stops ? 2 * ends->last : lower.levels.top + (edge->is_back ? 1 : -1)};
  uint32_t *index = &builder->lane_of[ranking->bundle_of[e]];
  if (!is_in(builder, *index, column))
    *index =
        add_part(builder, (MsColumnPart){.kind = MS_PART_LANE,
                                         .id = ranking->bundle_of[e],
                                         .column = column,
                                         .parent = holder(builder, ranking->scope_of[e], column),
                                         .levels = levels,
                                         .left = LANE_CLEARANCE,
                                         .right = LANE_CLEARANCE});
  MsColumnPart *lane = part_at(builder, *index);
  lane->levels =
      (MsRows){MIN(lane->levels.top, levels.top), MAX(lane->levels.bottom, levels.bottom)};
  lane->leaves |= !stops;
  uint32_t *lanes = builder->wrapping->ways[e].lanes;
  lanes[0] = starts ? *index : lanes[0];
  lanes[1] = stops ? *index : lanes[1];
}

static void add_nodes_and_columns(Builder *builder) {
  MsWrapping *wrapping = builder->wrapping;
  const MsRanking *ranking = wrapping->ranking;
  g_array_set_size(builder->parts, ranking->flow->graph->n_nodes);
  for (uint32_t column = 0; column < wrapping->n_columns; column++) {
    const uint32_t *rows = &builder->cuts[column];
    wrapping->columns[column] = (MsColumn){.first = rows[0] + column, .last = rows[1] + column};
    add_part(builder,
             (MsColumnPart){
                 .kind = MS_PART_COLUMN, .id = column, .column = column, .parent = MS_NO_NODE});
    for (uint32_t i = ranking->rows.start[rows[0]]; i < ranking->rows.start[rows[1]]; i++) {
      uint32_t node = ranking->rows.members[i];
      uint32_t level = 2 * (ranking->row_of[node] + column) + 1;
      int32_t reach = (int32_t)ceil(ranking->sizes[node].width / 2) + BOX_CLEARANCE;
      *part_at(builder, node) = (MsColumnPart){.kind = MS_PART_NODE,
                                               .id = node,
                                               .column = column,
                                               .levels = {level, level},
                                               .left = reach,
                                               .right = reach};
    }
  }
}

static void fill_columns(Builder *builder) {
  const MsWrapping *wrapping = builder->wrapping;
  const MsRanking *ranking = wrapping->ranking;
  const MsFlow *flow = ranking->flow;
  g_autofree uint32_t *column_of_end = g_new(uint32_t, 2 * (size_t)flow->graph->n_edges);
  for (size_t e = 0; e < flow->graph->n_edges; e++) {
    wrapping->ways[e].lanes[0] = wrapping->ways[e].lanes[1] = MS_NO_NODE;
    column_of_end[2 * e] = part_at(builder, flow->edges[e].from)->column;
    column_of_end[2 * e + 1] = part_at(builder, flow->edges[e].to)->column;
  }
  g_auto(MsBuckets) ends =
      ms_buckets_sort(column_of_end, 2 * flow->graph->n_edges, wrapping->n_columns);
  for (uint32_t column = 0; column < wrapping->n_columns; column++) {
    const uint32_t *rows = &builder->cuts[column];
    for (uint32_t i = ranking->rows.start[rows[0]]; i < ranking->rows.start[rows[1]]; i++) {
      uint32_t node = ranking->rows.members[i];
      uint32_t parent = holder(builder, flow->loops->loop_of[node], column);
      part_at(builder, node)->parent = parent;
    }
    for (uint32_t i = ends.start[column]; i < ends.start[column + 1]; i++)
      add_lane(builder, ends.members[i] / 2, column);
  }
}

MsWrapping ms_wrapping_new(const MsRanking *ranking, const uint32_t *cuts, uint32_t n_columns) {
  const MsFlow *flow = ranking->flow;
  MsArena *arena = ms_arena_new();
  MsWrapping wrapping = {.arena = arena,
                         .ranking = ranking,
                         .n_columns = n_columns,
                         .n_channels = ranking->n_rows + n_columns,
                         .columns = ms_arena_new0(arena, MsColumn, n_columns),
                         .ways = ms_arena_new0(arena, MsWay, flow->graph->n_edges)};
  g_autofree uint32_t *frame_of = ms_node_array_new(flow->loops->n_loops);
  g_autofree uint32_t *lane_of = ms_node_array_new(flow->graph->n_edges);
  GArray *parts = g_array_new(false, false, sizeof(MsColumnPart));
  ms_arena_own(arena, parts, (GDestroyNotify)g_array_unref);
  Builder builder = {&wrapping, cuts, parts, frame_of, lane_of};
  add_nodes_and_columns(&builder);
  fill_columns(&builder);
  wrapping.n_parts = parts->len;
  wrapping.parts = part_at(&builder, 0);
  return wrapping;
}

MsBuckets ms_wrapping_members(const MsWrapping *wrapping) {
  g_autofree uint32_t *parents = g_new(uint32_t, wrapping->n_parts);
  for (uint32_t i = 0; i < wrapping->n_parts; i++)
    parents[i] = wrapping->parts[i].parent;
  return ms_buckets_sort(parents, wrapping->n_parts, wrapping->n_parts);
}
