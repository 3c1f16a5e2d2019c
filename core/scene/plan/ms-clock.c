#include "scene/plan/ms-clock.h"

#include "scene/ms-shape.h"

/* When things happen within a step, from 0 to 1. */
#define OLD_TEXT_GONE 0.15
#define MARKS_CHANGED 0.3
#define TRAVEL_STARTS 0.2
#define EDITS_START 0.25
#define AT_REST 0.95

MsClock ms_clock_at(const MsStage *stage, MsMoment moment) {
  bool in_step = moment.mode != MS_VIEW_BEFORE && moment.step < stage->n_steps;
  double t = in_step ? moment.t : 1;
  uint32_t resting = moment.mode == MS_VIEW_BEFORE ? 0 : ms_last_tick(stage) + 1;
  return (MsClock){
      .mode = moment.mode,
      .tick = in_step ? moment.step + 1 : resting,
      .marks = ms_ease(t, 0, MARKS_CHANGED),
      .old_text = ms_ease(t, 0, OLD_TEXT_GONE),
      .new_text = ms_ease(t, OLD_TEXT_GONE, MARKS_CHANGED),
      .travel = ms_ease(t, TRAVEL_STARTS, AT_REST),
      .edits = ms_ease(t, EDITS_START, AT_REST),
  };
}
