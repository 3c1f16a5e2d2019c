#include "layout/position/ms-constraints.h"

#include "layout/ms-metrics.h"

/* The cost of missing a constraint, for each pixel. */
enum {
  COST_GUIDE = 4000000,  /* A block is where Graphviz put it. */
  COST_CHAIN = 24000,    /* A block is under its only predecessor, and is its only successor. */
  COST_SKIP = 14000,     /* The edge that skips the body of an `if` leaves without a bend. */
  COST_JOIN = 12000,     /* Branches meet under the block at which they parted. */
  COST_MAIN_FLOW = 8000, /* The larger branch goes straight on, or equal branches part evenly. */
  COST_BEND = 2000,      /* Any edge can be straight. */
  COST_SIDE_FLOW = 1000, /* Any other block is near its neighbours. */
};

enum {
  MAX_SKIPPED_ROWS = 5, /* A longer body is the main flow, and is not pushed aside. */
  MAX_FULL_PULL = 3,    /* More edges than this share the cost of that many. */
};

#define SHRUNK_WIDTH 0.7

typedef struct {
  const MsPlan *plan;
  const MsFlow *flow;
  const int64_t *half_widths;
  GArray *constraints;
} Builder;

static void add(Builder *builder, MsConstraint constraint) {
  g_array_append_val(builder->constraints, constraint);
}

static void keep_apart(Builder *builder, uint32_t left, uint32_t right) {
  static const int64_t gaps[] = {MS_GAP_BETWEEN_LANES, MS_GAP_BESIDE_LANE, MS_GAP_BETWEEN_BOXES};
  int64_t gap = gaps[ms_flow_is_node(builder->flow, left) + ms_flow_is_node(builder->flow, right)];
  add(builder,
      (MsConstraint){.from = left,
                     .to = right,
                     .distance = builder->half_widths[left] + gap + builder->half_widths[right],
                     .if_less = MS_REQUIRED,
                     .if_more = 0});
}

static int compare_positions(const void *a, const void *b) {
  return a == b ? 0 : *(const uint32_t *)a < *(const uint32_t *)b ? -1 : 1;
}

/* Sweeps down the rows. Two items that become neighbours when a third ends are apart already. */
static void separate_items(Builder *builder) {
  const MsFlow *flow = builder->flow;
  uint32_t *positions = builder->plan->positions;
  g_autofree MsRows *spans = g_new0(MsRows, flow->n_items);
  for (uint32_t item = 0; item < flow->n_items; item++)
    spans[item] =
        ms_wiring_shows(builder->plan->wiring, flow, item) ? flow->spans[item] : MS_NO_ROWS;
  g_auto(MsRowEnds) ends = ms_row_ends_sort(spans, flow->n_items, flow->n_rows);
  g_autoptr(GTree) standing = g_tree_new(compare_positions);
  for (uint32_t row = 0; row < flow->n_rows; row++) {
    for (uint32_t i = ends.tops.start[row]; i < ends.tops.start[row + 1]; i++)
      g_tree_insert(standing, &positions[ends.tops.members[i]], NULL);
    for (uint32_t i = ends.tops.start[row]; i < ends.tops.start[row + 1]; i++) {
      uint32_t item = ends.tops.members[i];
      GTreeNode *own = g_tree_lookup_node(standing, &positions[item]);
      GTreeNode *left = g_tree_node_previous(own);
      GTreeNode *right = g_tree_node_next(own);
      if (left)
        keep_apart(builder, (uint32_t *)g_tree_node_key(left) - positions, item);
      if (right && spans[(uint32_t *)g_tree_node_key(right) - positions].top < row)
        keep_apart(builder, item, (uint32_t *)g_tree_node_key(right) - positions);
    }
    for (uint32_t i = ends.bottoms.start[row]; i < ends.bottoms.start[row + 1]; i++)
      g_tree_remove(standing, &positions[ends.bottoms.members[i]]);
  }
}

/* The link is straight anywhere that the ranges of its two ports overlap. */
static void straighten(Builder *builder, uint32_t index, int64_t cost) {
  const MsRowLink *link = &builder->plan->wiring->links[index];
  MsRange from =
      ms_port_range(builder->half_widths[link->from], ms_link_side(builder->flow, index));
  MsRange to = ms_port_range(builder->half_widths[link->to], MS_SIDE_NONE);
  add(builder, (MsConstraint){.from = link->from,
                              .to = link->to,
                              .distance = from.left - to.right,
                              .if_less = cost,
                              .if_more = 0});
  add(builder, (MsConstraint){.from = link->from,
                              .to = link->to,
                              .distance = from.right - to.left,
                              .if_less = 0,
                              .if_more = cost});
}

static void align(Builder *builder, uint32_t above, uint32_t below, int64_t offset, int64_t cost) {
  add(builder,
      (MsConstraint){
          .from = above, .to = below, .distance = offset, .if_less = cost, .if_more = cost});
}

static void place_branch(Builder *builder, uint32_t e) {
  const MsFlowEdge *edge = &builder->flow->edges[e];
  if (ms_flow_is_main_branch(builder->flow, e)) {
    align(builder, edge->from, edge->to, 0, COST_MAIN_FLOW);
  } else if (ms_flow_is_main_branch(builder->flow, ms_flow_sibling(builder->flow, e))) {
    align(builder, edge->from, edge->to, 0, COST_SIDE_FLOW);
  } else {
    int64_t offset = MAX(builder->half_widths[edge->from] / 2,
                         builder->half_widths[edge->to] + MS_GAP_BETWEEN_BOXES / 2);
    align(builder, edge->from, edge->to, edge->side == MS_SIDE_LEFT ? -offset : offset,
          COST_MAIN_FLOW);
  }
}

static bool is_only_way_down(const MsFlow *flow, const MsFlowEdge *edge) {
  return ms_graph_n_succs(flow->graph, edge->from) == 1 &&
         flow->dominators->parent[edge->to] == edge->from;
}

/* Edges that fan out or in together are drawn as one line, and pull no harder than a few would. */
static int64_t share(int64_t cost, uint32_t n_edges) {
  return n_edges <= MAX_FULL_PULL ? cost : MAX(cost * MAX_FULL_PULL / n_edges, 1);
}

static void constrain_edge(Builder *builder, uint32_t e) {
  const MsFlow *flow = builder->flow;
  const MsWiring *wiring = builder->plan->wiring;
  const MsFlowEdge *edge = &flow->edges[e];
  const MsRowLink *departure = &wiring->links[ms_departure(e)];
  const MsRowLink *arrival = &wiring->links[ms_arrival(e)];
  uint32_t fan_out = ms_graph_n_succs(flow->graph, edge->from);
  uint32_t fan_in = ms_graph_n_preds(flow->graph, edge->to);
  if (!ms_flow_is_node(flow, departure->to)) {
    /* Where there are guides, they have moved the body aside already. */
    bool is_skip = !builder->plan->guides.x && arrival->kind == MS_LINK_DOWN &&
                   arrival->row - departure->row <= MAX_SKIPPED_ROWS && wiring->n_guests[e] == 0 &&
                   !edge->is_case && flow->join[edge->from] == edge->to;
    straighten(builder, ms_departure(e),
               is_skip ? COST_SKIP
                       : share(COST_BEND, MAX(fan_out, 1 + wiring->n_guests[wiring->host[e]])));
    if (arrival->kind != MS_LINK_ABSENT)
      straighten(builder, ms_arrival(e), share(COST_SIDE_FLOW, fan_in));
  } else if (is_only_way_down(flow, edge)) {
    align(builder, edge->from, edge->to, 0, COST_CHAIN);
  } else {
    straighten(builder, ms_departure(e), share(COST_BEND, MAX(fan_out, fan_in)));
    if (edge->side != MS_SIDE_NONE)
      place_branch(builder, e);
    else
      align(builder, edge->from, edge->to, 0, share(COST_SIDE_FLOW, MAX(fan_out, fan_in)));
  }
}

/* A join goes under the block at which its branches parted, if they all meet there or if most of
 * the code goes on from it. */
static void constrain_join(Builder *builder, uint32_t node) {
  const MsFlow *flow = builder->flow;
  const MsTree *dominators = flow->dominators;
  uint32_t fork = dominators->parent[node];
  if (ms_flow_row(flow, node) == ms_flow_row(flow, fork) + 1)
    return;
  if (flow->join[fork] == node)
    align(builder, fork, node, 0, COST_JOIN);
  else if (2 * dominators->size[node] >= dominators->size[fork])
    align(builder, fork, node, 0, COST_MAIN_FLOW);
}

/* Boxes that grow push their neighbours aside, but nothing closes the gaps when they shrink. So if
 * they have shrunk by much, the guides do too. */
static double guide_scale(const Builder *builder) {
  uint32_t n_nodes = builder->flow->graph->n_nodes;
  double width = 0;
  for (uint32_t node = 0; node < n_nodes; node++)
    width += 2.0 * (double)builder->half_widths[node] / n_nodes;
  double old = builder->plan->guides.mean_width;
  return width < SHRUNK_WIDTH * old ? width / old : 1;
}

/* Each node is tied to the nearest dominator that has a guide, so a branch gives way as a whole. */
static void follow_guides(Builder *builder) {
  const MsTree *dominators = builder->flow->dominators;
  const int64_t *x = builder->plan->guides.x;
  double scale = guide_scale(builder);
  g_autofree uint32_t *guided = ms_node_array_new(builder->flow->graph->n_nodes);
  for (uint32_t i = 0; i < dominators->n_members; i++) {
    uint32_t node = dominators->preorder[i];
    uint32_t above = i > 0 ? guided[dominators->parent[node]] : MS_NO_NODE;
    guided[node] = x[node] == MS_NO_GUIDE ? above : node;
    if (guided[node] == node && above != MS_NO_NODE)
      align(builder, above, node, (int64_t)(scale * (double)(x[node] - x[above])), COST_GUIDE);
  }
}

GArray *ms_constraints_new(const MsPlan *plan, const int64_t *half_widths) {
  const MsFlow *flow = plan->flow;
  Builder builder = {.plan = plan,
                     .flow = flow,
                     .half_widths = half_widths,
                     .constraints = g_array_new(false, false, sizeof(MsConstraint))};
  separate_items(&builder);
  for (uint32_t e = 0; e < flow->graph->n_edges; e++)
    constrain_edge(&builder, e);
  for (uint32_t node = 1; node < flow->graph->n_nodes; node++)
    constrain_join(&builder, node);
  if (plan->guides.x)
    follow_guides(&builder);
  return builder.constraints;
}
