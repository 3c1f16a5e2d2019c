/* Asks what to review.
 *
 * Signal: `started (MsReview *)`, with a review that is ready to run, just before the dialog
 * closes.
 */
#pragma once

#include "review/ms-review.h"

#include <adwaita.h>

#define MS_TYPE_REVIEW_DIALOG (ms_review_dialog_get_type())
G_DECLARE_FINAL_TYPE(MsReviewDialog, ms_review_dialog, MS, REVIEW_DIALOG, AdwWindow)

/* `proposal` fills in the form. Sides that it lacks become the two newest llc programs. */
MsReviewDialog *ms_review_dialog_new(GtkWindow *parent, const MsReviewRequest *proposal);
