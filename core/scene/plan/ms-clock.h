/* Time in a stage. A tick counts steps: what the input has dates from tick 0, and what step n does
 * happens at tick n + 1. A clock says how far anything that happens at a tick has got. */
#pragma once

#include "scene/plan/ms-scene-plan.h"

#define MS_NEVER UINT32_MAX

typedef struct {
  uint32_t born;
  uint32_t died; /* Or MS_NEVER. */
} MsLife;

/* Within a step, the old marks go, the new ones come, and then the edits happen. */
typedef struct {
  MsViewMode mode;
  uint32_t tick;
  double marks;    /* The change from old marks to new, from 0 to 1. */
  double old_text; /* The two halves of that, for things that must not overlap. */
  double new_text;
  double travel; /* Of a pill along its edge, or a bracket down its rows. */
  double edits;
} MsClock;

MsClock ms_clock_at(const MsStage *stage, MsMoment moment);

/* Edits that no step holds happen at tick 1. */
static inline uint32_t ms_last_tick(const MsStage *stage) {
  return MAX(stage->n_steps, 1);
}

/* `pace` is one of the clock's own members. */
static inline double ms_clock_progress(const MsClock *clock, uint32_t tick, double pace) {
  return tick < clock->tick ? 1 : tick == clock->tick ? pace : 0;
}

static inline double ms_clock_edit(const MsClock *clock, uint32_t tick) {
  return ms_clock_progress(clock, tick, clock->edits);
}

/* How much there is of something that edits bring and take away. */
static inline double ms_clock_presence(const MsClock *clock, MsLife life) {
  return ms_clock_edit(clock, life.born) - ms_clock_edit(clock, life.died);
}

/* The same for a mark's colour, and for its text. */
static inline double ms_clock_strength(const MsClock *clock, MsLife life) {
  return ms_clock_progress(clock, life.born, clock->marks) -
         ms_clock_progress(clock, life.died, clock->marks);
}

static inline double ms_clock_opacity(const MsClock *clock, MsLife life) {
  return ms_clock_progress(clock, life.born, clock->new_text) *
         (1 - ms_clock_progress(clock, life.died, clock->old_text));
}
