#include "layout/ms-one-column.h"

#include "layout/ms-sort.h"

#include <math.h>

enum {
  MARGIN = 24,
  TRACK_GAP = 10,
  PORT_INSET = 14, /* From a box's corner to the first edge that leaves for a track. */
  PORT_GAP = 10,
  ARRIVAL_SPREAD = 56, /* From the middle of a box to where the edges from a track arrive. */
  LINE_HEIGHT = 15,    /* Each edge out of a box has a line for its label, and turns below that. */
  TURN_DROP = 4,
  ARRIVAL_HEIGHT = 18, /* Above a box, where edges from a track turn towards it. */
  LEAST_GAP = 32,
  LABEL_GAP = 7,
  MOST_POINTS = 6,
};

typedef enum {
  SIDE_RIGHT,
  SIDE_LEFT,
  N_SIDES,
} Side;

/* The edges to one node from one side share a track. Gap n is the one above the box in place n. */
typedef struct {
  uint32_t first_gap;
  uint32_t last_gap;
  uint32_t track; /* From 1, outwards; 0 if there is no such edge. */
} Bundle;

typedef struct {
  MsLayout *layout;
  const MsGraph *graph;
  uint32_t *place; /* By node. */
  Bundle *bundles; /* By node and side. */
  uint32_t n_tracks[N_SIDES];
  double middle;
  double half_width; /* Of the widest box. */
} Column;

static bool is_straight(const Column *column, uint32_t from, uint32_t to) {
  return column->place[to] == column->place[from] + 1;
}

static Side side_of(const Column *column, uint32_t from, uint32_t to) {
  return column->place[to] <= column->place[from] ? SIDE_LEFT : SIDE_RIGHT;
}

static void gather_bundles(Column *column) {
  const MsGraph *graph = column->graph;
  for (uint32_t to = 0; to < graph->n_nodes; to++) {
    Bundle *bundles = &column->bundles[(size_t)to * N_SIDES];
    bundles[SIDE_RIGHT] = bundles[SIDE_LEFT] = (Bundle){column->place[to], column->place[to]};
    for (uint32_t p = graph->pred_start[to]; p < graph->pred_start[to + 1]; p++) {
      uint32_t from = graph->preds[p];
      Bundle *bundle = &bundles[side_of(column, from, to)];
      bundle->first_gap = MIN(bundle->first_gap, column->place[from] + 1);
      bundle->last_gap = MAX(bundle->last_gap, column->place[from] + 1);
    }
  }
}

/* Short bundles go first, and so innermost: nested ones then do not cross. */
static void choose_tracks(Column *column) {
  uint32_t count = column->graph->n_nodes * N_SIDES;
  g_autofree uint32_t *order = g_new(uint32_t, count);
  g_autofree int64_t *lengths = g_new(int64_t, count);
  g_autofree uint32_t *taken = g_new0(uint32_t, count + N_SIDES); /* By gap and side. */
  for (uint32_t i = 0; i < count; i++) {
    order[i] = i;
    lengths[i] = column->bundles[i].last_gap - column->bundles[i].first_gap;
  }
  ms_sort_by_key(order, count, lengths);
  for (const uint32_t *i = order; i < order + count; i++) {
    Bundle *bundle = &column->bundles[*i];
    Side side = *i % N_SIDES;
    if (lengths[*i] == 0)
      continue;
    for (uint32_t gap = bundle->first_gap; gap <= bundle->last_gap; gap++)
      bundle->track = MAX(bundle->track, taken[gap * N_SIDES + side] + 1);
    for (uint32_t gap = bundle->first_gap; gap <= bundle->last_gap; gap++)
      taken[gap * N_SIDES + side] = bundle->track;
    column->n_tracks[side] = MAX(column->n_tracks[side], bundle->track);
  }
}

static void stack_boxes(Column *column, const uint32_t *order, const MsSize *sizes) {
  double y = MARGIN;
  for (uint32_t i = 0; i < column->graph->n_nodes; i++) {
    MsSize size = sizes[order[i]];
    column->layout->boxes[order[i]] =
        (MsRect){column->middle - size.width / 2, y, size.width, size.height};
    double lines = ms_graph_n_succs(column->graph, order[i]) * LINE_HEIGHT;
    y += size.height + MAX(lines + TURN_DROP + ARRIVAL_HEIGHT + MS_ROUTE_CORNER_RADIUS, LEAST_GAP);
  }
  double right = column->half_width + column->n_tracks[SIDE_RIGHT] * TRACK_GAP + MARGIN;
  column->layout->bounds = (MsRect){0, 0, column->middle + right, y};
}

static uint32_t count_ports(const Column *column, uint32_t from, Side side) {
  const MsGraph *graph = column->graph;
  uint32_t count = 0;
  for (uint32_t e = graph->succ_start[from]; e < graph->succ_start[from + 1]; e++)
    count += !is_straight(column, from, graph->succs[e]) &&
             side_of(column, from, graph->succs[e]) == side;
  return count;
}

/* `line` is the edge's line in the gap below its source, and `port` counts from the corner. */
static void route_aside(const Column *column, MsRoute *route, MsPoint *points, uint32_t line,
                        uint32_t port) {
  MsRect from = column->layout->boxes[route->from];
  MsRect to = column->layout->boxes[route->to];
  Side side = side_of(column, route->from, route->to);
  double outwards = side == SIDE_RIGHT ? 1 : -1;
  uint32_t track = column->bundles[route->to * N_SIDES + side].track;
  double start =
      column->middle + outwards * MAX(from.width / 2 - PORT_INSET - port * PORT_GAP, PORT_GAP);
  double aside = column->middle + outwards * (column->half_width + track * TRACK_GAP);
  double end = column->middle + outwards * MIN(ARRIVAL_SPREAD, to.width / 4);
  double bottom = from.y + from.height;
  double turn = bottom + (line + 1) * LINE_HEIGHT + TURN_DROP;
  points[0] = (MsPoint){start, bottom};
  points[1] = (MsPoint){start, turn};
  points[2] = (MsPoint){aside, turn};
  points[3] = (MsPoint){aside, to.y - ARRIVAL_HEIGHT};
  points[4] = (MsPoint){end, to.y - ARRIVAL_HEIGHT};
  points[5] = (MsPoint){end, to.y};
  route->n_points = MOST_POINTS;
  route->is_back = side == SIDE_LEFT;
  /* Clear of the edges that leave further in, which all pass this line. */
  double inset = LABEL_GAP + (count_ports(column, route->from, side) - 1 - port) * PORT_GAP;
  route->label = (MsPoint){start - outwards * inset, turn - LINE_HEIGHT / 2.0};
  route->label_on_left = side == SIDE_RIGHT;
  route->pill = (MsPoint){(aside + end) / 2, points[4].y};
}

static void route_straight(const Column *column, MsRoute *route, MsPoint *points, uint32_t line) {
  MsRect from = column->layout->boxes[route->from];
  points[0] = (MsPoint){column->middle, from.y + from.height};
  points[1] = (MsPoint){column->middle, column->layout->boxes[route->to].y};
  route->n_points = 2;
  route->label =
      (MsPoint){column->middle - LABEL_GAP, points[0].y + (line + 0.5) * LINE_HEIGHT + TURN_DROP};
  route->label_on_left = true;
  route->pill = (MsPoint){column->middle, points[1].y - ARRIVAL_HEIGHT};
}

static void route_edges_of(const Column *column, uint32_t from) {
  const MsGraph *graph = column->graph;
  uint32_t n_ports[N_SIDES] = {0};
  for (uint32_t line = 0; line < ms_graph_n_succs(graph, from); line++) {
    uint32_t edge = graph->succ_start[from] + line;
    MsPoint *points = column->layout->points + (size_t)edge * MOST_POINTS;
    MsRoute *route = &column->layout->routes[edge];
    *route = (MsRoute){.from = from, .to = graph->succs[edge], .points = points};
    if (is_straight(column, from, route->to))
      route_straight(column, route, points, line);
    else
      route_aside(column, route, points, line, n_ports[side_of(column, from, route->to)]++);
    for (uint32_t i = 1; i < route->n_points; i++)
      route->length += fabs(points[i].x - points[i - 1].x) + fabs(points[i].y - points[i - 1].y);
  }
}

void ms_one_column_lay_out(MsLayout *layout, const MsLayoutInput *input) {
  uint32_t count = input->graph->n_nodes;
  g_autofree uint32_t *order = g_new(uint32_t, count);
  g_autofree uint32_t *place = g_new(uint32_t, count);
  g_autofree Bundle *bundles = g_new0(Bundle, (size_t)count * N_SIDES);
  Column column = {.layout = layout, .graph = input->graph, .place = place, .bundles = bundles};
  for (uint32_t node = 0; node < count; node++) {
    order[node] = node;
    column.half_width = MAX(column.half_width, input->sizes[node].width / 2);
  }
  ms_sort_by_key(order, count, input->column_ranks);
  for (uint32_t i = 0; i < count; i++)
    place[order[i]] = i;
  gather_bundles(&column);
  choose_tracks(&column);

  column.middle = MARGIN + column.n_tracks[SIDE_LEFT] * TRACK_GAP + column.half_width;
  layout->boxes = g_new(MsRect, count);
  layout->routes = g_new(MsRoute, layout->n_edges);
  layout->points = g_new(MsPoint, (size_t)layout->n_edges * MOST_POINTS);
  stack_boxes(&column, order, input->sizes);
  for (uint32_t node = 0; node < count; node++)
    route_edges_of(&column, node);
}
