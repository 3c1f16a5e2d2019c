/* A patch review: what differs between a base and a head on the same inputs.
 *
 * A review is reference-counted. While one thread runs it, any other may ask how far it is and take
 * the rows so far. */
#pragma once

#include "review/ms-review-row.h"
#include "view/ms-view.h"

typedef struct MsReview MsReview;

/* The review copies what it needs. */
typedef struct {
  /* Two llc programs, or two built-in passes as PASS[@REVISION]. With no `files`, two files. */
  const char *base;
  const char *head;
  const char *const *files; /* NULL-terminated, as are the next. Each may be NULL. */
  const char *const *llc_args;
  const char *const *base_args, *const *head_args; /* More of those, for one side. */
  const char *llc;      /* Where the sides are not llc programs: the one that compiles LLVM IR. */
  const char *function; /* NULL for all. */
  MsTargetSpec target;
  bool ignore_flags;
  /* As in MsSourceOptions, but one file must not hold up the rest: 0 is the unattended limit. */
  uint32_t silence_seconds;
  void (*on_slow)(MsSource *source);
} MsReviewRequest;

typedef struct {
  uint32_t n_files;
  uint32_t n_files_done;
  uint32_t n_functions; /* Looked at so far, changed or not. */
  uint32_t n_rows;
  uint32_t n_failures;
} MsReviewProgress;

/* A copy that is all in `arena`, and whose lists are never NULL. */
MsReviewRequest ms_review_request_copy(MsArena *arena, const MsReviewRequest *request);

/* Fails if the sides cannot be found or are of different kinds. Blocks to find llc. */
MsReview *ms_review_new(const MsReviewRequest *request, GError **error);
MsReview *ms_review_ref(MsReview *review);
void ms_review_unref(MsReview *review);

/* Blocks while it works through the files on all cores; call it once. What fails becomes a row. */
void ms_review_run(MsReview *review, GCancellable *cancellable);

/* The review's own copy. */
const MsReviewRequest *ms_review_request(const MsReview *review);
/* A name for the base or the head that is short, yet tells it from the other. */
const char *ms_review_label(const MsReview *review, bool of_head);
/* The same for a row's file, where that is an absolute path. Points into the row. */
const char *ms_review_file_label(const MsReview *review, const MsReviewRow *row);
/* A stage side by side, or with `compared` two, under those names. */
MsView ms_review_view(const MsReview *review, MsStage *stage, MsStage *compared);
MsReviewProgress ms_review_progress(MsReview *review);
/* The MsReviewRows so far, sorted. The caller gets a reference to an array that holds its own. */
GPtrArray *ms_review_rows(MsReview *review);
/* The notices of the inputs so far, a line each, to free. */
char *ms_review_notices(MsReview *review);
/* A translated sentence to free: "Differences in 12 of 340 functions." */
char *ms_review_summary(MsReview *review);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MsReview, ms_review_unref)
