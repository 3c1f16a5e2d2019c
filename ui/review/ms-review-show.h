/* Puts a row of a review on a window's display, as a guest. */
#pragma once

#include "review/ms-review-state.h"
#include "window/ms-window.h"

typedef enum {
  MS_REVIEW_SHOW_DIVERGENCE,
  MS_REVIEW_SHOW_PASSES, /* What each side does in the first diverging pass. */
  MS_REVIEW_SHOW_END,
  MS_REVIEW_SHOW_WITNESS, /* Only for a row that has `outputs`. */
} MsReviewShow;

/* Starts a job in `slot` for the chosen row, which must have code. */
void ms_review_show(MsWindow *window, GCancellable **slot, MsReviewState *state, MsReviewShow what);
