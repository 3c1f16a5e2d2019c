/* A row of a review: one function that comes out differently, the other lines of a file, or one
 * failure.
 *
 * A row is immutable and reference-counted, and owns its members. */
#pragma once

#include "churn/ms-churn.h"
#include "review/ms-cost.h"
#include "review/ms-divergence.h"

#define MS_REVIEW_KEY_LENGTH 32

typedef enum {
  MS_REVIEW_CHANGED,
  MS_REVIEW_ADDED, /* Only the head has the function. */
  MS_REVIEW_REMOVED,
  MS_REVIEW_FAILED,
} MsReviewStatus;

typedef struct {
  /* It ends with the built-in pass, if the sides are revisions. NULL if the side has no code. */
  MsTimeline *timeline;
  uint32_t n_instrs; /* In the end. */
  /* On what it does where the sides part, or for the head on the two results. It
   * was checked only if there is a reason. */
  MsVerdictKind verdict;
  char *reason;
} MsReviewSide;

typedef struct {
  MsReviewStatus status;
  char *file;
  char *old_file; /* In the row for a file that is renamed or copied. */
  char *function; /* NULL if the row is about the whole file. */
  char *failure;
  char *remark; /* A sentence on what its lines do not show, or NULL. */
  /* Equal for the rows of two reviews if they show the same change. */
  char key[MS_REVIEW_KEY_LENGTH + 1];
  MsChurnKind kind;
  MsChurn *churn; /* NULL unless its rewrites are all that there is to read. */
  uint32_t n_costs;
  MsCost *costs;     /* One for each target, the worst first. */
  MsBalance balance; /* Of that. */
  /* In a patch: */
  char *prefixes; /* FileCheck's. */
  char *diff;     /* Of the lines as they are written. */
  uint32_t n_lines;
  bool is_fragment;
  MsReviewSide base;
  MsReviewSide head;
  /* For a changed function: */
  MsChangeCounts counts; /* From the base's result to the head's. */
  uint32_t size;         /* The sum of `counts`, without flags. */
  MsDivergence divergence;
  MsVerdict *outputs; /* If two compilers' results differ in what they do: the witness. */
} MsReviewRow;

/* For those who make a row. It starts as a change with nothing known of it, and is sealed last.
 * Either side of a cost may be NULL. */
MsReviewRow *ms_review_row_new(MsReviewStatus status, const char *file, const char *function);
void ms_review_row_classify(MsReviewRow *row, MsFunction *base, MsFunction *head);
void ms_review_row_add_cost(MsReviewRow *row, const char *target, const MsResources *base,
                            const MsResources *head);
/* `content` is the text that the row shows, from which it gets its key. */
void ms_review_row_seal(MsReviewRow *row, const char *content);

MsReviewRow *ms_review_row_ref(MsReviewRow *row);
void ms_review_row_unref(MsReviewRow *row);

static inline bool ms_review_row_has_code(const MsReviewRow *row) {
  return row->base.timeline || row->head.timeline;
}

/* Whether it has the lines of a file that belong to no function. */
static inline bool ms_review_row_is_of_file(const MsReviewRow *row) {
  return !row->function && row->status != MS_REVIEW_FAILED;
}

/* From the kind that most needs reading to the one that least does; and a kind's place there. */
extern const MsChurnKind ms_kinds_by_weight[MS_N_CHURN_KINDS];
uint32_t ms_kind_rank(MsChurnKind kind);
/* Translated. */
const char *ms_kind_name(MsChurnKind kind);
/* The same, or a word for a failure or a file's other lines. */
const char *ms_review_row_kind_name(const MsReviewRow *row);
/* The labels of its targets between commas, to free. */
char *ms_review_row_targets(const MsReviewRow *row);

/* Untranslated: "changed". */
const char *ms_review_status_word(MsReviewStatus status);
/* These are translated, for the caller to free. The check's verdict on the head, with that on the
 * base if it is another: "wrong → ok". NULL if there is none. */
char *ms_review_row_verdict(const MsReviewRow *row);
/* A sentence on where the sides of a changed function part. */
char *ms_review_row_describe(const MsReviewRow *row, const char *base, const char *head);
/* The usual order: failures, regressions, other changes, text and churn, each the largest first. */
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
/* The stage for that, or for a function that one side lacks, the other's code. The row must have
 * code. Blocks. */
MsStage *ms_review_row_stage(const MsReviewRow *row, MsReviewChange change, MsDetail detail,
                             GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MsReviewRow, ms_review_row_unref)
