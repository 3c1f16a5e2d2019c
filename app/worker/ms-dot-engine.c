#include "ms-dot-engine.h"

#include "layout/order/ms-first-order.h"
#include "layout/order/ms-ordering.h"
#include "layout/order/ms-sifting.h"
#include "ms-dot-columns.h"
#include "ms-dot-run.h"

enum {
  MOST_TRIES = 16,
  BULK_OF_ALL_TRIES = 100000, /* A size, never a clock, so that a picture can be repeated. */
};

/* An edge from a dominator weighs more, so a block with room to spare stays by its branch. A back
 * edge pulls its loop together. */
static void rank(MsFlow *flow) {
  g_autoptr(MsGraph) precedence = ms_flow_precedence(flow);
  g_autoptr(GString) dot = g_string_new(NULL);
  for (uint32_t above = 0; above < precedence->n_nodes; above++)
    for (uint32_t e = precedence->succ_start[above]; e < precedence->succ_start[above + 1]; e++)
      if (!ms_flow_is_node(flow, above) || !ms_flow_is_node(flow, precedence->succs[e]))
        g_string_append_printf(dot, "%u->%u[weight=0,minlen=%d];", above, precedence->succs[e],
                               ms_flow_is_node(flow, precedence->succs[e]));
  for (const MsFlowEdge *edge = flow->edges; edge < flow->edges + flow->graph->n_edges; edge++)
    if (edge->from != edge->to)
      g_string_append_printf(dot, "%u->%u[weight=%d];", edge->is_back ? edge->to : edge->from,
                             edge->is_back ? edge->from : edge->to,
                             flow->dominators->parent[edge->to] == edge->from ? 5 : 1);
  g_autofree int64_t *ranks = ms_dot_run(dot->str, precedence->n_nodes, MS_DOT_RANK);
  g_autofree uint32_t *rows = g_new(uint32_t, flow->graph->n_nodes);
  for (uint32_t node = 0; node < flow->graph->n_nodes; node++)
    rows[node] = ranks[node];
  ms_flow_assign_rows(flow, rows);
}

typedef struct {
  uint32_t *positions;
  uint64_t n_crossings;
} Order;

/* Takes `positions`. Dot does not know that lanes are straight and merge, so sifting takes out the
 * crossings which that leaves: first with each lane by itself, then merged. */
static Order sift(const MsFlow *flow, uint32_t *positions) {
  Order order = {.positions = positions};
  for (int merges = 0; merges < 2; merges++) {
    g_auto(MsWhole) whole = ms_whole_new(flow, order.positions, merges);
    order.n_crossings = ms_sift(whole.shape, whole.order, NULL);
    g_free(order.positions);
    order.positions = ms_whole_positions(&whole);
  }
  return order;
}

static Order ask_dot(const MsFlow *flow, const uint32_t *start, bool merges) {
  g_auto(MsWhole) whole = ms_whole_new(flow, start, merges);
  ms_dot_order(&whole);
  return sift(flow, ms_whole_positions(&whole));
}

static uint32_t *shuffle_branches(MsFlow *flow, GRand *rand) {
  for (uint32_t e = 0; e < flow->graph->n_edges; e++)
    if (flow->edges[e].side != MS_SIDE_NONE && g_rand_boolean(rand))
      ms_flow_put_left(flow, e);
  g_autofree int64_t *keys = ms_first_order(flow);
  return sift(flow, ms_positions_by_key(flow->n_items, keys, NULL)).positions;
}

static void keep_better(Order *best, Order other) {
  bool is_better = other.n_crossings < best->n_crossings;
  g_free(is_better ? best->positions : other.positions);
  if (is_better)
    *best = other;
}

/* Dot's search is local, so it starts from the steady engine's order, and from others while edges
 * cross. If it only makes that start worse, the start stands. */
static uint32_t *find_order(MsFlow *flow) {
  MsPieces *pieces = ms_pieces_new(flow);
  uint32_t *steady = ms_order_items(flow, pieces);
  ms_pieces_free(pieces);
  g_autoptr(GRand) rand = g_rand_new_with_seed(1);
  Order best = ask_dot(flow, steady, true);
  uint64_t n_tries = MIN(MOST_TRIES, BULK_OF_ALL_TRIES / ms_flow_bulk(flow));
  for (uint64_t i = 1; i < n_tries && best.n_crossings > 0; i++) {
    g_autofree uint32_t *shuffled = i > 1 ? shuffle_branches(flow, rand) : NULL;
    keep_better(&best, ask_dot(flow, shuffled ? shuffled : steady, i % 2 == 0));
  }
  keep_better(&best, sift(flow, steady));
  return best.positions;
}

MsDotPicture ms_dot_lay_out(MsFlow *flow, const uint32_t *widths) {
  rank(flow);
  MsDotPicture picture = {.positions = find_order(flow),
                          .x = g_new0(int64_t, flow->graph->n_nodes)};
  g_auto(MsWhole) whole = ms_whole_new(flow, picture.positions, true);
  g_autofree int64_t *x = ms_dot_position(&whole, widths);
  int64_t left = 0;
  for (uint32_t m = 0; m < whole.shape->n_members; m++)
    left = MIN(left, x[m]);
  for (uint32_t m = 0; m < whole.shape->n_members; m++)
    if (ms_flow_is_node(flow, whole.items[m]))
      picture.x[whole.items[m]] = x[m] - left;
  return picture;
}
