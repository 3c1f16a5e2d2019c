/* The rows of a review with their filters, and the mark and the note of the chosen one. */
#pragma once

#include "review/ms-review-state.h"

#include <adwaita.h>

#define MS_TYPE_REVIEW_TABLE (ms_review_table_get_type())
G_DECLARE_FINAL_TYPE(MsReviewTable, ms_review_table, MS, REVIEW_TABLE, AdwBin)

MsReviewTable *ms_review_table_new(MsReviewState *state);
void ms_review_table_edit_note(MsReviewTable *self);
