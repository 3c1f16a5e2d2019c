/* The rewrites of a review, to read once each, and its totals by target. Choosing one narrows the
 * table. */
#pragma once

#include "review/ms-review-state.h"

#include <adwaita.h>

#define MS_TYPE_REVIEW_OVERVIEW (ms_review_overview_get_type())
G_DECLARE_FINAL_TYPE(MsReviewOverview, ms_review_overview, MS, REVIEW_OVERVIEW, GtkBox)

GtkWidget *ms_review_overview_new(MsReviewState *state);
