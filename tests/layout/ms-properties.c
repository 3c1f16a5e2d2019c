#include "ms-properties.h"

static bool cuts_into(MsRect a, MsRect b) {
  return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
}

MsRect ms_line_of(const MsRoute *route, uint32_t i) {
  MsPoint a = route->points[i];
  MsPoint b = route->points[i + 1];
  return (MsRect){MIN(a.x, b.x), MIN(a.y, b.y), ABS(a.x - b.x), ABS(a.y - b.y)};
}

/* Also that it is within the picture. */
static void assert_clear_of_boxes(const MsLayout *layout, MsRect rect, uint32_t except) {
  g_autoptr(GArray) near = g_array_new(false, false, sizeof(uint32_t));
  ms_layout_find(layout, rect, near, NULL);
  for (uint32_t i = 0; i < near->len; i++) {
    uint32_t node = g_array_index(near, uint32_t, i);
    g_assert_true(node == except || !cuts_into(rect, layout->boxes[node]));
  }
  g_assert_true(rect.x >= 0 && rect.x + rect.width <= layout->bounds.width);
  g_assert_true(rect.y >= 0 && rect.y + rect.height <= layout->bounds.height);
}

static void check_route(const MsLayout *layout, const MsRoute *route) {
  MsRect from = layout->boxes[route->from];
  MsRect to = layout->boxes[route->to];
  MsPoint start = route->points[0];
  MsPoint end = route->points[route->n_points - 1];
  g_assert_true(start.y == from.y + from.height && start.x >= from.x &&
                start.x <= from.x + from.width);
  g_assert_true(end.y == to.y && end.x >= to.x && end.x <= to.x + to.width);
  g_assert_cmpfloat(route->points[1].y, >, start.y);
  g_assert_cmpfloat(route->points[route->n_points - 2].y + MS_ROUTE_ARROW_LENGTH, <, end.y);
  g_assert_true(route->is_back == (to.y <= from.y));
  for (uint32_t i = 0; i + 1 < route->n_points; i++) {
    MsRect line = ms_line_of(route, i);
    g_assert_true(i % 2 ? line.height == 0 : line.width == 0);
    g_assert_true(route->is_back || route->points[i].y <= route->points[i + 1].y);
    /* The start is a sum of fractions, which may round into its box. */
    assert_clear_of_boxes(layout, line, i == 0 ? route->from : MS_NO_NODE);
  }
  assert_clear_of_boxes(layout, (MsRect){route->pill.x, route->pill.y - 9, 0, 18}, MS_NO_NODE);
}

/* Edges that run together could not be told apart, unless they share a source or a target. */
static void check_lines_apart(const MsLayout *layout, const MsRoute *route) {
  g_autoptr(GArray) near = g_array_new(false, false, sizeof(uint32_t));
  for (uint32_t i = 0; i + 1 < route->n_points; i++) {
    MsRect line = ms_line_of(route, i);
    ms_layout_find(layout, line, NULL, near);
    for (uint32_t n = 0; n < near->len; n++) {
      const MsRoute *other = &layout->routes[g_array_index(near, uint32_t, n)];
      if (other->from == route->from || other->to == route->to)
        continue;
      for (uint32_t j = i % 2; j + 1 < other->n_points; j += 2)
        g_assert_false(ms_rect_meets(line, ms_line_of(other, j)));
    }
  }
}

void ms_check_layout(const MsSample *sample, const MsLayout *layout) {
  const MsGraph *graph = sample->graph;
  g_assert_null(layout->notice);
  for (uint32_t node = 0; node < graph->n_nodes; node++) {
    MsRect box = layout->boxes[node];
    g_assert_true(box.width == sample->sizes[node].width &&
                  box.height == sample->sizes[node].height);
    g_assert_true(node == 0 || box.y > layout->boxes[0].y + layout->boxes[0].height);
    assert_clear_of_boxes(layout, box, node);
    const MsRoute *routes = layout->routes + graph->succ_start[node];
    if (ms_graph_n_succs(graph, node) == 2)
      g_assert_cmpfloat(routes[0].points[0].x, !=, routes[1].points[0].x);
    for (uint32_t e = graph->succ_start[node]; e < graph->succ_start[node + 1]; e++) {
      g_assert_true(layout->routes[e].from == node && layout->routes[e].to == graph->succs[e]);
      check_route(layout, &layout->routes[e]);
      check_lines_apart(layout, &layout->routes[e]);
    }
  }
}
