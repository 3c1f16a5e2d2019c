#include "scene/plan/ms-clock.h"

#include "scene/ms-shape.h"

MsClock ms_clock_at(const MsStage *stage, MsMoment moment) {
  bool in_step = moment.mode != MS_VIEW_BEFORE && moment.step < stage->n_steps;
  double t = in_step ? moment.t : 1;
  uint32_t resting = moment.mode == MS_VIEW_BEFORE ? 0 : ms_last_tick(stage) + 1;
  return (MsClock){
      .mode = moment.mode,
      .tick = in_step ? moment.step + 1 : resting,
      .marks = ms_ease(t, 0, 0.3),
      .old_text = ms_ease(t, 0, 0.15),
      .new_text = ms_ease(t, 0.15, 0.3),
      .travel = ms_ease(t, 0.2, 0.95),
      .edits = ms_ease(t, 0.25, 0.95),
  };
}
