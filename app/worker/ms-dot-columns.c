#include "ms-dot-columns.h"

#include "layout/ms-metrics.h"
#include "layout/ms-sort.h"
#include "ms-dot-run.h"

/* How much dot cares that an edge is upright. */
enum {
  WEIGHT_LANE = 256, /* Lanes are drawn straight, so they need straight room. */
  WEIGHT_CHAIN = 96, /* To an only successor that has no other way in. */
  WEIGHT_SKIP = 56,  /* Past the one row of an `if`. */
  WEIGHT_MAIN = 32,  /* To where most of the code goes on. */
  WEIGHT_PLAIN = 8,
  WEIGHT_ASIDE = 4, /* To or from any other lane. */
  WEIGHT_PROP = 1,  /* An edge that is only there to hold a box in its place. */
};

#define POINTS_PER_INCH 72.0

/* Joins a box to one in the next row. Boxes of one row are numbered from the left. */
typedef struct {
  uint32_t from;
  uint32_t to;
  int weight;
} Tie;

/* Dot has no edges that turn. For it to see what they cross, the lane of a back edge can be drawn
 * out by a row at each end, so every row is moved down by one to make room. */
typedef struct {
  const MsWhole *whole;
  bool shows_turns;
  MsRows *spans;   /* By member. */
  uint32_t *first; /* By member: the number of its top box. */
  uint32_t n_boxes;
  uint32_t *row_of; /* By box. */
} Columns;

static Columns make_columns(const MsWhole *whole, bool shows_turns) {
  const MsFlow *flow = whole->flow;
  uint32_t n_members = whole->shape->n_members;
  Columns columns = {.whole = whole,
                     .shows_turns = shows_turns,
                     .spans = g_new0(MsRows, n_members),
                     .first = g_new0(uint32_t, n_members)};
  for (uint32_t m = 0; m < n_members; m++) {
    uint32_t item = whole->items[m];
    bool turns = shows_turns && !ms_flow_is_node(flow, item) &&
                 flow->edges[item - flow->graph->n_nodes].is_back;
    MsRows span = flow->spans[item];
    columns.spans[m] = (MsRows){span.top + 1 - turns, span.bottom + 1 + turns};
    columns.first[m] = columns.n_boxes;
    columns.n_boxes += columns.spans[m].bottom - columns.spans[m].top + 1;
  }
  columns.row_of = g_new0(uint32_t, columns.n_boxes);
  for (uint32_t m = 0, box = 0; m < n_members; m++)
    for (uint32_t row = columns.spans[m].top; row <= columns.spans[m].bottom; row++)
      columns.row_of[box++] = row;
  return columns;
}

static void clear_columns(Columns *columns) {
  g_free(columns->spans);
  g_free(columns->first);
  g_free(columns->row_of);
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
                   lane.top == lane.bottom && whole->wiring->host[e] == e &&
                   whole->wiring->n_guests[e] == 0;
    return is_skip ? WEIGHT_SKIP : WEIGHT_ASIDE;
  }
  if (dominators->parent[edge->to] != edge->from)
    return WEIGHT_PLAIN;
  if (ms_graph_n_succs(flow->graph, edge->from) == 1)
    return WEIGHT_CHAIN;
  bool is_main = edge->side != MS_SIDE_NONE && ms_flow_is_main_branch(flow, e);
  return is_main ? WEIGHT_MAIN : WEIGHT_PLAIN;
}

static void add_tie(GArray *ties, Tie tie) {
  g_array_append_val(ties, tie);
}

static int compare_ties(const void *a, const void *b, void *row_of) {
  const Tie *one = a;
  const Tie *other = b;
  int lower = (int)((uint32_t *)row_of)[one->to] - (int)((uint32_t *)row_of)[other->to];
  return lower ? lower : other->weight - one->weight;
}

/* Row by row, the heaviest first. */
static GArray *list_ties(const Columns *columns) {
  const MsWhole *whole = columns->whole;
  GArray *ties = g_array_new(false, false, sizeof(Tie));
  for (uint32_t m = 0; m < whole->shape->n_members; m++)
    for (uint32_t row = columns->spans[m].top; row < columns->spans[m].bottom; row++)
      add_tie(ties, (Tie){box_at(columns, m, row), box_at(columns, m, row + 1), WEIGHT_LANE});
  const MsRowLink *link = whole->shape->links;
  for (uint32_t l = 0; l < whole->wiring->n_links; l++) {
    if (whole->wiring->links[l].kind == MS_LINK_ABSENT)
      continue;
    uint32_t row = link->row + (link->kind != MS_LINK_OVER);
    if (link->kind == MS_LINK_DOWN || columns->shows_turns)
      add_tie(ties, (Tie){box_at(columns, link->from, row), box_at(columns, link->to, row + 1),
                          weigh(whole, ms_link_edge(l))});
    link++;
  }
  g_array_sort_with_data(ties, compare_ties, columns->row_of);
  return ties;
}

static bool crosses_any(Tie tie, const GArray *others) {
  for (uint32_t i = 0; i < others->len; i++) {
    Tie other = g_array_index(others, Tie, i);
    if (((int64_t)tie.from - other.from) * ((int64_t)tie.to - other.to) < 0)
      return true;
  }
  return false;
}

/* The box above from which `box` can hang and cross none of `plane`. */
static uint32_t find_prop(uint32_t box, const GArray *plane, uint32_t leftmost) {
  uint32_t left = 0;
  uint32_t right = MS_NO_NODE;
  for (uint32_t i = 0; i < plane->len; i++) {
    Tie tie = g_array_index(plane, Tie, i);
    left = tie.to < box ? MAX(left, tie.from + 1) : left;
    right = tie.to > box ? MIN(right, tie.from) : right;
  }
  return left > 0 ? left - 1 : right != MS_NO_NODE ? right : leftmost;
}

static void write_tie(GString *dot, Tie tie) {
  g_string_append_printf(dot, "%u->%u[weight=%d];", tie.from, tie.to, tie.weight);
}

/* Dot starts from the order in which a search from the top finds the boxes, so each box gets a
 * parent, up to one root. With `fixes_order` the ties that cross are left out: the search then
 * finds the members' own order, and dot sees nothing to improve. */
static void write_ties(GString *dot, const Columns *columns, bool fixes_order) {
  g_autoptr(GArray) ties = list_ties(columns);
  g_autoptr(GArray) plane = g_array_new(false, false, sizeof(Tie));
  g_autofree bool *has_parent = g_new0(bool, columns->n_boxes);
  uint32_t n_rows = columns->whole->flow->n_rows + 2;
  g_auto(MsBuckets) rows = ms_buckets_sort(columns->row_of, columns->n_boxes, n_rows);
  uint32_t leftmost = columns->n_boxes;
  for (uint32_t row = 0, next = 0; row < n_rows; row++) {
    g_array_set_size(plane, 0);
    for (; next < ties->len && columns->row_of[g_array_index(ties, Tie, next).to] == row; next++) {
      Tie tie = g_array_index(ties, Tie, next);
      if (!crosses_any(tie, plane))
        add_tie(plane, tie);
      else if (fixes_order)
        continue;
      write_tie(dot, tie);
      has_parent[tie.to] = true;
    }
    for (uint32_t i = rows.start[row]; i < rows.start[row + 1]; i++) {
      uint32_t box = rows.members[i];
      if (!has_parent[box]) {
        add_tie(plane, (Tie){find_prop(box, plane, leftmost), box, WEIGHT_PROP});
        write_tie(dot, g_array_index(plane, Tie, plane->len - 1));
      }
    }
    if (ms_buckets_size(&rows, row) > 0)
      leftmost = rows.members[rows.start[row]];
  }
}

static int64_t *run(const Columns *columns, const uint32_t *widths, MsDotPhase phase) {
  const MsWhole *whole = columns->whole;
  /* In Graphviz 2.42 the default ranking takes quadratic time to tidy up; the new one does not. */
  g_autoptr(GString) dot = g_string_new("newrank=true;");
  /* Dot knows one gap, so each box brings the rest of its own. */
  g_string_append_printf(dot, "nodesep=%f;", (MS_GAP_BETWEEN_LANES + 0.5) / POINTS_PER_INCH);
  for (uint32_t m = 0; widths && m < whole->shape->n_members; m++)
    if (ms_flow_is_node(whole->flow, whole->items[m]))
      g_string_append_printf(
          dot, "%u[width=%f];", columns->first[m],
          (widths[whole->items[m]] + 2 + MS_GAP_BETWEEN_BOXES - MS_GAP_BETWEEN_LANES) /
              POINTS_PER_INCH);
  write_ties(dot, columns, phase == MS_DOT_X);
  return ms_dot_run(dot->str, columns->n_boxes + 1, phase);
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

void ms_dot_order(MsWhole *whole) {
  g_auto(Columns) columns = make_columns(whole, true);
  g_autofree int64_t *places = run(&columns, NULL, MS_DOT_ORDER);
  thread_rows(whole, &columns, places);
}

int64_t *ms_dot_position(const MsWhole *whole, const uint32_t *widths) {
  g_auto(Columns) columns = make_columns(whole, false);
  g_autofree int64_t *boxes = run(&columns, widths, MS_DOT_X);
  int64_t *x = g_new0(int64_t, whole->shape->n_members);
  for (uint32_t m = 0; m < whole->shape->n_members; m++)
    x[m] = boxes[columns.first[m]];
  return x;
}
