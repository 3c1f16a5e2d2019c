#include "view/ms-camera.h"

#include "scene/query/ms-locate.h"

/* What is nearer than this to the picture's side does not count as in sight. */
#define EDGE_PIXELS 4.0

MsRect ms_camera_sees(MsCamera camera, MsSize size, MsRect area) {
  return (MsRect){camera.center.x + (area.x - size.width / 2) / camera.zoom,
                  camera.center.y + (area.y - size.height / 2) / camera.zoom,
                  area.width / camera.zoom, area.height / camera.zoom};
}

MsCamera ms_camera_aim(MsPoint point, MsSize size, MsPoint at, double zoom) {
  point.x -= (at.x - size.width / 2) / zoom;
  point.y -= (at.y - size.height / 2) / zoom;
  return (MsCamera){.center = point, .zoom = zoom};
}

static MsRect clear_area(const MsViewfinder *finder, double margin) {
  MsRect area = {.width = finder->size.width, .height = finder->clear_height};
  return ms_rect_grow(area, -MIN(margin, area.width / 4), -MIN(margin, area.height / 4));
}

static double fitting_zoom(MsRect rect, MsRect area) {
  return MIN(area.width / MAX(rect.width, 1), area.height / MAX(rect.height, 1));
}

MsCamera ms_camera_fit(const MsViewfinder *finder, MsRect rect, double most_zoom) {
  MsRect area = clear_area(finder, 0);
  return ms_camera_aim(ms_rect_center(rect), finder->size, ms_rect_center(area),
                       MIN(fitting_zoom(rect, area), most_zoom));
}

/* Along one axis: the middle of a view that holds a thing, or its start if it is too long, and
 * that wastes no room beyond the graph. */
static double frame_axis(double start, double length, double view, double graph) {
  double middle = start + MIN(length, view) / 2;
  return graph <= view ? graph / 2 : CLAMP(middle, view / 2, graph - view / 2);
}

static MsRect choose_subject(const MsViewfinder *finder, MsRect all, MsRect heart) {
  return fitting_zoom(all, clear_area(finder, finder->margin)) >= finder->least_zoom ? all : heart;
}

static MsCamera frame(const MsViewfinder *finder, MsRect rect) {
  MsRect area = clear_area(finder, finder->margin);
  /* What is too tall to be read whole need only fit across. */
  MsRect fitted = {.width = rect.width,
                   .height = rect.height * finder->least_zoom > area.height ? 0 : rect.height};
  double zoom = CLAMP(fitting_zoom(fitted, area), finder->least_zoom, finder->zoom);
  MsPoint middle = {frame_axis(rect.x, rect.width, area.width / zoom, finder->graph.width),
                    frame_axis(rect.y, rect.height, area.height / zoom, finder->graph.height)};
  return ms_camera_aim(middle, finder->size, ms_rect_center(area), zoom);
}

MsCamera ms_camera_best(const MsViewfinder *finder, const MsPlacement *placement, MsMoment moment) {
  MsCamera whole = ms_camera_fit(finder, finder->graph, finder->zoom);
  if (whole.zoom >= finder->least_zoom)
    return whole;
  MsRect all, heart;
  if (!ms_locate_focus(placement, moment, &all, &heart))
    all = heart = ms_locate_entry(placement);
  return frame(finder, choose_subject(finder, all, heart));
}

bool ms_camera_follow(const MsViewfinder *finder, MsCamera *camera, MsRect all, MsRect heart) {
  MsRect subject = choose_subject(finder, all, heart);
  MsRect area = clear_area(finder, MIN(EDGE_PIXELS, finder->margin));
  if (camera->zoom >= finder->legible_zoom &&
      ms_rect_contains(ms_camera_sees(*camera, finder->size, area), subject))
    return false;
  *camera = frame(finder, subject);
  return true;
}
