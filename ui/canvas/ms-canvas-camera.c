/* The camera: where it is, how it glides, and where it goes of its own accord. */
#include "canvas/ms-canvas-private.h"

#include <math.h>

enum {
  GLIDE_MS = 320,
  MARGIN = 28, /* Pixels kept between what is shown and the widget's sides. */
};

#define MOST_ZOOM 6.0
#define TINIEST_ZOOM 1e-7
#define LEAST_ZOOM 0.1 /* Or what it takes to see the whole graph. */
/* Shares of the reading zoom: down to the first, text is read at ease; to the second, it can be. */
#define COMFORTABLE 0.72
#define LEGIBLE 0.55

static MsSize widget_size(MsCanvas *self) {
  return (MsSize){MAX(gtk_widget_get_width(GTK_WIDGET(self)), 1),
                  MAX(gtk_widget_get_height(GTK_WIDGET(self)), 1)};
}

/* The part of the graph that `camera` shows in `area` of the widget. */
static MsRect seen_in(MsCanvas *self, MsCamera camera, MsRect area) {
  MsSize size = widget_size(self);
  return (MsRect){camera.center.x + (area.x - size.width / 2) / camera.zoom,
                  camera.center.y + (area.y - size.height / 2) / camera.zoom,
                  area.width / camera.zoom, area.height / camera.zoom};
}

/* Its corner is on a whole pixel, so that text does not shimmer as the view pans. */
MsRect ms_canvas_viewport(MsCanvas *self) {
  MsSize size = widget_size(self);
  double zoom = self->camera.now.zoom;
  MsRect view = seen_in(self, self->camera.now, (MsRect){0, 0, size.width, size.height});
  return (MsRect){round(view.x * zoom) / zoom, round(view.y * zoom) / zoom, view.width,
                  view.height};
}

MsPoint ms_canvas_to_graph(MsCanvas *self, MsPoint in_widget) {
  MsRect view = ms_canvas_viewport(self);
  double zoom = self->camera.now.zoom;
  return (MsPoint){view.x + in_widget.x / zoom, view.y + in_widget.y / zoom};
}

bool ms_canvas_locate(MsCanvas *self, MsElement element, MsRect *rect) {
  if (!self->placement || !ms_locate_element(self->placement, self->shown, element, rect))
    return false;
  MsRect view = ms_canvas_viewport(self);
  double zoom = self->camera.now.zoom;
  *rect = (MsRect){(rect->x - view.x) * zoom, (rect->y - view.y) * zoom, rect->width * zoom,
                   rect->height * zoom};
  return true;
}

static void place(MsCanvas *self, MsCamera camera) {
  self->camera.now = camera;
  ms_canvas_redraw(self);
  g_signal_emit_by_name(self, "camera-changed");
}

static void place_both(MsCanvas *self, MsCamera camera) {
  place(self, camera);
  if (self->partner) {
    self->partner->camera.goal = self->camera.goal;
    place(self->partner, camera);
  }
}

static void on_glide(double t, void *data) {
  MsCanvas *self = data;
  MsCamera from = self->camera.from;
  MsCamera goal = self->camera.goal;
  if (!self->stage)
    return;
  /* The view's width changes evenly, so that each point on the screen moves in a straight line. */
  place_both(self, t >= 1 ? goal
                          : (MsCamera){ms_point_lerp(from.center, goal.center, t),
                                       1 / ms_lerp(1 / from.zoom, 1 / goal.zoom, t)});
}

static void halt(MsCanvas *self) {
  if (adw_animation_get_state(self->camera.animation) == ADW_ANIMATION_PLAYING)
    adw_animation_pause(self->camera.animation);
}

static void move(MsCanvas *self, MsCamera goal, bool glide) {
  halt(self);
  if (self->partner)
    halt(self->partner);
  self->camera.from = self->camera.now;
  self->camera.goal = goal;
  if (glide)
    adw_animation_play(self->camera.animation);
  else
    place_both(self, goal);
}

void ms_canvas_shift_camera(MsCanvas *self, MsPoint by) {
  MsCamera *cameras[] = {&self->camera.now, &self->camera.from, &self->camera.goal};
  for (size_t i = 0; i < G_N_ELEMENTS(cameras); i++)
    cameras[i]->center = (MsPoint){cameras[i]->center.x + by.x, cameras[i]->center.y + by.y};
  place_both(self, self->camera.now);
}

static MsRect whole_graph(MsCanvas *self) {
  MsRect bounds = self->placement ? ms_placement_bounds(self->placement) : (MsRect){0};
  if (self->partner && self->partner->placement)
    bounds = ms_rect_union(bounds, ms_placement_bounds(self->partner->placement));
  return bounds;
}

/* The part of the widget that no card covers. */
static MsRect clear_area(MsCanvas *self, double margin) {
  MsSize size = widget_size(self);
  MsRect card = ms_canvas_card_rect(self);
  double height = ms_rect_is_empty(card) ? size.height : card.y;
  return ms_rect_grow((MsRect){0, 0, size.width, height}, -MIN(margin, size.width / 4),
                      -MIN(margin, height / 4));
}

static double fitting_zoom(MsRect rect, MsRect area) {
  return MIN(area.width / MAX(rect.width, 1), area.height / MAX(rect.height, 1));
}

static double limit_zoom(MsCanvas *self, double zoom) {
  double least = MIN(LEAST_ZOOM, fitting_zoom(whole_graph(self), clear_area(self, MARGIN)));
  return CLAMP(zoom, MAX(least, TINIEST_ZOOM), MOST_ZOOM);
}

static void take_over(MsCanvas *self) {
  self->camera.automatic = false;
  if (self->partner)
    self->partner->camera.automatic = false;
}

MsCamera ms_canvas_get_camera(MsCanvas *self) {
  return self->camera.now;
}

void ms_canvas_steer(MsCanvas *self, MsCamera camera, bool glide) {
  /* The graph can never be lost from sight. */
  if (self->placement && !self->build.camera_given) {
    MsRect bounds = whole_graph(self);
    camera.center.x = CLAMP(camera.center.x, bounds.x, bounds.x + bounds.width);
    camera.center.y = CLAMP(camera.center.y, bounds.y, bounds.y + bounds.height);
  }
  camera.zoom = CLAMP(camera.zoom, TINIEST_ZOOM, MOST_ZOOM);
  self->build.to_follow = false;
  take_over(self);
  move(self, camera, glide);
}

void ms_canvas_set_camera(MsCanvas *self, MsCamera camera, bool glide) {
  if (!isfinite(camera.center.x) || !isfinite(camera.center.y) || !(camera.zoom > 0))
    return;
  self->build.camera_given = !ms_canvas_is_ready(self);
  ms_canvas_steer(self, camera, glide);
}

void ms_canvas_pan(MsCanvas *self, MsPoint by, bool glide) {
  MsCamera camera = glide ? self->camera.goal : self->camera.now;
  camera.center.x += by.x / camera.zoom;
  camera.center.y += by.y / camera.zoom;
  ms_canvas_steer(self, camera, glide);
}

/* The camera that shows `point` at `in_widget`. */
static MsCamera aim(MsCanvas *self, MsPoint point, MsPoint in_widget, double zoom) {
  MsSize size = widget_size(self);
  return (MsCamera){{point.x - (in_widget.x - size.width / 2) / zoom,
                     point.y - (in_widget.y - size.height / 2) / zoom},
                    zoom};
}

void ms_canvas_zoom_to(MsCanvas *self, double zoom, MsPoint pivot, bool glide) {
  MsRect under = seen_in(self, self->camera.now, (MsRect){pivot.x, pivot.y, 0, 0});
  self->camera.users_zoom = zoom = limit_zoom(self, zoom);
  ms_canvas_steer(self, aim(self, (MsPoint){under.x, under.y}, pivot, zoom), glide);
}

void ms_canvas_zoom_by(MsCanvas *self, double factor) {
  MsSize size = widget_size(self);
  ms_canvas_zoom_to(self, self->camera.goal.zoom * factor,
                    (MsPoint){size.width / 2, size.height / 2}, true);
}

static MsCamera fitting_camera(MsCanvas *self) {
  MsRect bounds = whole_graph(self);
  MsRect area = clear_area(self, 0);
  double zoom = MIN(fitting_zoom(bounds, area), self->camera.reading_zoom);
  return aim(self, ms_rect_center(bounds), ms_rect_center(area), zoom);
}

void ms_canvas_fit(MsCanvas *self) {
  MsCamera camera = fitting_camera(self);
  self->camera.users_zoom = 0;
  ms_canvas_steer(self, camera, true);
  self->camera.automatic = camera.zoom >= COMFORTABLE * self->camera.reading_zoom;
}

/* Along one axis: the middle of a view that holds a thing, or its start if it is too long, and
 * that wastes no room beyond the graph. */
static double frame_axis(double start, double length, double view, double graph) {
  double middle = start + MIN(length, view) / 2;
  return graph <= view ? graph / 2 : CLAMP(middle, view / 2, graph - view / 2);
}

static MsCamera framing_camera(MsCanvas *self, MsRect all, MsRect heart) {
  MsRect area = clear_area(self, MARGIN);
  double reading = self->camera.reading_zoom;
  double zoom = self->camera.users_zoom >= LEGIBLE * reading ? self->camera.users_zoom : reading;
  double least = MIN(zoom, COMFORTABLE * reading);
  MsRect rect = fitting_zoom(all, area) >= least ? all : heart;
  /* What is too tall to be read whole need only fit across. */
  MsRect fitted = {0, 0, rect.width, rect.height * least > area.height ? 0 : rect.height};
  zoom = CLAMP(fitting_zoom(fitted, area), least, zoom);
  MsRect graph = whole_graph(self);
  MsPoint middle = {frame_axis(rect.x, rect.width, area.width / zoom, graph.width),
                    frame_axis(rect.y, rect.height, area.height / zoom, graph.height)};
  return aim(self, middle, ms_rect_center(area), zoom);
}

static bool is_in_sight(MsCanvas *self, MsRect rect) {
  return self->camera.goal.zoom >= LEGIBLE * self->camera.reading_zoom &&
         ms_rect_contains(seen_in(self, self->camera.goal, clear_area(self, 4)), rect);
}

static void frame(MsCanvas *self, MsRect all, MsRect heart) {
  bool all_fits =
      fitting_zoom(all, clear_area(self, MARGIN)) >= COMFORTABLE * self->camera.reading_zoom;
  if (!is_in_sight(self, all_fits ? all : heart))
    move(self, framing_camera(self, all, heart), true);
}

void ms_canvas_bring_into_sight(MsCanvas *self, MsRect all, MsRect heart) {
  take_over(self);
  frame(self, all, heart);
}

void ms_canvas_take_best_view(MsCanvas *self, bool glide) {
  if (!self->placement)
    return;
  MsCamera camera = fitting_camera(self);
  if (camera.zoom < COMFORTABLE * self->camera.reading_zoom) {
    MsRect all, heart;
    if (!ms_locate_focus(self->placement, self->shown, &all, &heart))
      all = heart = ms_locate_entry(self->placement);
    camera = framing_camera(self, all, heart);
  }
  move(self, camera, glide);
}

void ms_canvas_resume(MsCanvas *self) {
  ms_canvas_set_selection(self, (MsElement){0});
  self->build.camera_given = false;
  self->camera.users_zoom = 0;
  self->camera.automatic = true;
  if (ms_canvas_shows_stage(self))
    ms_canvas_take_best_view(self, true);
}

void ms_canvas_follow_step(MsCanvas *self) {
  MsRect all, heart;
  bool wanted = self->build.to_follow && self->camera.follows;
  self->build.to_follow = false;
  if (wanted && ms_scene_plan_step(ms_placement_plan(self->placement), self->shown) &&
      ms_locate_focus(self->placement, self->shown, &all, &heart))
    frame(self, all, heart);
}

static void part(MsCanvas *self) {
  MsCanvas *partner = g_steal_pointer(&self->partner);
  if (!partner)
    return;
  partner->partner = NULL;
  ms_canvas_redraw_all(partner);
  ms_canvas_redraw_all(self);
}

void ms_canvas_share_camera(MsCanvas *self, MsCanvas *partner) {
  if (self->partner == partner)
    return;
  part(self);
  if (!partner)
    return;
  part(partner);
  self->partner = partner;
  partner->partner = self;
  self->leads = true;
  partner->leads = false;
  partner->camera.automatic = self->camera.automatic;
  ms_canvas_redraw_all(self);
  ms_canvas_rebuild(partner);
  move(self, self->camera.goal, false);
}

void ms_canvas_set_follow(MsCanvas *self, bool follow) {
  self->camera.follows = follow;
}

void ms_canvas_set_reading_zoom(MsCanvas *self, double zoom) {
  self->camera.reading_zoom = CLAMP(zoom, LEAST_ZOOM, MOST_ZOOM);
  self->camera.users_zoom = 0;
  ms_canvas_redraw_all(self);
  if (self->camera.automatic)
    ms_canvas_take_best_view(self, false);
}

void ms_canvas_init_camera(MsCanvas *self) {
  MsCamera start = {.zoom = 1};
  self->camera = (MsCanvasCamera){
      .animation = adw_timed_animation_new(GTK_WIDGET(self), 0, 1, GLIDE_MS,
                                           adw_callback_animation_target_new(on_glide, self, NULL)),
      .now = start,
      .from = start,
      .goal = start,
      .reading_zoom = 1,
      .automatic = true,
      .follows = true,
  };
}
