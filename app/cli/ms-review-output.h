/* What `mirscope-cli review` prints of a finished review. `listed` holds MsDigestRows. */
#pragma once

#include "ms-cli.h"
#include "review/ms-review-order.h"
#include "review/ms-review.h"

/* A line for each row. `is_wide` adds the columns from the kind on. */
void ms_review_print_table(GString *out, const GPtrArray *listed, bool is_wide);
/* Each group once, then the exceptions and the text. */
void ms_review_print_reading(GString *out, const MsDigest *digest, const GPtrArray *listed);
/* The sentences for standard error: counts, totals by target and the worst regressions. */
void ms_review_print_summary(GString *out, MsReview *review, const MsDigest *digest);
void ms_review_build_json(JsonBuilder *json, MsReview *review, const MsDigest *digest,
                          const GPtrArray *listed);
