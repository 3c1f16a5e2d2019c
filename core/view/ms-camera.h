/* Where a camera goes of its own accord: to fit a graph, or to follow a step. The canvas glides
 * there, and an export cuts its pages there. */
#pragma once

#include "scene/plan/ms-placement.h"

typedef struct {
  MsPoint center; /* The point of the graph in the middle of the picture. */
  double zoom;
} MsCamera;

/* What a camera has to work with. Sizes are in pixels of the picture. */
typedef struct {
  MsSize size;
  double clear_height; /* From the top down to whatever covers the graph. */
  double margin;       /* To keep around what is framed. */
  MsRect graph;        /* The bounds of all that there is to see. */
  double zoom;         /* The one to aim for. */
  double least_zoom;   /* Down to which text is read at ease. */
  double legible_zoom; /* Down to which it can be read at all. */
  bool is_text;        /* It is a listing, and scrolls as text does. */
} MsViewfinder;

/* Whether a picture of this size can still be read when all of it is on a screen. */
static inline bool ms_rect_reads_whole(MsRect bounds) {
  return bounds.width <= 1600 && bounds.height <= 1300;
}

/* The part of the graph that `camera` shows in `area` of a picture of `size`. */
MsRect ms_camera_sees(MsCamera camera, MsSize size, MsRect area);
/* The camera that shows `point` of the graph at `at` in a picture of `size`. */
MsCamera ms_camera_aim(MsPoint point, MsSize size, MsPoint at, double zoom);

/* Keeps a listing against the picture's top and left side, and large enough to read. A graph's
 * camera is returned as it is. */
MsCamera ms_camera_confine(const MsViewfinder *finder, MsCamera camera);
/* Shows a listing from its left margin and from `top` down, with its code fitting across. */
MsCamera ms_camera_read_from(const MsViewfinder *finder, double top);

/* The widest box that the picture can show whole and readable, in steps of a few cells. */
uint32_t ms_camera_wrap_width(const MsViewfinder *finder);

/* Shows all of `rect`, at no more than `most_zoom`. */
MsCamera ms_camera_fit(const MsViewfinder *finder, MsRect rect, double most_zoom);
/* The whole graph if that can be read, and else what matters at `moment`. */
MsCamera ms_camera_best(const MsViewfinder *finder, const MsPlacement *placement, MsMoment moment);
/* Brings `all` into sight if it can be read whole, and else `heart`. A still picture is easier to
 * follow, so this moves `camera` only if it must, and returns whether it did. */
bool ms_camera_follow(const MsViewfinder *finder, MsCamera *camera, MsRect all, MsRect heart);
