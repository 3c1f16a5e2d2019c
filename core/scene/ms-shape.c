#include "scene/ms-shape.h"

#include <math.h>

MsRect ms_rect_union(MsRect a, MsRect b) {
  if (ms_rect_is_empty(a))
    return b;
  if (ms_rect_is_empty(b))
    return a;
  double x = MIN(a.x, b.x);
  double y = MIN(a.y, b.y);
  return (MsRect){x, y, MAX(a.x + a.width, b.x + b.width) - x,
                  MAX(a.y + a.height, b.y + b.height) - y};
}

MsRect ms_points_bounds(const MsPoint *points, uint32_t count) {
  MsPoint low = points[0];
  MsPoint high = points[0];
  for (uint32_t i = 1; i < count; i++) {
    low = (MsPoint){MIN(low.x, points[i].x), MIN(low.y, points[i].y)};
    high = (MsPoint){MAX(high.x, points[i].x), MAX(high.y, points[i].y)};
  }
  return (MsRect){low.x, low.y, high.x - low.x, high.y - low.y};
}

double ms_ease(double t, double start, double end) {
  double part = CLAMP((t - start) / (end - start), 0, 1);
  return part * part * (3 - 2 * part);
}

static double distance(MsPoint a, MsPoint b) {
  return sqrt((a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y));
}

void ms_corner_round(const MsPoint *corner, double radius, MsPoint *enter, MsPoint *leave) {
  double before = distance(corner[-1], corner[0]);
  double after = distance(corner[0], corner[1]);
  /* The next corner may need the other half of a short line. */
  double reach = MIN(radius, MIN(before, after) / 2);
  *enter = reach > 0 ? ms_point_lerp(corner[0], corner[-1], reach / before) : corner[0];
  *leave = reach > 0 ? ms_point_lerp(corner[0], corner[1], reach / after) : corner[0];
}

double ms_points_length(const MsPoint *points, uint32_t count, double radius) {
  const double saved = 0.377; /* By rounding a right angle, for each unit of radius. */
  double length = distance(points[0], points[1]);
  for (uint32_t i = 1; i + 1 < count; i++) {
    MsPoint enter, leave;
    ms_corner_round(&points[i], radius, &enter, &leave);
    length += distance(points[i], points[i + 1]) - saved * distance(enter, points[i]);
  }
  return length;
}

uint32_t ms_points_cut(MsPoint *points, uint32_t count, double fraction) {
  double left = fraction * ms_points_length(points, count, 0);
  for (uint32_t i = 1; i < count; i++) {
    double length = distance(points[i - 1], points[i]);
    if (left < length) {
      points[i] = ms_point_lerp(points[i - 1], points[i], left / length);
      return i + 1;
    }
    left -= length;
  }
  return count;
}
