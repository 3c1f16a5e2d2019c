#include "view/ms-camera.h"

#include "scene/query/ms-locate.h"

/* What is nearer than this to the picture's side does not count as in sight. */
#define EDGE_PIXELS 4.0
#define LEAST_TEXT_ZOOM 0.5
#define USUAL_TEXT_WIDTH 721 /* Of a listing whose rows are cut at their usual length. */
#define WRAP_STEP 16
#define TOP_WILL_DO 0.6 /* A subject this far down the first screen is shown from the top. */
#define TEXT_ABOVE 0.3  /* The share of the free height that goes above a listing's subject. */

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

MsCamera ms_camera_confine(const MsViewfinder *finder, MsCamera camera) {
  if (!finder->is_text)
    return camera;
  camera.zoom = MAX(camera.zoom, LEAST_TEXT_ZOOM);
  MsRect seen = ms_camera_sees(camera, finder->size,
                               (MsRect){0, 0, finder->size.width, finder->clear_height});
  MsPoint corner = {MAX(MIN(seen.x, finder->graph.width - seen.width), 0),
                    MAX(MIN(seen.y, finder->graph.height - seen.height), 0)};
  return ms_camera_aim(corner, finder->size, (MsPoint){0, 0}, camera.zoom);
}

static double text_zoom(const MsViewfinder *finder) {
  return CLAMP(finder->size.width / USUAL_TEXT_WIDTH, finder->least_zoom, finder->zoom);
}

MsCamera ms_camera_read_from(const MsViewfinder *finder, double top) {
  return ms_camera_confine(
      finder, ms_camera_aim((MsPoint){0, top}, finder->size, (MsPoint){0, 0}, text_zoom(finder)));
}

static MsRect clear_area(const MsViewfinder *finder, double margin) {
  MsRect area = {.width = finder->size.width, .height = finder->clear_height};
  return ms_rect_grow(area, -MIN(margin, area.width / 4), -MIN(margin, area.height / 4));
}

uint32_t ms_camera_wrap_width(const MsViewfinder *finder) {
  double width = finder->is_text ? finder->size.width / text_zoom(finder)
                                 : clear_area(finder, finder->margin).width / finder->least_zoom;
  return MAX((uint32_t)(width / WRAP_STEP), 1) * WRAP_STEP;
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
  if (finder->is_text)
    return all.height * text_zoom(finder) <= clear_area(finder, finder->margin).height ? all
                                                                                       : heart;
  return fitting_zoom(all, clear_area(finder, finder->margin)) >= finder->least_zoom ? all : heart;
}

static MsCamera frame(const MsViewfinder *finder, MsRect rect) {
  if (finder->is_text) {
    double spare = finder->clear_height / text_zoom(finder) - rect.height;
    return ms_camera_read_from(
        finder, rect.y < spare * TOP_WILL_DO ? 0 : rect.y - MAX(spare, 0) * TEXT_ABOVE);
  }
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
  if (whole.zoom >= finder->least_zoom && !finder->is_text)
    return whole;
  MsRect all, heart;
  if (!ms_locate_focus(placement, moment, &all, &heart))
    all = heart = ms_locate_entry(placement);
  return frame(finder, choose_subject(finder, all, heart));
}

/* Text scrolls no further than it must to a row just out of sight, and never sideways. */
static bool scroll_to(const MsViewfinder *finder, MsCamera *camera, MsRect subject) {
  MsRect seen = ms_camera_sees(*camera, finder->size, clear_area(finder, 0));
  double above = seen.y - subject.y;
  double below = subject.y + MIN(subject.height, seen.height) - (seen.y + seen.height);
  if (above <= 0 && below <= 0)
    return false;
  bool near = MAX(above, below) * camera->zoom <= 2 * finder->margin;
  double lead = MAX(seen.height - subject.height, 0) * TEXT_ABOVE;
  camera->center.y += !near ? -above - lead : above > 0 ? -above : below;
  *camera = ms_camera_confine(finder, *camera);
  return true;
}

bool ms_camera_follow(const MsViewfinder *finder, MsCamera *camera, MsRect all, MsRect heart) {
  MsRect subject = choose_subject(finder, all, heart);
  if (finder->is_text)
    return scroll_to(finder, camera, subject);
  MsRect area = clear_area(finder, MIN(EDGE_PIXELS, finder->margin));
  if (camera->zoom >= finder->legible_zoom &&
      ms_rect_contains(ms_camera_sees(*camera, finder->size, area), subject))
    return false;
  *camera = frame(finder, subject);
  return true;
}
