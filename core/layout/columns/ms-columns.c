/* Ranks the nodes, and chooses where to cut the rows into columns. */
#include "layout/columns/ms-columns-private.h"

#include <math.h>

enum {
  WIDEST_RANK = 8, /* One with more nodes, as under a switch, is split into rows of */
  SPLIT_ROW = 5,
  LONGEST_DEAD_END = 4,
  /* Near enough to choose cuts by. */
  CHANNEL_HEIGHT = 18,
  FRAME_HEIGHT = 28,
};

/* A cut costs one for each lane that it crosses, and these for a frame and for being a whole
 * column's height from where it would be even. */
#define FRAME_CUT_COST 2.0
static const double uneven_costs[] = {2, 6, 20};
#define MOST_UNEVEN 0.4
/* What a lane or a frame that goes on in another column is worth, as a share of the zoom. */
#define WRAP_COST 0.012
#define MOST_WRAP_COST 0.25
#define LEAST_DOT_MERIT 0.8

static uint32_t depth_of(const MsLoopForest *forest, uint32_t loop) {
  return loop == MS_NO_LOOP ? 0 : forest->loops[loop].depth;
}

static void bundle_edges(MsArena *arena, MsRanking *ranking) {
  const MsFlow *flow = ranking->flow;
  g_autoptr(GHashTable) firsts = g_hash_table_new(NULL, NULL);
  ranking->scope_of = ms_arena_new0(arena, uint32_t, flow->graph->n_edges);
  ranking->bundle_of = ms_arena_new0(arena, uint32_t, flow->graph->n_edges);
  for (uint32_t e = 0; e < flow->graph->n_edges; e++) {
    const MsFlowEdge *edge = &flow->edges[e];
    uint32_t scope = flow->loops->loop_of[edge->to];
    while (scope != MS_NO_LOOP && !ms_loop_contains(flow->loops, scope, edge->from))
      scope = flow->loops->loops[scope].parent;
    bool fans_out = ms_edge_fans_out(edge, flow->graph);
    MsEdge ends = ms_edge_downwards(edge);
    size_t kind = (size_t)depth_of(flow->loops, scope) * 3 + fans_out + edge->is_back;
    void *key = GSIZE_TO_POINTER(kind * flow->graph->n_nodes + (fans_out ? ends.from : ends.to));
    if (!edge->is_hidden && !g_hash_table_contains(firsts, key))
      g_hash_table_insert(firsts, key, GUINT_TO_POINTER(e));
    ranking->scope_of[e] = scope;
    ranking->bundle_of[e] = GPOINTER_TO_UINT(g_hash_table_lookup(firsts, key));
  }
}

static bool starts_dead_end(const MsFlow *flow, uint32_t node) {
  const MsTree *tree = flow->dominators;
  const MsGraph *graph = flow->graph;
  if (tree->size[node] > LONGEST_DEAD_END || ms_graph_n_preds(graph, node) != 1 ||
      ms_graph_n_succs(graph, tree->parent[node]) < 2)
    return false;
  for (uint32_t i = 0; i < tree->size[node]; i++) {
    uint32_t member = tree->preorder[tree->pre_index[node] + i];
    for (uint32_t e = graph->succ_start[member]; e < graph->succ_start[member + 1]; e++)
      if (!ms_tree_is_ancestor(tree, node, graph->succs[e]))
        return false;
  }
  return true;
}

/* Traps and error exits would queue up below the loop that they leave, each with a lane. */
static void lift_dead_ends(MsArena *arena, MsRanking *ranking, uint32_t *ranks) {
  const MsTree *tree = ranking->flow->dominators;
  ranking->is_dead_end = ms_arena_new0(arena, bool, tree->n_members);
  for (uint32_t i = 1; i < tree->n_members; i++) {
    uint32_t node = tree->preorder[i];
    ranking->is_dead_end[node] = starts_dead_end(ranking->flow, node);
    uint32_t lift = ranks[node] - ranks[tree->parent[node]] - 1;
    for (uint32_t m = 0; ranking->is_dead_end[node] && m < tree->size[node]; m++)
      ranks[tree->preorder[i + m]] -= lift;
  }
}

static void assign_rows(MsArena *arena, MsRanking *ranking, const uint32_t *ranks) {
  uint32_t n_nodes = ranking->flow->graph->n_nodes;
  uint32_t n_ranks = 0;
  for (uint32_t node = 0; node < n_nodes; node++)
    n_ranks = MAX(n_ranks, ranks[node] + 1);
  g_auto(MsBuckets) ranked = ms_buckets_sort(ranks, n_nodes, n_ranks);
  ranking->row_of = ms_arena_new0(arena, uint32_t, n_nodes);
  for (uint32_t rank = 0; rank < n_ranks; rank++) {
    uint32_t count = ms_buckets_size(&ranked, rank);
    uint32_t n_rows = count > WIDEST_RANK ? (count + SPLIT_ROW - 1) / SPLIT_ROW : count > 0;
    for (uint32_t i = 0; i < count; i++)
      ranking->row_of[ranked.members[ranked.start[rank] + i]] =
          ranking->n_rows + (uint32_t)((uint64_t)i * n_rows / count);
    ranking->n_rows += n_rows;
  }
  ranking->rows = ms_buckets_sort(ranking->row_of, n_nodes, ranking->n_rows);
}

static void span_loops(MsArena *arena, MsRanking *ranking) {
  const MsLoopForest *forest = ranking->flow->loops;
  MsRows *spans = ranking->loop_rows = ms_arena_new0(arena, MsRows, forest->n_loops);
  for (uint32_t node = 0; node < ranking->flow->graph->n_nodes; node++) {
    uint32_t loop = forest->loop_of[node];
    if (loop != MS_NO_LOOP)
      spans[loop].bottom = MAX(spans[loop].bottom, ranking->row_of[node]);
  }
  for (uint32_t loop = forest->n_loops; loop-- > 0;) {
    uint32_t parent = forest->loops[loop].parent;
    spans[loop].top = ranking->row_of[forest->loops[loop].header];
    if (parent != MS_NO_LOOP)
      spans[parent].bottom = MAX(spans[parent].bottom, spans[loop].bottom);
  }
}

/* By row, and for one past the last: about how far down it starts, and what a cut above it costs.
 */
typedef struct {
  double y;
  double cost;
} Seam;

static void cross(Seam *seams, MsRows rows, double cost) {
  seams[rows.top + 1].cost += cost;
  seams[rows.bottom + 1].cost -= cost;
}

static Seam *find_seams(MsArena *arena, const MsRanking *ranking) {
  const MsFlow *flow = ranking->flow;
  Seam *seams = ms_arena_new0(arena, Seam, ranking->n_rows + 1);
  MsRows *bundles = ms_arena_new0(arena, MsRows, flow->graph->n_edges);
  for (uint32_t e = 0; e < flow->graph->n_edges; e++) {
    MsEdge ends = ms_edge_downwards(&flow->edges[e]);
    MsRows rows = {ranking->row_of[ends.from], ranking->row_of[ends.to]};
    MsRows *all = &bundles[ranking->bundle_of[e]];
    if (!flow->edges[e].is_hidden)
      *all = ranking->bundle_of[e] == e
                 ? rows
                 : (MsRows){MIN(all->top, rows.top), MAX(all->bottom, rows.bottom)};
  }
  for (uint32_t e = 0; e < flow->graph->n_edges; e++)
    cross(seams, bundles[e], 1);
  for (uint32_t node = 0; node < flow->graph->n_nodes; node++) {
    Seam *below = &seams[ranking->row_of[node] + 1];
    below->y = MAX(below->y, ranking->sizes[node].height);
  }
  for (uint32_t loop = 0; loop < flow->loops->n_loops; loop++) {
    cross(seams, ranking->loop_rows[loop], FRAME_CUT_COST);
    seams[ranking->loop_rows[loop].top + 1].y += FRAME_HEIGHT;
  }
  for (uint32_t row = 1; row <= ranking->n_rows; row++) {
    seams[row].y += seams[row - 1].y + CHANNEL_HEIGHT;
    seams[row].cost += seams[row - 1].cost;
  }
  return seams;
}

/* Each cut is the cheapest near where the rest would be shared evenly. Returns how many columns
 * there are, which may be fewer than were wanted. */
static uint32_t cut(const Seam *seams, uint32_t n_rows, uint32_t wanted, double uneven_cost,
                    uint32_t *cuts) {
  uint32_t count = 0;
  for (cuts[0] = 0; cuts[count] < n_rows; count++) {
    double top = seams[cuts[count]].y;
    double even = (seams[n_rows].y - top) / (wanted - count);
    double least = INFINITY;
    cuts[count + 1] = n_rows;
    for (uint32_t row = cuts[count] + 1; count + 1 < wanted && row < n_rows; row++) {
      double off = (seams[row].y - top) / even - 1;
      double cost = seams[row].cost + uneven_cost * fabs(off);
      if (off > MOST_UNEVEN && least < INFINITY)
        break;
      if (off >= -MOST_UNEVEN && cost < least) {
        least = cost;
        cuts[count + 1] = row;
      }
    }
  }
  return count;
}

static double merit(const MsWrapping *wrapping, MsSize room) {
  uint32_t n_wraps = 0;
  for (uint32_t i = 0; i < wrapping->n_parts; i++)
    n_wraps += wrapping->parts[i].leaves + ms_part_resumes(&wrapping->parts[i]);
  double zoom = MIN(room.width / wrapping->size.width, room.height / wrapping->size.height);
  return MIN(zoom, 1) * (1 - MIN(n_wraps * WRAP_COST, MOST_WRAP_COST));
}

/* Tries more and more columns, until the picture is well wider than the room. */
static MsWrapping wrap_best(MsArena *arena, const MsRanking *ranking, MsSize room) {
  const Seam *seams = find_seams(arena, ranking);
  uint32_t *cuts = ms_arena_new0(arena, uint32_t, ranking->n_rows + 1);
  MsWrapping best = {0};
  uint32_t n_too_wide = 0;
  for (uint32_t wanted = 1; wanted <= ranking->n_rows && n_too_wide < 4;) {
    /* How many times more columns there should be. With far too few, one try is enough. */
    double lack = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(uneven_costs) && lack < 2; i++) {
      MsWrapping next = ms_wrapping_new(ranking, cuts,
                                        cut(seams, ranking->n_rows, wanted, uneven_costs[i], cuts));
      ms_wrapping_wish(&next);
      ms_wrapping_pack(&next);
      ms_wrapping_space(&next);
      lack = sqrt(next.size.height / room.height * room.width / next.size.width);
      n_too_wide += lack < 1;
      bool better = !best.arena || merit(&next, room) > merit(&best, room);
      g_clear_pointer(better ? &best.arena : &next.arena, ms_arena_unref);
      best = better ? next : best;
    }
    wanted = MAX(wanted + 1, (uint32_t)(wanted * MAX(lack * 0.8, 1.15)));
  }
  return best;
}

/* dot knows nothing of the room, so its positions are dropped where they take far more of it. */
static void place_with_dot(MsWrapping *wrapping, MsSize room, GCancellable *cancellable,
                           GError **error) {
  MsWrapping own = *wrapping;
  own.parts = ms_arena_memdup(own.arena, own.parts, own.n_parts * sizeof *own.parts);
  own.ways =
      ms_arena_memdup(own.arena, own.ways, own.ranking->flow->graph->n_edges * sizeof *own.ways);
  own.columns = ms_arena_memdup(own.arena, own.columns, own.n_columns * sizeof *own.columns);
  if (!ms_wishes_from_dot(wrapping, cancellable, error))
    return;
  ms_wrapping_pack(wrapping);
  ms_wrapping_space(wrapping);
  if (merit(wrapping, room) < LEAST_DOT_MERIT * merit(&own, room))
    *wrapping = own;
}

static void lay_out(MsLayout *layout, const MsLayoutInput *input, bool with_dot,
                    GCancellable *cancellable, GError **error) {
  g_autoptr(MsArena) arena = ms_arena_new();
  MsFlow *flow = ms_flow_new(input->graph, false);
  MsRanking ranking = {.flow = flow, .sizes = input->sizes};
  uint32_t *ranks = ms_arena_new0(arena, uint32_t, flow->graph->n_nodes);
  for (uint32_t node = 0; node < flow->graph->n_nodes; node++)
    ranks[node] = ms_flow_row(flow, node);
  lift_dead_ends(arena, &ranking, ranks);
  bundle_edges(arena, &ranking);
  with_dot = with_dot && ms_ranks_from_dot(&ranking, ranks, cancellable, error);
  assign_rows(arena, &ranking, ranks);
  span_loops(arena, &ranking);

  MsWrapping wrapping = wrap_best(arena, &ranking, input->room);
  if (with_dot)
    place_with_dot(&wrapping, input->room, cancellable, error);
  ms_wrapping_draw(&wrapping, layout);
  ms_arena_unref(wrapping.arena);
  ms_buckets_clear(&ranking.rows);
  ms_flow_free(flow);
}

/* The flow ties dead code to the entry, which would make a loop of dead code that leads there. So
 * an entry with predecessors gets a root above it, which is then taken out of the picture. */
static void lay_out_below_root(MsLayout *layout, const MsLayoutInput *input, bool with_dot,
                               GCancellable *cancellable, GError **error) {
  const MsGraph *graph = input->graph;
  layout->n_nodes++;
  layout->n_edges++;
  g_autofree MsEdge *edges = g_new(MsEdge, layout->n_edges);
  g_autofree MsSize *sizes = g_new0(MsSize, layout->n_nodes);
  edges[0] = (MsEdge){0, 1};
  for (uint32_t node = 0; node < graph->n_nodes; node++) {
    sizes[node + 1] = input->sizes[node];
    for (uint32_t e = graph->succ_start[node]; e < graph->succ_start[node + 1]; e++)
      edges[e + 1] = (MsEdge){node + 1, graph->succs[e] + 1};
  }
  g_autoptr(MsGraph) rooted = ms_graph_new(layout->n_nodes, edges, layout->n_edges);
  lay_out(layout, &(MsLayoutInput){.graph = rooted, .sizes = sizes, .room = input->room}, with_dot,
          cancellable, error);
  layout->n_nodes--;
  layout->n_edges--;
  memmove(layout->boxes, layout->boxes + 1, layout->n_nodes * sizeof *layout->boxes);
  memmove(layout->column_of, layout->column_of + 1, layout->n_nodes * sizeof *layout->column_of);
  for (uint32_t e = 0; e < layout->n_edges; e++) {
    layout->routes[e] = layout->routes[e + 1];
    layout->routes[e].from--;
    layout->routes[e].to--;
  }
  for (uint32_t i = 0; i < layout->n_frames; i++)
    layout->frames[i].header--;
}

void ms_columns_lay_out(MsLayout *layout, const MsLayoutInput *input, bool with_dot,
                        GCancellable *cancellable, GError **error) {
  (ms_graph_n_preds(input->graph, 0) > 0 ? lay_out_below_root : lay_out)(layout, input, with_dot,
                                                                         cancellable, error);
}
