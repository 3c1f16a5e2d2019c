/* A review in a window. The panel is the sidebar, with the summary; it puts its table above the
 * graph, and the chosen row on the display. Closing the panel, or dropping it, stops the review.
 *
 * Signal: `closed`, when the user asks for that. */
#pragma once

#include "review/ms-review-table.h"
#include "window/ms-window.h"

#define MS_TYPE_REVIEW_PANEL (ms_review_panel_get_type())
G_DECLARE_FINAL_TYPE(MsReviewPanel, ms_review_panel, MS, REVIEW_PANEL, AdwBin)

/* Takes a reference to `review`, which has not run. */
MsReviewPanel *ms_review_panel_new(MsWindow *window, MsReview *review);
/* Ends all its work, and takes its table out of the window, which it does not touch afterwards. */
void ms_review_panel_stop(MsReviewPanel *self);
MsReviewState *ms_review_panel_get_state(MsReviewPanel *self);
MsReviewTable *ms_review_panel_get_table(MsReviewPanel *self);
/* Writes the HTML report in the background, and tells the user when that is done. */
void ms_review_panel_save_report(MsReviewPanel *self, const char *folder);
