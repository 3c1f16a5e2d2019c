/* A row of a review: one function that comes out differently, or one failure.
 *
 * A row is immutable and reference-counted, and owns its members. */
#pragma once

#include "review/ms-divergence.h"

typedef enum {
  MS_REVIEW_CHANGED,
  MS_REVIEW_ADDED, /* Only the head has the function. */
  MS_REVIEW_REMOVED,
  MS_REVIEW_FAILED,
} MsReviewStatus;

typedef struct {
  MsTimeline *timeline; /* It ends with the built-in pass, if the sides are revisions. */
  uint32_t n_instrs;    /* In the end. */
  /* On what it does where the sides part, or for the head on the two results. It
   * was checked only if there is a reason. */
  MsVerdictKind verdict;
  char *reason;
} MsReviewSide;

typedef struct {
  MsReviewStatus status;
  char *file;
  char *function; /* NULL if the whole file failed. */
  char *failure;
  MsReviewSide base;
  MsReviewSide head;
  /* For a changed function: */
  MsChangeCounts counts; /* From the base's result to the head's. */
  uint32_t size;         /* The sum of `counts`, without flags. */
  MsDivergence divergence;
  MsVerdict *outputs; /* If two compilers' results differ in what they do: the witness. */
} MsReviewRow;

/* All zeros, for the caller to fill. */
MsReviewRow *ms_review_row_new(void);
MsReviewRow *ms_review_row_ref(MsReviewRow *row);
void ms_review_row_unref(MsReviewRow *row);

/* Untranslated: "changed". */
const char *ms_review_status_word(MsReviewStatus status);
/* These are translated, for the caller to free. The check's verdict on the head, with that on the
 * base if it is another: "wrong → ok". NULL if there is none. */
char *ms_review_row_verdict(const MsReviewRow *row);
/* A sentence on where the sides of a changed function part. */
char *ms_review_row_describe(const MsReviewRow *row, const char *base, const char *head);
/* Failures come first, then the largest changes. */
int ms_review_row_compare(const MsReviewRow *a, const MsReviewRow *b);

typedef enum {
  MS_REVIEW_AT_DIVERGENCE, /* From the base's code to the head's, after the first diverging pass. */
  MS_REVIEW_AT_END,        /* The same after all passes. */
  MS_REVIEW_BASE_PASS,     /* What the base does in the first diverging pass. */
  MS_REVIEW_HEAD_PASS,
} MsReviewChange;

/* Whether the sides of a changed function had code ahead of the pass where they part, so that the
 * last two changes exist. */
bool ms_review_row_has_passes(const MsReviewRow *row);
/* One of the changes of a changed function. It points into the row. */
MsComparison ms_review_row_change(const MsReviewRow *row, MsReviewChange change);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MsReviewRow, ms_review_row_unref)
