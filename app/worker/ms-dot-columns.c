#include "ms-dot-columns.h"

#include "layout/ms-metrics.h"
#include "layout/ms-sort.h"
#include "ms-dot-run.h"

/* How much dot cares that an edge is upright. */
enum {
  WEIGHT_LANE = 64,  /* Lanes are drawn straight, so they need straight room. */
  WEIGHT_CHAIN = 24, /* To an only successor that has no other way in. */
  WEIGHT_SKIP = 14,  /* Past the short body of an `if`. */
  WEIGHT_MAIN = 8,   /* To where most of the code goes on. */
  WEIGHT_PLAIN = 2,
  WEIGHT_ASIDE = 1, /* To or from any other lane. */
};

enum {
  MAX_SKIPPED_ROWS = 4,
  POINTS_PER_INCH = 72,
};

/* Dot has no edges that turn, so the lane of a back edge is drawn out by a row at each end, and
 * every row is moved down by one to make room. */
typedef struct {
  const MsWhole *whole;
  MsRows *spans;   /* By member. */
  uint32_t *first; /* By member: the number of its top box. */
  uint32_t n_boxes;
} Columns;

static Columns make_columns(const MsWhole *whole) {
  const MsFlow *flow = whole->flow;
  uint32_t n_members = whole->shape->n_members;
  Columns columns = {
      .whole = whole, .spans = g_new0(MsRows, n_members), .first = g_new0(uint32_t, n_members)};
  for (uint32_t m = 0; m < n_members; m++) {
    uint32_t item = whole->items[m];
    bool turns = !ms_flow_is_node(flow, item) && flow->edges[item - flow->graph->n_nodes].is_back;
    MsRows span = flow->spans[item];
    columns.spans[m] = (MsRows){span.top + 1 - turns, span.bottom + 1 + turns};
    columns.first[m] = columns.n_boxes;
    columns.n_boxes += columns.spans[m].bottom - columns.spans[m].top + 1;
  }
  return columns;
}

static void clear_columns(Columns *columns) {
  g_free(columns->spans);
  g_free(columns->first);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Columns, clear_columns)

static uint32_t box_at(const Columns *columns, uint32_t member, uint32_t row) {
  return columns->first[member] + row - columns->spans[member].top;
}

static int weigh(const MsWhole *whole, uint32_t e) {
  const MsFlow *flow = whole->flow;
  const MsFlowEdge *edge = &flow->edges[e];
  const MsTree *dominators = flow->dominators;
  MsRows lane = flow->spans[ms_flow_lane(flow, e)];
  if (!ms_rows_are_empty(lane)) {
    bool is_skip = !edge->is_case && flow->join[edge->from] == edge->to &&
                   lane.bottom - lane.top < MAX_SKIPPED_ROWS && whole->wiring->host[e] == e &&
                   whole->wiring->n_guests[e] == 0;
    return is_skip ? WEIGHT_SKIP : WEIGHT_ASIDE;
  }
  if (dominators->parent[edge->to] != edge->from)
    return WEIGHT_PLAIN;
  if (ms_graph_n_succs(flow->graph, edge->from) == 1)
    return WEIGHT_CHAIN;
  bool is_main = edge->side != MS_SIDE_NONE &&
                 ms_flow_is_main_branch(flow, e);
  return is_main ? WEIGHT_MAIN : WEIGHT_PLAIN;
}

static void write_edge(GString *dot, uint32_t *parents, uint32_t from, uint32_t to, int weight) {
  g_string_append_printf(dot, "%u->%u[weight=%d];", from, to, weight);
  parents[to] = from;
}

/* Dot knows one gap, so each box brings the rest of its own. */
static void write_members(GString *dot, const Columns *columns, const uint32_t *widths, uint32_t *parents) {
  const MsWhole *whole = columns->whole;
  g_string_append_printf(dot, "nodesep=%f;", (MS_GAP_BETWEEN_LANES + 0.5) / POINTS_PER_INCH);
  for (uint32_t m = 0; m < whole->shape->n_members; m++) {
    if (ms_flow_is_node(whole->flow, whole->items[m]))
      g_string_append_printf(
          dot, "%u[width=%f];", columns->first[m],
          (widths[whole->items[m]] + 2.0 + MS_GAP_BETWEEN_BOXES - MS_GAP_BETWEEN_LANES) /
              POINTS_PER_INCH);
    for (uint32_t row = columns->spans[m].top; row < columns->spans[m].bottom; row++)
      write_edge(dot, parents, box_at(columns, m, row), box_at(columns, m, row + 1), WEIGHT_LANE);
  }
}

/* Dot's first order is a search from the top, which would not find the top of a back edge's lane.
 * So that hangs from the parent of its nearest neighbour, by an edge that pulls on nothing. */
static void hang_turns(GString *dot, const Columns *columns, const uint32_t *parents) {
  uint32_t n_members = columns->whole->shape->n_members;
  for (uint32_t m = 0; m < n_members; m++) {
    uint32_t row = columns->spans[m].top;
    uint32_t parent = parents[columns->first[m]];
    for (uint32_t i = 2; i < 2 * n_members && parent == MS_NO_NODE; i++) {
      uint32_t other = i % 2 ? m + i / 2 : m - i / 2;
      if (other < n_members && ms_rows_meet(columns->spans[other], (MsRows){row, row}))
        parent = parents[box_at(columns, other, row)];
    }
    if (parent != parents[columns->first[m]])
      g_string_append_printf(dot, "%u->%u[weight=0];", parent, columns->first[m]);
  }
}

static int64_t *run(const Columns *columns, const uint32_t *widths, MsDotPhase phase) {
  const MsWiring *wiring = columns->whole->wiring;
  /* In Graphviz 2.42 the default ranking takes quadratic time to tidy up; the new one does not. */
  g_autoptr(GString) dot = g_string_new("newrank=true;");
  g_autofree uint32_t *parents = ms_node_array_new(columns->n_boxes);
  write_members(dot, columns, widths, parents);
  const MsRowLink *link = columns->whole->shape->links;
  for (uint32_t l = 0; l < wiring->n_links; l++) {
    if (wiring->links[l].kind == MS_LINK_ABSENT)
      continue;
    uint32_t row = link->row + (link->kind != MS_LINK_OVER);
    write_edge(dot, parents, box_at(columns, link->from, row), box_at(columns, link->to, row + 1),
 weigh(columns->whole, ms_link_edge(l)));
    link++;
  }
  hang_turns(dot, columns, parents);
  return ms_dot_run(dot->str, columns->n_boxes, phase);
}

/* Threads the rows into one order. A member goes in after all that is left of it in its top row, so
 * the blocks of a row keep dot's order even where two lanes have changed sides. */
static void thread_rows(MsWhole *whole, const Columns *columns, const int64_t *places) {
  const MsShape *shape = whole->shape;
  g_autofree uint32_t *row_of = g_new0(uint32_t, columns->n_boxes);
  g_autofree uint32_t *member_of = g_new0(uint32_t, columns->n_boxes);
  for (uint32_t m = 0; m < shape->n_members; m++) {
    for (uint32_t row = columns->spans[m].top; row <= columns->spans[m].bottom; row++) {
      bool is_real = row > shape->spans[m].top && row <= shape->spans[m].bottom + 1;
      row_of[box_at(columns, m, row)] = is_real ? row - 1 : MS_NO_NODE;
      member_of[box_at(columns, m, row)] = m;
    }
  }
  g_auto(MsBuckets) rows = ms_buckets_sort(row_of, columns->n_boxes, shape->n_rows);
  g_autofree int64_t *keys = g_new0(int64_t, shape->n_members);
  for (uint32_t row = 0, n_placed = 0; row < shape->n_rows; row++) {
    ms_sort_by_key(rows.members + rows.start[row], ms_buckets_size(&rows, row), places);
    int64_t left = -1;
    for (uint32_t i = rows.start[row]; i < rows.start[row + 1]; i++) {
      uint32_t member = member_of[rows.members[i]];
      if (shape->spans[member].top == row) {
        keys[member] = left;
        whole->order[n_placed++] = member;
      }
      left = MAX(left, keys[member]);
    }
    ms_sort_by_key(whole->order, n_placed, keys);
    for (uint32_t i = 0; i < n_placed; i++)
      keys[whole->order[i]] = i;
  }
}

void ms_dot_order(MsWhole *whole, const uint32_t *widths) {
  g_auto(Columns) columns = make_columns(whole);
  g_autofree int64_t *places = run(&columns, widths, MS_DOT_ORDER);
  thread_rows(whole, &columns, places);
}

int64_t *ms_dot_position(const MsWhole *whole, const uint32_t *widths) {
  g_auto(Columns) columns = make_columns(whole);
  g_autofree int64_t *boxes = run(&columns, widths, MS_DOT_X);
  int64_t *x = g_new0(int64_t, whole->shape->n_members);
  for (uint32_t m = 0; m < whole->shape->n_members; m++)
    x[m] = boxes[box_at(&columns, m, (columns.spans[m].top + columns.spans[m].bottom) / 2)];
  return x;
}
