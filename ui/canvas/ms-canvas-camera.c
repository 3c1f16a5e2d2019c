/* The camera: where it is, how it glides, and where it goes of its own accord. */
#include "canvas/ms-canvas-private.h"

#include <math.h>

enum {
  GLIDE_MS = 320,
  MARGIN = 28, /* Pixels kept between what is shown and the widget's sides. */
  CRAMPED_MARGIN = 10,
  ROOMY_WIDTH = 640,
};

#define MOST_ZOOM 6.0
#define TINIEST_ZOOM 1e-7
#define LEAST_ZOOM 0.1 /* Or what it takes to see the whole graph. */
/* Zooms: down to the first, text is read at ease; to the second, it can be. */
#define COMFORTABLE 0.72
#define COMFORTABLE_TEXT 0.85 /* Of a listing that stands alone, whose rows wrap instead. */
#define LEGIBLE 0.55
#define LEGIBLE_OUTLINE 0.44 /* Its names grow as it shrinks. */

static MsSize widget_size(MsCanvas *self) {
  return (MsSize){MAX(gtk_widget_get_width(GTK_WIDGET(self)), 1),
                  MAX(gtk_widget_get_height(GTK_WIDGET(self)), 1)};
}

/* Its corner is on a whole pixel, so that text does not shimmer as the view pans. */
MsRect ms_canvas_viewport(MsCanvas *self) {
  MsSize size = widget_size(self);
  double zoom = self->camera.now.zoom;
  MsRect view = ms_camera_sees(self->camera.now, size, (MsRect){0, 0, size.width, size.height});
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
  ms_canvas_update_adjustments(self);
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
  if (ms_canvas_shows_text(self)) {
    MsViewfinder finder = ms_canvas_viewfinder(self);
    goal = ms_camera_confine(&finder, goal);
  }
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
  MsRect bounds = self->placement ? ms_placement_extent(self->placement, self->shown) : (MsRect){0};
  if (self->partner && self->partner->placement)
    bounds =
        ms_rect_union(bounds, ms_placement_extent(self->partner->placement, self->partner->shown));
  return bounds;
}

bool ms_canvas_is_cramped(MsCanvas *self) {
  return self->partner || widget_size(self).width < ROOMY_WIDTH;
}

static double least_zoom_of(MsCanvas *self, MsForm form) {
  if (form == MS_FORM_OUTLINE)
    return LEGIBLE_OUTLINE;
  return form == MS_FORM_LISTING && !self->partner ? COMFORTABLE_TEXT : COMFORTABLE;
}

static MsViewfinder viewfinder_for(MsCanvas *self, MsForm form) {
  MsSize size = widget_size(self);
  MsRect card = ms_canvas_card_rect(self);
  double zoom = self->camera.users_zoom >= LEGIBLE ? self->camera.users_zoom : 1;
  /* Text keeps the size that the user gives it, however wide its lines are. */
  bool chosen = form == MS_FORM_LISTING && self->camera.users_zoom > 0;
  zoom = chosen ? self->camera.users_zoom : zoom;
  return (MsViewfinder){.size = size,
                        .clear_height = ms_rect_is_empty(card) ? size.height : card.y,
                        .margin = ms_canvas_is_cramped(self) ? CRAMPED_MARGIN : MARGIN,
                        .graph = whole_graph(self),
                        .zoom = zoom,
                        .least_zoom = chosen ? zoom : MIN(zoom, least_zoom_of(self, form)),
                        .legible_zoom = (form == MS_FORM_OUTLINE ? LEGIBLE_OUTLINE : LEGIBLE),
                        .is_text = form == MS_FORM_LISTING};
}

MsViewfinder ms_canvas_viewfinder(MsCanvas *self) {
  return viewfinder_for(self, self->placement ? ms_placement_form(self->placement) : MS_FORM_GRAPH);
}

/* A graph is laid out anew for each width, so it wraps only where it must, and whatever the zoom.
 */
uint32_t ms_canvas_wrap_width(MsCanvas *self) {
  MsForm form = self->options.form;
  if (!ms_rect_is_empty(self->camera.framing.rect))
    return self->camera.framed_wrap_width;
  if (gtk_widget_get_width(GTK_WIDGET(self)) == 0 ||
      (form != MS_FORM_LISTING && (form != MS_FORM_GRAPH || !ms_canvas_is_cramped(self))))
    return 0;
  /* Two that share a camera must wrap alike. */
  MsCanvas *leader = ms_canvas_leader(self);
  MsViewfinder finder = viewfinder_for(leader, form);
  if (form == MS_FORM_GRAPH)
    finder.least_zoom = COMFORTABLE;
  return ms_camera_wrap_width(&finder);
}

void ms_canvas_keep_margins(MsCanvas *self, MsSize old) {
  if (!ms_canvas_shows_text(self) || ms_canvas_follows_partner(self))
    return;
  MsViewfinder finder = ms_canvas_viewfinder(self);
  MsCamera goal = self->camera.goal;
  MsRect corner = ms_camera_sees(goal, old, (MsRect){0});
  double zoom = ms_rect_is_empty(self->camera.framing.rect) ? ms_camera_read_from(&finder, 0).zoom
                                                            : goal.zoom;
  move(self, ms_camera_aim((MsPoint){corner.x, corner.y}, finder.size, (MsPoint){0, 0}, zoom),
       adw_animation_get_state(self->camera.animation) == ADW_ANIMATION_PLAYING);
}

static void take_over(MsCanvas *self) {
  self->camera.automatic = false;
  self->camera.framing = (MsFraming){0};
  if (self->partner && self->partner->camera.automatic)
    take_over(self->partner);
}

MsCamera ms_canvas_get_camera(MsCanvas *self) {
  return self->camera.now;
}

void ms_canvas_steer(MsCanvas *self, MsCamera camera, bool glide) {
  /* The graph can never be lost from sight. */
  if (self->placement && !ms_canvas_shows_text(self)) {
    MsRect bounds = whole_graph(self);
    camera.center.x = CLAMP(camera.center.x, bounds.x, bounds.x + bounds.width);
    camera.center.y = CLAMP(camera.center.y, bounds.y, bounds.y + bounds.height);
  }
  camera.zoom = CLAMP(camera.zoom, TINIEST_ZOOM, MOST_ZOOM);
  self->build.to_follow = false;
  take_over(self);
  move(self, camera, glide);
}

void ms_canvas_pan(MsCanvas *self, MsPoint by, bool glide) {
  MsCamera camera = glide ? self->camera.goal : self->camera.now;
  camera.center.x += by.x / camera.zoom;
  camera.center.y += by.y / camera.zoom;
  ms_canvas_steer(self, camera, glide);
}

static void keep_users_zoom(MsCanvas *self, double zoom) {
  self->camera.users_zoom = zoom;
  if (self->partner)
    self->partner->camera.users_zoom = zoom;
}

void ms_canvas_zoom_to(MsCanvas *self, double zoom, MsPoint pivot, bool glide) {
  pivot.x = ms_canvas_shows_text(self) ? 0 : pivot.x;
  MsRect under =
      ms_camera_sees(self->camera.now, widget_size(self), (MsRect){pivot.x, pivot.y, 0, 0});
  MsViewfinder finder = ms_canvas_viewfinder(self);
  double least = ms_canvas_shows_text(self) ? ms_camera_confine(&finder, (MsCamera){0}).zoom
                                            : ms_camera_fit(&finder, finder.graph, LEAST_ZOOM).zoom;
  zoom = CLAMP(zoom, MAX(least, TINIEST_ZOOM), MOST_ZOOM);
  keep_users_zoom(self, zoom);
  ms_canvas_steer(self, ms_camera_aim((MsPoint){under.x, under.y}, finder.size, pivot, zoom),
                  glide);
  ms_canvas_rewrap(self);
}

void ms_canvas_zoom_by(MsCanvas *self, double factor) {
  MsSize size = widget_size(self);
  ms_canvas_zoom_to(self, self->camera.goal.zoom * factor,
                    (MsPoint){size.width / 2, size.height / 2}, true);
}

void ms_canvas_fit(MsCanvas *self) {
  keep_users_zoom(self, 0);
  MsViewfinder finder = ms_canvas_viewfinder(self);
  if (ms_canvas_shows_text(self)) {
    ms_canvas_steer(self, ms_camera_read_from(&finder, ms_canvas_viewport(self).y), true);
    ms_canvas_rewrap(self);
    return;
  }
  MsCamera camera = ms_camera_fit(&finder, finder.graph, finder.zoom);
  ms_canvas_steer(self, camera, true);
  self->camera.automatic = camera.zoom >= finder.least_zoom;
}

static void follow(MsCanvas *self, MsRect all, MsRect heart) {
  MsViewfinder finder = ms_canvas_viewfinder(self);
  MsCamera camera = self->camera.goal;
  if (ms_camera_follow(&finder, &camera, all, heart))
    move(self, camera, true);
}

void ms_canvas_bring_into_sight(MsCanvas *self, MsRect all, MsRect heart) {
  take_over(self);
  follow(self, all, heart);
}

void ms_canvas_show_selection(MsCanvas *self) {
  MsRect rect;
  if (ms_canvas_shows_stage(self) &&
      ms_locate_element(self->placement, self->shown, self->selection, &rect))
    follow(self, rect, rect);
}

void ms_canvas_take_best_view(MsCanvas *self, bool glide) {
  if (!self->placement)
    return;
  MsViewfinder finder = ms_canvas_viewfinder(self);
  MsRect framed = ms_framing_viewport(self->placement, self->camera.framing);
  move(self,
       ms_rect_is_empty(framed) ? ms_camera_best(&finder, self->placement, self->shown)
                                : ms_camera_fit(&finder, framed, MOST_ZOOM),
       glide);
}

void ms_canvas_follow_step(MsCanvas *self) {
  MsRect all, heart;
  bool wanted =
      self->build.to_follow && self->camera.follows && ms_rect_is_empty(self->camera.framing.rect);
  self->build.to_follow = false;
  if (wanted && ms_scene_plan_step(ms_placement_plan(self->placement), self->shown) &&
      ms_locate_focus(self->placement, self->shown, &all, &heart))
    follow(self, all, heart);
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

void ms_canvas_init_camera(MsCanvas *self) {
  MsCamera start = {.zoom = 1};
  self->camera = (MsCanvasCamera){
      .animation = adw_timed_animation_new(GTK_WIDGET(self), 0, 1, GLIDE_MS,
                                           adw_callback_animation_target_new(on_glide, self, NULL)),
      .now = start,
      .from = start,
      .goal = start,
      .automatic = true,
      .follows = true,
  };
}
