/* Runs a review, lists its rows as they come, and puts the chosen one on its window's display.
 * Closing the panel, or dropping it, stops the review.
 *
 * Signal: `closed`, when the user asks for that. */
#pragma once

#include "review/ms-review.h"
#include "window/ms-window.h"

#define MS_TYPE_REVIEW_PANEL (ms_review_panel_get_type())
G_DECLARE_FINAL_TYPE(MsReviewPanel, ms_review_panel, MS, REVIEW_PANEL, AdwBin)

/* Takes a reference to `review`, which has not run. */
MsReviewPanel *ms_review_panel_new(MsWindow *window, MsReview *review);
/* Ends all its work. It does not touch the window afterwards. */
void ms_review_panel_stop(MsReviewPanel *self);
/* Writes the HTML report in the background, and tells the user when that is done. */
void ms_review_panel_save_report(MsReviewPanel *self, const char *folder);
