/* Plans and lays out on a thread, and puts each result on screen without a jump. */
#include "canvas/ms-canvas-private.h"

enum {
  DRAFT_DELAY_MS = 80, /* A final layout that comes sooner spares the user the draft. */
  GLIDE_MS = 280,
  ROOM_STEP = 16, /* So that a resize does not lay out anew for each pixel. */
};

/* What a thread works from. With a plan, it refines that; without, it makes a plan and a draft. */
typedef struct {
  MsArena *arena;
  MsStage *stage;
  MsViewOptions options;
  MsPlacement *basis;
  MsScenePlan *plan;
  MsPlacement *result;
} Job;

static void free_job(void *data) {
  Job *job = data;
  g_clear_pointer(&job->plan, ms_scene_plan_unref);
  g_clear_pointer(&job->basis, ms_placement_unref);
  g_clear_pointer(&job->result, ms_placement_unref);
  ms_stage_unref(job->stage);
  ms_arena_unref(job->arena);
}

static void make_draft(void *data, GCancellable *cancellable) {
  Job *job = data;
  job->plan = ms_scene_plan_new(job->stage, &job->options);
  if (!g_cancellable_is_cancelled(cancellable))
    job->result = ms_placement_new_draft(job->plan, job->basis);
}

static void refine(void *data, GCancellable *cancellable) {
  Job *job = data;
  job->result = ms_placement_new(job->plan, job->basis, cancellable, NULL);
}

static void start_job(MsCanvas *self, MsScenePlan *plan, const MsJobType *type) {
  MsArena *arena = ms_arena_new();
  Job *job = ms_arena_new0(arena, Job, 1);
  *job = (Job){
      .arena = arena,
      .stage = ms_stage_ref(self->stage),
      .options = ms_view_options_copy(arena, plan ? NULL : &self->options),
      .basis = self->build.basis ? ms_placement_ref(self->build.basis) : NULL,
      .plan = plan ? ms_scene_plan_ref(plan) : NULL,
  };
  job->options.room = self->build.room;
  job->options.wrap_width = self->build.wrap_width;
  ms_job_start(&self->build.job, type, self, job);
}

static bool block_corner(const MsPlacement *placement, MsMoment moment, MsElement element,
                         MsPoint *corner) {
  MsRect rect = {0};
  bool found = ms_locate_element(placement, moment, element, &rect);
  *corner = (MsPoint){rect.x, rect.y};
  return found;
}

MsPoint ms_canvas_anchor_shift(MsCanvas *self, const MsPlacement *next) {
  const MsScenePlan *plan = ms_placement_plan(self->placement);
  MsElement anchors[] = {
      ms_element_block(ms_scene_plan_block_of(plan, self->selection, self->shown)),
      ms_canvas_block_in_view(self),
  };
  MsPoint old, new;
  MsRect selected;
  bool scrolled_away = ms_canvas_shows_text(self) &&
                       ms_locate_element(self->placement, self->shown, anchors[0], &selected) &&
                       !ms_rect_meets(selected, ms_canvas_viewport(self));
  for (size_t i = scrolled_away; i < G_N_ELEMENTS(anchors); i++)
    if (block_corner(self->placement, self->shown, anchors[i], &old) &&
        block_corner(next, self->moment, anchors[i], &new))
      return (MsPoint){new.x - old.x, new.y - old.y};
  return (MsPoint){0, 0};
}

static void on_glide(double value, void *data) {
  MsCanvas *self = data;
  if (value <= 0)
    g_clear_pointer(&self->glide.from, ms_placement_unref);
  ms_canvas_redraw(self);
}

static void glide_to(MsCanvas *self, const MsPlacement *next) {
  self->glide.offset = ms_canvas_anchor_shift(self, next);
  self->glide.from = ms_placement_ref(self->placement);
  if (!ms_canvas_follows_partner(self))
    ms_canvas_shift_camera(self, self->glide.offset);
  adw_animation_reset(self->glide.animation);
  adw_animation_play(self->glide.animation);
}

/* Another form has its own zoom and its own best view, and then goes to where the user was. */
static void change_form(MsCanvas *self) {
  if (!self->build.starts_over && !self->build.to_reveal.kind && !ms_canvas_follows_partner(self)) {
    self->build.to_reveal = self->selection;
    if (!self->selection.kind && !self->camera.automatic)
      self->build.to_reveal = ms_canvas_block_in_view(self);
  }
  self->range_start = (MsElement){0};
  self->camera.users_zoom = 0;
  self->camera.automatic = true;
  if (!self->build.starts_over)
    self->camera.framing = (MsFraming){0};
}

static void show(MsCanvas *self, MsPlacement *placement) {
  bool continues = self->placement && !self->build.afresh;
  if (continues && ms_placement_form(placement) != ms_placement_form(self->placement)) {
    change_form(self);
    continues = false;
  }
  g_clear_pointer(&self->glide.from, ms_placement_unref);
  if (continues)
    glide_to(self, placement);
  g_clear_pointer(&self->placement, ms_placement_unref);
  self->placement = ms_placement_ref(placement);
  self->shown = self->moment;
  self->hover = (MsElement){0};
  self->build.afresh = false;
  ms_canvas_redraw_all(self);
  ms_canvas_update_accessible(self);

  /* An outline is for seeing the whole, and its selection is often the listing's. */
  self->camera.automatic &=
      !continues || !self->selection.kind || ms_placement_form(placement) == MS_FORM_OUTLINE;
  self->build.to_follow &= !continues || !self->selection.kind;
  if (self->camera.automatic && !ms_canvas_follows_partner(self))
    ms_canvas_take_best_view(self, continues);
  else
    ms_canvas_keep_margins(self, self->picture.size);
  ms_canvas_follow_step(self);
}

static void finish(MsCanvas *self, MsPlacement *placement) {
  show(self, placement);
  self->build.starts_over = false;
  ms_canvas_cancel_build(self);
  ms_canvas_search_again(self);
  ms_canvas_rewrap(self);
  if (self->partner && self->leads)
    ms_canvas_rebuild(self->partner);
  if (self->build.to_reveal.kind)
    ms_canvas_reveal(self, self->build.to_reveal);
  if (ms_placement_notice(placement))
    g_signal_emit_by_name(self, "layout-failed", ms_placement_notice(placement));
  if (ms_canvas_is_ready(self))
    g_signal_emit_by_name(self, "ready");
}

static void on_refined(void *owner, void *data) {
  finish(owner, ((Job *)data)->result);
}

static void show_draft(void *data) {
  MsCanvas *self = data;
  g_autoptr(MsPlacement) draft = g_steal_pointer(&self->build.draft);
  self->build.draft_timeout = 0;
  show(self, draft);
}

static void on_drafted(void *owner, void *data) {
  static const MsJobType type = {refine, on_refined, free_job};
  MsCanvas *self = owner;
  Job *job = data;
  if (!ms_placement_is_draft(job->result)) {
    finish(self, job->result);
    return;
  }
  start_job(self, job->plan, &type);
  self->build.draft = g_steal_pointer(&job->result);
  self->build.draft_timeout = g_timeout_add_once(DRAFT_DELAY_MS, show_draft, self);
}

void ms_canvas_cancel_build(MsCanvas *self) {
  ms_job_cancel(&self->build.job);
  g_clear_handle_id(&self->build.draft_timeout, g_source_remove);
  g_clear_pointer(&self->build.draft, ms_placement_unref);
  g_clear_pointer(&self->build.basis, ms_placement_unref);
}

static MsPlacement *choose_basis(MsCanvas *self) {
  MsCanvas *leader = ms_canvas_leader(self);
  if (!leader->placement || leader->build.afresh || leader->build.starts_over)
    return NULL;
  const MsStage *shown = ms_scene_plan_stage(ms_placement_plan(leader->placement));
  bool same_function = g_str_equal(shown->after->name, self->stage->after->name);
  return same_function ? ms_placement_ref(leader->placement) : NULL;
}

static MsSize room_to_fill(MsCanvas *self) {
  int width = gtk_widget_get_width(GTK_WIDGET(self));
  int height = gtk_widget_get_height(GTK_WIDGET(self));
  return self->build.fills_room ? (MsSize){width - width % ROOM_STEP, height - height % ROOM_STEP}
                                : self->options.room;
}

void ms_canvas_set_fills_room(MsCanvas *self, bool fills) {
  self->build.fills_room = fills;
  ms_canvas_rewrap(self);
}

void ms_canvas_rebuild(MsCanvas *self) {
  static const MsJobType type = {make_draft, on_drafted, free_job};
  ms_canvas_cancel_build(self);
  if (!self->stage) {
    g_clear_pointer(&self->placement, ms_placement_unref);
    ms_canvas_redraw_all(self);
    ms_canvas_search_again(self);
    ms_canvas_update_accessible(self);
    return;
  }
  self->build.basis = choose_basis(self);
  self->build.room = room_to_fill(self);
  self->build.wrap_width = ms_canvas_wrap_width(self);
  /* An outline that has only just appeared waits for its size, and is not made twice. */
  if (self->build.fills_room && self->picture.size.width == 0 &&
      gtk_widget_get_mapped(GTK_WIDGET(self)))
    self->build.job = g_cancellable_new();
  else
    start_job(self, NULL, &type);
}

void ms_canvas_rewrap(MsCanvas *self) {
  MsCanvas *leader = ms_canvas_leader(self);
  MsSize room = room_to_fill(leader);
  if (leader->stage &&
      (ms_canvas_wrap_width(leader) != leader->build.wrap_width ||
       room.width != leader->build.room.width || room.height != leader->build.room.height))
    ms_canvas_rebuild(leader);
}

void ms_canvas_init_build(MsCanvas *self) {
  self->glide.animation = adw_timed_animation_new(
      GTK_WIDGET(self), 1, 0, GLIDE_MS, adw_callback_animation_target_new(on_glide, self, NULL));
}
