/* Which rows of a review are listed, and in what order. */
#pragma once

#include "review/ms-digest.h"

/* Besides the words of ms_churn_kind_word(). */
#define MS_KIND_TO_READ "to-read"
#define MS_KIND_REGRESSED "regressed"
#define MS_KIND_TEXT "text"

/* Owns nothing. NULL or "" lets all pass, and keeps the usual order. */
typedef struct {
  const char *kinds; /* Any of these, between commas. */
  const char *target;
  const char *words; /* Each is in the file, the function, the prefixes, the target or the pass. */
  const MsChurnGroup *group;
  /* "function", "file", "target", "kind", "balance", "size", "to_read", or a figure's key. Names
   * go from A to Z, and the others start with the worst. */
  const char *sort;
  bool is_reversed;
} MsReviewOrder;

/* Fails on a kind or a key that does not exist. */
bool ms_review_order_check(const MsReviewOrder *order, GError **error);
/* Pointers to the digest's MsDigestRows, for the caller to free. Failures pass any kind. */
GPtrArray *ms_review_order_apply(const MsReviewOrder *order, const MsDigest *digest);
bool ms_digest_row_has_kind(const MsDigestRow *row, const char *kind);
/* The row's cost on `target`, or if that is NULL or "", its worst. Never NULL. */
const MsCost *ms_review_row_cost(const MsReviewRow *row, const char *target);
