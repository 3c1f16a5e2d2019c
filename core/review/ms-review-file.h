/* Reviews one file. For the review's own use. */
#pragma once

#include "review/ms-review.h"

/* How one side reads the file. Owns nothing. */
typedef struct {
  const char *label; /* Names the side in a failure. */
  const char *path;
  MsSourceOptions options;
  MsPassChoice revision; /* If it has a pass, both sides read the file alike. */
} MsReviewInput;

typedef struct {
  MsReviewInput base;
  MsReviewInput head;
  bool ignore_flags;
  bool load_together; /* There is a core to spare for the second side. */
  GCancellable *cancellable;
  /* Takes over the row of each function, or gets NULL for one that is the same on both sides. */
  void (*report)(void *data, MsReviewRow *row);
  void (*notice)(void *data, const char *lines);
  void *data;
} MsFileReview;

/* Blocks. */
void ms_review_file(const MsFileReview *review);
