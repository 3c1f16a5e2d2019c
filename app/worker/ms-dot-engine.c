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

/* One order of dot's. */
typedef struct {
  MsWhole question;
  uint32_t *positions;
  uint64_t n_crossings;
} Try;

static void clear_try(Try *try) {
  ms_whole_clear(&try->question);
  g_free(try->positions);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Try, clear_try)

/* Dot does not know that lanes are straight and merge, so they then find their own best ways
 * between its blocks. */
static Try try_from(const MsFlow *flow, const uint32_t *widths, const uint32_t *start,
                    bool merges) {
  Try try = {.question = ms_whole_new(flow, start, merges)};
  ms_dot_order(&try.question, widths);
  g_autofree bool *is_lane = g_new(bool, flow->n_items);
  for (uint32_t item = 0; item < flow->n_items; item++)
    is_lane[item] = !ms_flow_is_node(flow, item);
  try.positions = ms_whole_positions(&try.question);
  for (int round = 0; round < 2; round++) {
    g_auto(MsWhole) routed = ms_whole_new(flow, try.positions, round > 0);
    try.n_crossings = ms_whole_sift(&routed, is_lane);
    g_free(try.positions);
    try.positions = ms_whole_positions(&routed);
  }
  return try;
}

static uint32_t *shuffle_branches(MsFlow *flow, GRand *rand) {
  for (uint32_t e = 0; e < flow->graph->n_edges; e++)
    if (flow->edges[e].side != MS_SIDE_NONE && g_rand_boolean(rand))
      ms_flow_put_left(flow, e);
  g_autofree int64_t *keys = ms_first_order(flow);
  g_autofree uint32_t *first = ms_positions_by_key(flow->n_items, keys, NULL);
  g_auto(MsWhole) whole = ms_whole_new(flow, first, true);
  ms_sift(whole.shape, whole.order, NULL);
  return ms_whole_positions(&whole);
}

/* Dot's search is local, so while edges cross it gets other orders to start from. */
static Try find_order(MsFlow *flow, const uint32_t *widths) {
  MsPieces *pieces = ms_pieces_new(flow);
  g_autofree uint32_t *steady = ms_order_items(flow, pieces);
  ms_pieces_free(pieces);
  g_autoptr(GRand) rand = g_rand_new_with_seed(1);
  Try best = try_from(flow, widths, steady, true);
  uint64_t n_tries = MIN(MOST_TRIES, BULK_OF_ALL_TRIES / ms_flow_bulk(flow));
  for (uint64_t i = 1; i < n_tries && best.n_crossings > 0; i++) {
    g_autofree uint32_t *shuffled = i > 1 ? shuffle_branches(flow, rand) : NULL;
    g_auto(Try) other = try_from(flow, widths, shuffled ? shuffled : steady, i % 2 == 0);
    if (other.n_crossings < best.n_crossings) {
      Try worse = best;
      best = other;
      other = worse;
    }
  }
  return best;
}

MsDotPicture ms_dot_lay_out(MsFlow *flow, const uint32_t *widths) {
  rank(flow);
  g_auto(Try) best = find_order(flow, widths);
  g_autofree int64_t *x = ms_dot_position(&best.question, widths);
  MsDotPicture picture = {.positions = g_steal_pointer(&best.positions),
                          .x = g_new0(int64_t, flow->graph->n_nodes)};
  int64_t left = 0;
  for (uint32_t m = 0; m < best.question.shape->n_members; m++)
    left = MIN(left, x[m]);
  for (uint32_t m = 0; m < best.question.shape->n_members; m++)
    if (ms_flow_is_node(flow, best.question.items[m]))
      picture.x[best.question.items[m]] = x[m] - left;
  return picture;
}
