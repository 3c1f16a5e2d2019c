/* A reviewer's own work on a review: what is seen, the notes, and how the table was left.
 *
 * Marks go by a row's key, so they hold for as long as the row is the same. docs/review.md has the
 * file's format. One thread at a time may use a set of marks. */
#pragma once

#include "review/ms-review.h"

typedef struct MsReviewMarks MsReviewMarks;

/* The marks own the note. */
typedef struct {
  bool is_seen;
  const char *note; /* Never NULL. */
  bool is_outdated; /* The note was written when the row was otherwise. */
} MsReviewMark;

/* The file for a review, in the user's data folder. The caller frees it. */
char *ms_review_marks_path(const MsReview *review);

MsReviewMarks *ms_review_marks_new(void);
/* A file that does not exist has none. Blocks. */
MsReviewMarks *ms_review_marks_load(const char *path, GError **error);
/* The same for a finished review, to which they are fitted: the note of a row that has changed goes
 * to that function's new row. With NULL for `path` it is the review's own file, and until there is
 * one, the marks are those of an earlier version of the patch under any name. */
MsReviewMarks *ms_review_marks_load_for(MsReview *review, const char *path, GError **error);
void ms_review_marks_free(MsReviewMarks *marks);

/* `marks` may be NULL. */
MsReviewMark ms_review_marks_get(const MsReviewMarks *marks, const char *key);
/* `row` is NULL for a group. */
void ms_review_marks_set(MsReviewMarks *marks, const char *key, const MsReviewRow *row,
                         MsReviewMark mark);
/* "" if it was never set. */
const char *ms_review_marks_get_setting(const MsReviewMarks *marks, const char *name);
void ms_review_marks_set_setting(MsReviewMarks *marks, const char *name, const char *value);

typedef struct {
  const char *file;
  const char *function; /* May be NULL. */
  const char *note;
} MsOrphanNote;

/* The MsOrphanNotes, which are on rows that the review no longer has. The caller frees the array.
 */
GArray *ms_review_marks_orphans(const MsReviewMarks *marks, const MsDigest *digest);

/* A copy, as for another thread. */
MsReviewMarks *ms_review_marks_copy(const MsReviewMarks *marks);
/* Writes what was set since loading into the file, whole or not at all. What another window has
 * saved meanwhile stays, and a file that cannot be read is not replaced. Blocks. */
bool ms_review_marks_save(const MsReviewMarks *marks, const char *path, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MsReviewMarks, ms_review_marks_free)
