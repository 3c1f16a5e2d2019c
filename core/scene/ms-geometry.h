/* Points, rectangles and curves, as plain values. y grows downwards. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

typedef struct {
  double x;
  double y;
} MsVector;

typedef struct {
  double x;
  double y;
  double width;
  double height;
} MsRect;

static inline double ms_mix(double from, double to, double t) {
  return from + (to - from) * t;
}

static inline MsVector ms_vector_mix(MsVector from, MsVector to, double t) {
  return (MsVector){ms_mix(from.x, to.x, t), ms_mix(from.y, to.y, t)};
}

static inline bool ms_rect_is_empty(MsRect rect) {
  return rect.width <= 0 && rect.height <= 0;
}

static inline MsRect ms_rect_grow(MsRect rect, double x, double y) {
  return (MsRect){rect.x - x, rect.y - y, rect.width + 2 * x, rect.height + 2 * y};
}

static inline MsVector ms_rect_center(MsRect rect) {
  return (MsVector){rect.x + rect.width / 2, rect.y + rect.height / 2};
}

static inline bool ms_rect_meets(MsRect a, MsRect b) {
  return a.x <= b.x + b.width && b.x <= a.x + a.width && a.y <= b.y + b.height &&
         b.y <= a.y + a.height;
}

static inline bool ms_rect_holds(MsRect rect, MsVector point) {
  return ms_rect_meets(rect, (MsRect){point.x, point.y, 0, 0});
}

/* An empty rectangle adds nothing. */
MsRect ms_rect_union(MsRect a, MsRect b);
MsRect ms_points_bounds(const MsVector *points, uint32_t count);

/* How far `t` is through the stretch from `start` to `end`, eased at both ends, from 0 to 1. */
double ms_ease(double t, double start, double end);

/* These take a chain of cubic Bézier curves: a start, then three points for each. */

/* The point at `fraction` of the chain's length. */
MsVector ms_curves_at(const MsVector *points, uint32_t count, double fraction);
double ms_curves_distance(const MsVector *points, uint32_t count, MsVector point);
/* Whether the curve that starts at `points` is a straight line. */
bool ms_curve_is_straight(const MsVector *points);
