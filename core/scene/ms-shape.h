/* Arithmetic on points, rectangles and lines, and the easing of animations. */
#pragma once

#include "layout/ms-geometry.h"

#include <glib.h>
#include <stdint.h>

static inline double ms_lerp(double from, double to, double t) {
  return from + (to - from) * t;
}

static inline MsPoint ms_point_lerp(MsPoint from, MsPoint to, double t) {
  return (MsPoint){ms_lerp(from.x, to.x, t), ms_lerp(from.y, to.y, t)};
}

static inline bool ms_rect_is_empty(MsRect rect) {
  return rect.width <= 0 && rect.height <= 0;
}

static inline MsRect ms_rect_grow(MsRect rect, double x, double y) {
  return (MsRect){rect.x - x, rect.y - y, rect.width + 2 * x, rect.height + 2 * y};
}

static inline MsPoint ms_rect_center(MsRect rect) {
  return (MsPoint){rect.x + rect.width / 2, rect.y + rect.height / 2};
}

static inline MsRect ms_rect_move(MsRect rect, MsPoint by) {
  return (MsRect){rect.x + by.x, rect.y + by.y, rect.width, rect.height};
}

static inline bool ms_rect_holds(MsRect rect, MsPoint point) {
  return ms_rect_meets(rect, (MsRect){point.x, point.y, 0, 0});
}

static inline bool ms_rect_contains(MsRect outer, MsRect inner) {
  return ms_rect_holds(outer, (MsPoint){inner.x, inner.y}) &&
         ms_rect_holds(outer, (MsPoint){inner.x + inner.width, inner.y + inner.height});
}

/* An empty rectangle adds nothing. */
MsRect ms_rect_union(MsRect a, MsRect b);
MsRect ms_points_bounds(const MsPoint *points, uint32_t count);

/* How far `t` is through the stretch from `start` to `end`, eased at both ends, from 0 to 1. */
double ms_ease(double t, double start, double end);

/* Where a line leaves and rejoins its course to round the corner at `corner[0]`, which has a point
 * on either side. */
void ms_corner_round(const MsPoint *corner, double radius, MsPoint *enter, MsPoint *leave);
/* The length of a line whose corners are rounded with `radius`. */
double ms_points_length(const MsPoint *points, uint32_t count, double radius);
/* Shortens a line to `fraction` of its length. Returns how many points remain, two at least. */
uint32_t ms_points_cut(MsPoint *points, uint32_t count, double fraction);
