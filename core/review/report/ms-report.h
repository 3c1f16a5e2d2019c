/* Writes a finished review for other people: as a folder of static HTML and SVG, which needs no
 * network and can be read without scripts; or as a summary in Markdown. `marks` may be NULL. */
#pragma once

#include "review/ms-review-marks.h"

#define MS_REPORT_DEFAULT_PICTURES 200

/* Fails if `folder` has an index.html that is not a report's. Quick, for asking before a review. */
bool ms_report_check_folder(const char *folder, GError **error);

/* Makes `folder` if need be, and writes index.html last. Every row is on a page, and the changed
 * functions among the first `n_pictured` get pictures there. An earlier report is replaced whole,
 * and no other file is touched. Blocks, and uses all cores. */
bool ms_report_write(MsReview *review, const MsReviewMarks *marks, const char *folder,
                     uint32_t n_pictured, GCancellable *cancellable, GError **error);

/* For a pull request: totals, regressions, rewrites and then the notes. The caller frees it. */
char *ms_report_markdown(MsReview *review, const MsReviewMarks *marks);
