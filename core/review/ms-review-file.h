/* Reviews one file. For the review's own use. */
#pragma once

#include "review/ms-review.h"

/* How one side reads the file. Owns nothing. */
typedef struct {
  const char *label; /* Names the side in a failure. */
  const char *path;
  GBytes *bytes; /* Its contents, if they have been read already. */
  MsSourceOptions options;
  MsPassChoice revision; /* If it has a pass, both sides read the file alike. */
} MsReviewInput;

typedef struct {
  MsReviewInput base;
  MsReviewInput head;
  bool ignore_flags;
  bool lists_churn;   /* Also where only the numbers of virtual registers or blocks differ. */
  bool load_together; /* There is a core to spare for the second side. */
  GCancellable *cancellable;
  void (*report)(void *data, MsReviewRow *row);    /* It takes over the row. */
  void (*count)(void *data, uint32_t n_functions); /* That were looked at, changed or not. */
  void (*notice)(void *data, const char *lines);
  void *data;
} MsFileReview;

/* Blocks. */
void ms_review_file(const MsFileReview *review);
/* The same, unless a side cannot be opened or neither has a function. Then it reports nothing. */
bool ms_review_file_if_code(const MsFileReview *review);
