#include "layout/ms-stretch.h"

#include <math.h>
#include <stdlib.h>

/* Where a box starts or ends along one axis, before stretching and after. */
typedef struct {
  double from;
  double to;
  uint32_t node;
  bool is_end;
} Stop;

/* Owns its stops, which are in rising order. */
typedef struct {
  Stop *stops;
  uint32_t count;
} Axis;

/* Ends come first, so that a box which starts where another ends moves with that. */
static int compare_stops(const void *a, const void *b) {
  const Stop *x = a;
  const Stop *y = b;
  return x->from != y->from ? (x->from > y->from) - (x->from < y->from) : y->is_end - x->is_end;
}

static Axis stretch_axis(const MsLayout *layout, const MsSize *sizes, bool down) {
  Axis axis = {.stops = g_new(Stop, 2 * (size_t)layout->n_nodes)};
  g_autofree double *least_ends = g_new0(double, layout->n_nodes);
  for (uint32_t node = 0; node < layout->n_nodes; node++) {
    MsRect box = layout->boxes[node];
    axis.stops[axis.count++] = (Stop){.from = down ? box.y : box.x, .node = node};
    axis.stops[axis.count++] =
        (Stop){.from = down ? box.y + box.height : box.x + box.width, .node = node, .is_end = true};
  }
  qsort(axis.stops, axis.count, sizeof *axis.stops, compare_stops);
  double shift = 0;
  for (Stop *stop = axis.stops; stop < axis.stops + axis.count; stop++) {
    if (stop->is_end)
      shift = MAX(shift, least_ends[stop->node] - stop->from);
    else
      least_ends[stop->node] =
          stop->from + shift + (down ? sizes[stop->node].height : sizes[stop->node].width);
    stop->to = stop->from + shift;
  }
  return axis;
}

/* Each point moves with the last stop that it is not before. */
static double move(const Axis *axis, double at) {
  uint32_t low = 0;
  for (uint32_t high = axis->count; low < high;) {
    uint32_t middle = low + (high - low) / 2;
    if (axis->stops[middle].from <= at)
      low = middle + 1;
    else
      high = middle;
  }
  return low == 0 ? at : at + axis->stops[low - 1].to - axis->stops[low - 1].from;
}

static MsPoint move_point(const Axis axes[2], MsPoint point) {
  return (MsPoint){move(&axes[0], point.x), move(&axes[1], point.y)};
}

static MsRect move_rect(const Axis axes[2], MsRect rect) {
  MsPoint start = move_point(axes, (MsPoint){rect.x, rect.y});
  MsPoint end = move_point(axes, (MsPoint){rect.x + rect.width, rect.y + rect.height});
  return (MsRect){start.x, start.y, end.x - start.x, end.y - start.y};
}

static void move_route(const Axis axes[2], MsRoute *route) {
  MsPoint *points = (MsPoint *)route->points;
  route->length = 0;
  for (uint32_t i = 0; i < route->n_points; i++) {
    points[i] = move_point(axes, points[i]);
    if (i > 0)
      route->length += fabs(points[i].x - points[i - 1].x) + fabs(points[i].y - points[i - 1].y);
  }
  route->length = MAX(route->length, 1);
  route->label = move_point(axes, route->label);
  route->pill = move_point(axes, route->pill);
}

void ms_layout_stretch(MsLayout *layout, const MsSize *sizes) {
  if (layout->n_nodes == 0)
    return;
  Axis axes[] = {stretch_axis(layout, sizes, false), stretch_axis(layout, sizes, true)};
  for (uint32_t node = 0; node < layout->n_nodes; node++)
    layout->boxes[node] = move_rect(axes, layout->boxes[node]);
  for (uint32_t e = 0; e < layout->n_edges; e++)
    move_route(axes, &layout->routes[e]);
  for (uint32_t i = 0; i < layout->n_frames; i++)
    layout->frames[i].rect = move_rect(axes, layout->frames[i].rect);
  layout->bounds = move_rect(axes, layout->bounds);
  g_free(axes[0].stops);
  g_free(axes[1].stops);
}
