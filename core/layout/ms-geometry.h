/* Points, sizes and rectangles in a picture, where y grows downwards. */
#pragma once

#include <stdbool.h>

typedef struct {
  double x;
  double y;
} MsPoint;

typedef struct {
  double width;
  double height;
} MsSize;

typedef struct {
  double x;
  double y;
  double width;
  double height;
} MsRect;

/* Touching counts, so a rectangle may be a line or a point. */
static inline bool ms_rect_meets(MsRect a, MsRect b) {
  return a.x <= b.x + b.width && b.x <= a.x + a.width && a.y <= b.y + b.height &&
         b.y <= a.y + a.height;
}
