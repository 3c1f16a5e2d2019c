/* A review as the user works through it: the rows that are listed, the chosen one, and the marks,
 * which it saves by itself. It holds no widget, and does all slow work in jobs.
 *
 * Signals: `progressed`, `digested` (other rows), `listed` (another order or filter), `chosen`,
 * `marked`, and `failed (const GError *)`, when the marks cannot be read or saved. */
#pragma once

#include "review/ms-review-marks.h"
#include "review/ms-review-order.h"

#define MS_TYPE_REVIEW_STATE (ms_review_state_get_type())
G_DECLARE_FINAL_TYPE(MsReviewState, ms_review_state, MS, REVIEW_STATE, GObject)

/* How the table is set. Each is a string that is empty by default. */
typedef enum {
  MS_SETTING_KINDS,
  MS_SETTING_TARGET,
  MS_SETTING_WORDS,
  MS_SETTING_GROUP, /* Its key. */
  MS_SETTING_SORT,
  MS_SETTING_REVERSED,
  MS_SETTING_HIDES_SEEN,
  MS_SETTING_ROW, /* The key of the chosen one. */
  MS_N_SETTINGS,
} MsReviewSetting;

/* Starts `review`, which has not run. */
MsReviewState *ms_review_state_new(MsReview *review);
/* Stops the review; the rows so far stay. */
void ms_review_state_cancel(MsReviewState *self);
/* Ends all work, and saves what is unsaved before it returns. No signal follows. */
void ms_review_state_stop(MsReviewState *self);

MsReview *ms_review_state_get_review(MsReviewState *self);
bool ms_review_state_is_running(MsReviewState *self);
/* Never NULL. It and its rows are valid until the next `digested`. */
const MsDigest *ms_review_state_get_digest(MsReviewState *self);
/* Of MsDigestRow. */
const GPtrArray *ms_review_state_get_listed(MsReviewState *self);

const char *ms_review_state_get(MsReviewState *self, MsReviewSetting setting);
void ms_review_state_set(MsReviewState *self, MsReviewSetting setting, const char *value);
/* The one that the table is narrowed to, or NULL. */
const MsChurnGroup *ms_review_state_get_group(MsReviewState *self);
/* Narrows the table to a group and goes to its first instance, or with NULL widens it again. */
void ms_review_state_choose_group(MsReviewState *self, const MsChurnGroup *group);

/* NULL, and UINT32_MAX, while there is none. */
const MsDigestRow *ms_review_state_get_chosen(MsReviewState *self);
uint32_t ms_review_state_get_position(MsReviewState *self);
/* A position that is not in the list is ignored. */
void ms_review_state_choose(MsReviewState *self, uint32_t position);

/* NULL until the review has ended. */
const MsReviewMarks *ms_review_state_get_marks(MsReviewState *self);
/* `row` is NULL for a group's key. */
void ms_review_state_mark(MsReviewState *self, const char *key, const MsReviewRow *row,
                          MsReviewMark mark);
