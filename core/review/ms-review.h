/* A patch review: what a patch does to the code that its tests expect, or what differs between a
 * base and a head on the same inputs.
 *
 * A review is reference-counted. While one thread runs it, any other may ask how far it is and take
 * the rows so far. */
#pragma once

#include "review/ms-digest.h"
#include "view/ms-view.h"

typedef struct MsReview MsReview;

/* The review copies what it needs. */
typedef struct {
  /* A patch: the path of a diff, or what to call `patch_text`; or else a range for git. */
  const char *patch;
  GBytes *patch_text;
  const char *git_range;
  /* For either. NULL is the one that the program is in, or for a patch that does not apply there
   * the one that it lies in, or else the next, which may be NULL too. */
  const char *repository;
  const char *usual_repository;
  /* Otherwise two llc programs, or two built-in passes as PASS[@REVISION]. With no `files`, two
   * files or two folders. */
  const char *base;
  const char *head;
  const char *const *files; /* NULL-terminated, as are the next. Each may be NULL. */
  const char *const *llc_args;
  const char *const *base_args, *const *head_args; /* More of those, for one side. */
  const char *llc;   /* Where the sides are not llc programs: the one that compiles LLVM IR. */
  const char *clang; /* These three are as in MsSourceOptions. */
  const char *const *clang_args;
  const char *compile_commands;
  const char *function; /* NULL for all. */
  MsTargetSpec target;
  bool ignore_flags;
  bool ignore_checks; /* Two versions of a test are compared by their own code. */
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
  uint32_t n_lines; /* That a patch adds and removes. */
  bool is_patch;    /* Known once the review runs. Two folders and two tests count as one. */
} MsReviewProgress;

/* A copy that is all in `arena`, and whose lists for llc are never NULL. */
MsReviewRequest ms_review_request_copy(MsArena *arena, const MsReviewRequest *request);

/* Fails if the sides cannot be found or are of different kinds. Blocks to find llc. */
MsReview *ms_review_new(const MsReviewRequest *request, GError **error);
MsReview *ms_review_ref(MsReview *review);
void ms_review_unref(MsReview *review);

/* Blocks while it works through the files on all cores; call it once. What fails becomes a row. */
void ms_review_run(MsReview *review, GCancellable *cancellable);

/* The review's own copy. */
const MsReviewRequest *ms_review_request(const MsReview *review);
/* What is reviewed, in a few words and without this machine's folders. */
const char *ms_review_title(const MsReview *review);
/* Equal for two reviews of the same files, range or pasted text. It can name a file. */
const char *ms_review_key(const MsReview *review);
/* A name for the base or the head that is short, yet tells it from the other. */
const char *ms_review_label(const MsReview *review, bool of_head);
/* The same for a row's file, where that is an absolute path. Points into the row. */
const char *ms_review_file_label(const MsReview *review, const MsReviewRow *row);
/* A stage side by side, or with `compared` two, under those names. */
MsView ms_review_view(const MsReview *review, MsStage *stage, MsStage *compared);
MsReviewProgress ms_review_progress(MsReview *review);
/* Of the rows so far. The caller gets a reference. It is quick once the review has run. */
MsDigest *ms_review_digest(MsReview *review);
/* The notices of the inputs so far, a line each, to free. */
char *ms_review_notices(MsReview *review);
/* A translated sentence to free: "Differences in 12 of 340 functions." */
char *ms_review_summary(MsReview *review);
/* Further sentences, a line each and to free, on kinds, on better and worse, and on what is left to
 * read. Empty if no function differs. */
char *ms_review_outcome(MsReview *review, const MsDigest *digest);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MsReview, ms_review_unref)
