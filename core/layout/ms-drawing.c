#include "layout/ms-drawing.h"

#include "layout/ms-metrics.h"
#include "layout/position/ms-positions.h"
#include "layout/route/ms-tracks.h"

#include <math.h>

enum {
  MAX_ROUTE_POINTS = 6,
  LABEL_GAP = 7
};

/* A row, with the channel above it. */
typedef struct {
  double height;
  bool is_under_switch;
  double first_track;
  double top;
} Row;

typedef struct {
  MsLayout *layout;
  const MsFlow *flow;
  const MsWiring *wiring;
  const MsPins *pins;
  const MsTracks *tracks;
  Row *rows; /* One more than there are, for the channel under the last. */
} Drawer;

static void stack_rows(Drawer *drawer, const MsSize *sizes) {
  const MsFlow *flow = drawer->flow;
  for (uint32_t node = 0; node < flow->graph->n_nodes; node++) {
    Row *row = &drawer->rows[ms_flow_row(flow, node)];
    row->height = MAX(row->height, ceil(sizes[node].height));
  }
  for (uint32_t e = 0; e < flow->graph->n_edges; e++)
    if (flow->edges[e].is_case)
      drawer->rows[ms_flow_row(flow, flow->edges[e].from) + 1].is_under_switch = true;

  double y = MS_MARGIN;
  for (uint32_t r = 0; r <= flow->n_rows; r++) {
    Row *row = &drawer->rows[r];
    uint32_t n_tracks = drawer->tracks->n_tracks[r];
    row->first_track = r == 0 ? y : y + MS_FIRST_TRACK_DROP;
    if (n_tracks > 0)
      y = row->first_track + (n_tracks - 1.0) * MS_TRACK_PITCH;
    if (r < flow->n_rows && n_tracks > 0)
      y += row->is_under_switch ? MS_CASE_LANDING : MS_LANDING;
    else if (r < flow->n_rows && r > 0)
      y += MS_PLAIN_CHANNEL;
    row->top = y;
    y += row->height;
  }
  drawer->layout->bounds.height = y + MS_MARGIN;
}

static uint32_t add_bend(const Drawer *drawer, uint32_t link, MsPoint *points, uint32_t n_points) {
  const MsPins *pins = &drawer->pins[link];
  if (pins->from == pins->to)
    return n_points;
  double y = drawer->rows[ms_link_channel(&drawer->wiring->links[link])].first_track +
             (double)drawer->tracks->track_of[link] * MS_TRACK_PITCH;
  points[n_points++] = (MsPoint){(double)pins->from, y};
  points[n_points++] = (MsPoint){(double)pins->to, y};
  return n_points;
}

/* The cases of a switch leave as one line, so theirs go where they have parted. */
static void place_badges(const Drawer *drawer, uint32_t e, MsRoute *route) {
  const MsFlowEdge *edge = &drawer->flow->edges[e];
  MsPoint start = route->points[0];
  if (edge->is_case) {
    uint32_t row = ms_flow_row(drawer->flow, edge->from) + 1;
    start.x = (double)drawer->pins[ms_departure(e)].to;
    start.y = MAX(start.y, drawer->rows[row].top - MS_PLAIN_CHANNEL);
    if (edge->is_back)
      start.y = route->points[0].y - MS_PILL_DROP;
  }
  route->label_on_left = edge->side == MS_SIDE_LEFT;
  route->label =
      (MsPoint){start.x + (route->label_on_left ? -LABEL_GAP : LABEL_GAP), start.y + MS_LABEL_DROP};
  route->pill = (MsPoint){start.x, start.y + MS_PILL_DROP};
}

static MsRoute make_route(const Drawer *drawer, uint32_t e, MsPoint *points) {
  const MsFlowEdge *edge = &drawer->flow->edges[e];
  const MsRect *boxes = drawer->layout->boxes;
  uint32_t first = ms_departure(e);
  uint32_t last = first;
  uint32_t n = 0;
  points[n++] =
      (MsPoint){(double)drawer->pins[first].from, boxes[edge->from].y + boxes[edge->from].height};
  n = add_bend(drawer, first, points, n);
  if (drawer->wiring->links[first].to != edge->to) {
    last = ms_arrival(drawer->wiring->host[e]);
    n = add_bend(drawer, last, points, n);
  }
  points[n++] = (MsPoint){(double)drawer->pins[last].to, boxes[edge->to].y};

  MsRoute route = {.from = edge->from,
                   .to = edge->to,
                   .is_back = edge->is_back,
                   .n_points = n,
                   .points = points};
  for (uint32_t i = 1; i < n; i++)
    route.length += fabs(points[i].x - points[i - 1].x) + fabs(points[i].y - points[i - 1].y);
  place_badges(drawer, e, &route);
  return route;
}

static void make_routes(Drawer *drawer) {
  MsLayout *layout = drawer->layout;
  MsRoute *route = layout->routes = g_new0(MsRoute, layout->n_edges);
  MsPoint *points = layout->points = g_new(MsPoint, (size_t)MAX_ROUTE_POINTS * layout->n_edges);
  for (uint32_t e = 0; e < drawer->flow->graph->n_edges; e++) {
    if (!drawer->flow->edges[e].is_hidden) {
      *route = make_route(drawer, e, points);
      points += route++->n_points;
    }
  }
}

void ms_draw_plan(MsLayout *layout, const MsSize *sizes) {
  const MsPlan *plan = layout->plan;
  const MsFlow *flow = plan->flow;
  g_autofree int64_t *half_widths = ms_half_widths(flow, sizes);
  g_autofree int64_t *x = ms_place_items(plan, half_widths);
  g_autofree MsPins *pins = ms_choose_ports(plan, x, half_widths);
  g_auto(MsTracks) tracks = ms_tracks_assign(plan, pins);
  g_autofree Row *rows = g_new0(Row, flow->n_rows + 1);
  Drawer drawer = {.layout = layout,
                   .flow = flow,
                   .wiring = plan->wiring,
                   .pins = pins,
                   .tracks = &tracks,
                   .rows = rows};
  stack_rows(&drawer, sizes);

  layout->boxes = g_new0(MsRect, layout->n_nodes);
  for (uint32_t node = 0; node < layout->n_nodes; node++)
    layout->boxes[node] =
        (MsRect){(double)(x[node] - half_widths[node]), rows[ms_flow_row(flow, node)].top,
                 sizes[node].width, sizes[node].height};
  for (uint32_t item = 0; item < flow->n_items; item++)
    if (ms_wiring_shows(plan->wiring, flow, item))
      layout->bounds.width =
          MAX(layout->bounds.width, (double)(x[item] + half_widths[item] + MS_MARGIN));
  make_routes(&drawer);
}
