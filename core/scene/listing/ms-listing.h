/* A listing: the boxes of a plan one below another, in the function's layout order. No gap stays
 * where a row or a block is not, so a box's place depends on the moment. It lives in its plan. */
#pragma once

#include "scene/plan/ms-scene-plan-private.h"

typedef struct MsGrowth MsGrowth;

struct MsListing {
  MsSize size; /* The most that it needs at any moment. */
  uint32_t n_stays;
  const MsStay **stays; /* By their `index`. */
  double *tops;         /* Of each stay in the input, and then the bottom of the last. */
  MsGrowth *growth;
};

/* For a plan whose boxes are measured. */
const MsListing *ms_listing_new(MsScenePlan *plan);

/* The box that is drawn in `stay`, or MS_NO_NODE: a group stands where its first block does. */
uint32_t ms_stay_box(const MsScenePlan *plan, const MsStay *stay);
/* Whether the diff keeps a line in `stay` to say that its block has moved on. */
static inline bool ms_stay_leaves_trace(const MsStay *stay) {
  return stay->life.born == 0 && stay->went_to;
}

/* The top of stay number `index`, which may be one past the last. Takes logarithmic time. */
double ms_listing_top(const MsListing *listing, uint32_t index, const MsClock *clock);
/* The first stay that reaches below `y`; `n_stays` if there is none. */
uint32_t ms_listing_stay_at(const MsListing *listing, double y, const MsClock *clock);
/* Where a box is, also on its way from one stay to the next. */
MsRect ms_listing_box_rect(const MsScenePlan *plan, uint32_t box, const MsClock *clock);
/* The highest row or block that the stage changes, or no element. */
MsElement ms_listing_first_change(const MsScenePlan *plan, const MsClock *clock);

/* ms-listing-flow.c: the most room that a head needs to say where control comes from and goes. */
double ms_listing_flow_width(const MsScenePlan *plan, uint32_t box);
