/* The pieces are the single-entry, single-exit regions, cut again wherever one member has its rows
 * to itself. */
#include "layout/order/ms-pieces.h"

#include "analysis/ms-regions.h"
#include "layout/ms-sort.h"

/* A long sequence is put together from runs of this many parts, to keep every piece small. */
enum {
  RUN_LENGTH = 32
};

typedef struct {
  uint32_t n_parts;
  uint32_t *parent;
  MsRows *spans;
} Builder;

static void adopt(Builder *builder, uint32_t piece, uint32_t member) {
  MsRows *span = &builder->spans[piece];
  builder->parent[member] = piece;
  span->top = MIN(span->top, builder->spans[member].top);
  span->bottom = MAX(span->bottom, builder->spans[member].bottom);
}

/* A region can pass for one box only if it ends above its exit. One that is left by a back edge, or
 * that has a dead end hanging down, is given up to the region around it. */
static uint32_t *choose_regions(const MsFlow *flow, const MsRegions *regions) {
  g_autofree uint32_t *bottom = g_new0(uint32_t, regions->n_regions);
  const uint32_t *outer = regions->nesting->parent;
  for (uint32_t node = 0; node < flow->graph->n_nodes; node++)
    bottom[regions->region_of[node]] =
        MAX(bottom[regions->region_of[node]], ms_flow_row(flow, node));
  for (uint32_t r = regions->n_regions; r-- > 1;)
    bottom[outer[r]] = MAX(bottom[outer[r]], bottom[r]);

  uint32_t *piece_of = g_new(uint32_t, regions->n_regions);
  for (uint32_t r = 0; r < regions->n_regions; r++) {
    uint32_t next = regions->regions[r].exit;
    bool is_box = next == MS_NO_NODE || bottom[r] < ms_flow_row(flow, next);
    piece_of[r] = is_box ? flow->n_items + r : piece_of[outer[r]];
  }
  return piece_of;
}

static void nest_regions(Builder *builder, const MsFlow *flow, const MsRegions *regions) {
  g_autofree uint32_t *piece_of = choose_regions(flow, regions);
  memcpy(builder->spans, flow->spans, flow->n_items * sizeof(MsRows));
  for (uint32_t r = 0; r < regions->n_regions; r++)
    builder->spans[flow->n_items + r] = MS_NO_ROWS;
  for (uint32_t node = 0; node < flow->graph->n_nodes; node++)
    adopt(builder, piece_of[regions->region_of[node]], node);
  for (uint32_t e = 0; e < flow->graph->n_edges; e++)
    if (!ms_rows_are_empty(flow->spans[ms_flow_lane(flow, e)]))
      adopt(builder, builder->parent[flow->edges[e].from], ms_flow_lane(flow, e));
  for (uint32_t r = regions->n_regions; r-- > 1;)
    if (piece_of[r] == flow->n_items + r)
      adopt(builder, piece_of[regions->nesting->parent[r]], piece_of[r]);
}

/* Returns the part that now stands for `members`. */
static uint32_t wrap(Builder *builder, const uint32_t *members, uint32_t n_members) {
  if (n_members == 1)
    return members[0];
  uint32_t piece = builder->n_parts++;
  builder->parent[piece] = builder->parent[members[0]];
  builder->spans[piece] = MS_NO_ROWS;
  for (uint32_t i = 0; i < n_members; i++)
    adopt(builder, piece, members[i]);
  return piece;
}

/* `members` are sorted by their top rows, and are overwritten. */
static void cut_piece(Builder *builder, uint32_t *members, uint32_t n_members) {
  uint32_t n_cut = 0;
  uint32_t start = 0;
  uint32_t bottom = 0;
  for (uint32_t i = 0; i < n_members; i++) {
    MsRows span = builder->spans[members[i]];
    bool is_alone = i > 0 && span.top > bottom &&
                    (i + 1 == n_members || builder->spans[members[i + 1]].top > span.bottom);
    if (is_alone) {
      members[n_cut++] = wrap(builder, members + start, i - start);
      start = i;
    }
    bottom = MAX(bottom, span.bottom);
  }
  if (n_cut == 0)
    return;
  members[n_cut++] = wrap(builder, members + start, n_members - start);
  while (n_cut > RUN_LENGTH) {
    uint32_t n_runs = 0;
    for (uint32_t i = 0; i < n_cut; i += RUN_LENGTH)
      members[n_runs++] = wrap(builder, members + i, MIN(RUN_LENGTH, n_cut - i));
    n_cut = n_runs;
  }
}

static void cut_pieces(Builder *builder, uint32_t first_piece) {
  uint32_t n_parts = builder->n_parts;
  g_auto(MsBuckets) members = ms_buckets_sort(builder->parent, n_parts, n_parts);
  g_autofree int64_t *tops = g_new(int64_t, n_parts);
  for (uint32_t part = 0; part < n_parts; part++)
    tops[part] = builder->spans[part].top;
  for (uint32_t piece = first_piece; piece < n_parts; piece++) {
    uint32_t *own = members.members + members.start[piece];
    ms_sort_by_key(own, ms_buckets_size(&members, piece), tops);
    cut_piece(builder, own, ms_buckets_size(&members, piece));
  }
}

MsPieces *ms_pieces_new(const MsFlow *flow) {
  g_autoptr(MsRegions) regions = ms_regions_new(flow->graph);
  uint32_t n_parts = flow->n_items + regions->n_regions;
  /* Each cut makes a piece of two parts or more, so the number at most doubles. */
  Builder builder = {.n_parts = n_parts,
                     .parent = ms_node_array_new(2 * n_parts),
                     .spans = g_new0(MsRows, 2 * (size_t)n_parts)};
  nest_regions(&builder, flow, regions);
  cut_pieces(&builder, flow->n_items);

  MsPieces *pieces = g_new(MsPieces, 1);
  pieces->n_parts = builder.n_parts;
  pieces->spans = g_renew(MsRows, builder.spans, builder.n_parts);
  pieces->tree = ms_tree_new(g_renew(uint32_t, builder.parent, builder.n_parts), builder.n_parts,
                             flow->n_items);
  return pieces;
}

void ms_pieces_free(MsPieces *pieces) {
  if (!pieces)
    return;
  ms_tree_free(pieces->tree);
  g_free(pieces->spans);
  g_free(pieces);
}
