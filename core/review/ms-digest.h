/* What the rows of a review come to: counts, totals by target, the rewrites to read once, and what
 * is left to read after those. A digest is immutable and reference-counted, and keeps its rows. */
#pragma once

#include "churn/ms-churn-groups.h"
#include "review/ms-review-row.h"

typedef struct {
  MsCost cost; /* Summed over the functions that both sides have. */
  uint32_t n_rows;
  uint32_t n_balances[MS_N_BALANCES];
} MsTargetTotal;

/* A row, with what only the whole review tells of it. */
typedef struct {
  MsReviewRow *row;
  uint32_t number;    /* From 1, in the usual order. */
  uint32_t n_to_read; /* Its lines that are neither churn nor in a group. */
  uint32_t n_exceptions;
  const MsChurnInstance *exceptions;
  uint32_t n_groups;
  const uint32_t *groups; /* The indexes of those that it has an instance of, ascending. */
} MsDigestRow;

typedef struct {
  MsArena *arena;
  uint32_t n_rows;
  const MsDigestRow *rows; /* In the usual order. An instance's `member` is an index here. */
  const MsChurnGroups *groups;
  uint32_t n_kinds[MS_N_CHURN_KINDS]; /* Of the rows of functions, as are the next. */
  uint32_t n_balances[MS_N_BALANCES];
  uint32_t n_texts; /* Rows with a file's other lines. */
  uint32_t n_totals;
  const MsTargetTotal *totals; /* Regressions first. */
  bool varies[MS_N_FIGURES];   /* In any row. */
  uint32_t n_to_read;          /* Those of all rows, and one instance of each group. */
  bool has_passes;             /* Some row has a first diverging pass. */
  bool has_verdicts;
} MsDigest;

/* Of MsReviewRows, in the usual order. */
MsDigest *ms_digest_new(const GPtrArray *sorted);
MsDigest *ms_digest_ref(MsDigest *digest);
void ms_digest_unref(MsDigest *digest);

bool ms_digest_row_is_in(const MsDigestRow *row, uint32_t group);
/* Whether there is more to it than churn and groups. */
bool ms_digest_row_needs_reading(const MsDigestRow *row);
/* What a mark on the group is saved under, to free. */
char *ms_group_key(const MsChurnGroup *group);
/* The rows of a site, each after `-` or `+`. */
void ms_site_print(GString *out, const MsChurnSite *site);

/* These are translated, for the caller to free, and empty if there is nothing to count. */
char *ms_digest_describe_kinds(const MsDigest *digest);           /* "12 changed, 40 renamed" */
char *ms_describe_balances(const uint32_t counts[MS_N_BALANCES]); /* "3 worse, 9 better" */

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MsDigest, ms_digest_unref)
