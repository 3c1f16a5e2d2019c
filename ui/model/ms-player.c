#include "model/ms-player.h"

#include "model/ms-signals.h"

#include <math.h>

/* While playing, a step stays for about as long as it takes to skim its sentence. */
#define REST_SECONDS 0.5
#define REST_SECONDS_PER_CHARACTER 0.02

struct _MsPlayer {
  GObject parent_instance;
  MsStage *stage;
  double position;
  double target; /* At most one step away from the position. */
  double rested; /* Seconds since the position reached the target. */
  double speed;
  bool finished;
  bool playing;
  bool animate;
};

G_DEFINE_FINAL_TYPE(MsPlayer, ms_player, G_TYPE_OBJECT)

enum {
  MOVED,
  CHANGED,
  N_SIGNALS
};
static unsigned signals[N_SIGNALS];

MsPlayer *ms_player_new(void) {
  return g_object_new(MS_TYPE_PLAYER, NULL);
}

/* A whole position belongs to the step that ends there. */
static uint32_t step_at(double position) {
  return (uint32_t)MAX(ceil(position), 1) - 1;
}

static void announce(MsPlayer *self) {
  g_signal_emit(self, signals[CHANGED], 0);
  g_signal_emit(self, signals[MOVED], 0);
}

static void travel(MsPlayer *self, double from, double to) {
  self->finished = false;
  self->position = self->animate ? from : to;
  self->target = to;
  self->rested = 0;
  announce(self);
}

static void finish(MsPlayer *self) {
  self->finished = true;
  self->playing = false;
  self->position = self->target = ms_player_n_steps(self);
  announce(self);
}

static void advance(MsPlayer *self) {
  double from = self->finished ? 0 : self->target;
  if (from >= ms_player_n_steps(self))
    finish(self);
  else
    travel(self, from, floor(from) + 1);
}

void ms_player_set_stage(MsPlayer *self, MsStage *stage, uint32_t step) {
  G_GNUC_UNUSED g_autoptr(MsStage) old = self->stage;
  self->stage = stage ? ms_stage_ref(stage) : NULL;
  self->playing = false;
  if (step < ms_player_n_steps(self))
    travel(self, step + 1, step + 1);
  else
    finish(self);
}

uint32_t ms_player_n_steps(MsPlayer *self) {
  return self->stage ? self->stage->n_steps : 0;
}

uint32_t ms_player_get_step(MsPlayer *self) {
  return self->finished ? MS_NO_STEP : step_at(self->target);
}

const MsStep *ms_player_peek_step(MsPlayer *self) {
  return self->finished ? NULL : &self->stage->steps[step_at(self->target)];
}

double ms_player_get_position(MsPlayer *self) {
  return self->position;
}

MsMoment ms_player_get_moment(MsPlayer *self, MsViewMode mode) {
  if (self->finished)
    return (MsMoment){mode, MS_NO_STEP, 1};
  uint32_t step = step_at(MAX(self->position, self->target));
  return (MsMoment){mode, step, self->position - step};
}

void ms_player_next(MsPlayer *self) {
  self->playing = false;
  advance(self);
}

void ms_player_previous(MsPlayer *self) {
  self->playing = false;
  if (ms_player_n_steps(self) > 0)
    travel(self, self->target, self->finished ? self->target : step_at(self->target));
}

void ms_player_go_to(MsPlayer *self, uint32_t step) {
  self->playing = false;
  if (step < ms_player_n_steps(self))
    travel(self, step, step + 1);
  else
    finish(self);
}

void ms_player_scrub(MsPlayer *self, double position) {
  uint32_t n_steps = ms_player_n_steps(self);
  if (n_steps == 0)
    return;
  self->playing = false;
  position = CLAMP(position, 0, n_steps);
  travel(self, position, position);
}

void ms_player_set_playing(MsPlayer *self, bool playing) {
  if (playing == self->playing || ms_player_n_steps(self) == 0)
    return;
  self->playing = playing;
  if (!playing || self->position < self->target)
    announce(self);
  else if (self->target >= ms_player_n_steps(self))
    travel(self, 0, 1);
  else
    advance(self);
}

bool ms_player_is_playing(MsPlayer *self) {
  return self->playing;
}

void ms_player_set_pace(MsPlayer *self, double speed, bool animate) {
  self->speed = speed;
  self->animate = animate;
}

bool ms_player_is_moving(MsPlayer *self) {
  return self->playing || self->position != self->target;
}

static void rest(MsPlayer *self, double seconds) {
  const char *sentence = ms_player_peek_step(self)->sentence;
  long length = sentence ? g_utf8_strlen(sentence, -1) : 0;
  self->rested += seconds;
  if (self->rested >= REST_SECONDS + REST_SECONDS_PER_CHARACTER * (double)length)
    advance(self);
}

void ms_player_tick(MsPlayer *self, double seconds) {
  seconds *= self->speed;
  double left = self->target - self->position;
  if (left == 0) {
    if (self->playing)
      rest(self, seconds);
  } else if (fabs(left) > seconds / MS_STEP_SECONDS) {
    self->position += copysign(seconds / MS_STEP_SECONDS, left);
    g_signal_emit(self, signals[MOVED], 0);
  } else {
    self->position = self->target;
    announce(self);
  }
}

static void ms_player_finalize(GObject *object) {
  g_clear_pointer(&MS_PLAYER(object)->stage, ms_stage_unref);
  G_OBJECT_CLASS(ms_player_parent_class)->finalize(object);
}

static void ms_player_class_init(MsPlayerClass *klass) {
  G_OBJECT_CLASS(klass)->finalize = ms_player_finalize;
  signals[MOVED] = ms_signal_new(klass, "moved");
  signals[CHANGED] = ms_signal_new(klass, "changed");
}

static void ms_player_init(MsPlayer *self) {
  self->finished = true;
  self->animate = true;
  self->speed = 1;
}
