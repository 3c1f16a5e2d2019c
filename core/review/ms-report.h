/* Writes a finished review as a folder of static HTML and SVG, which needs no script or network. */
#pragma once

#include "review/ms-review.h"

#define MS_REPORT_DEFAULT_PICTURES 200

/* Fails if `folder` has an index.html that is not a report's. Quick, for asking before a review. */
bool ms_report_check_folder(const char *folder, GError **error);

/* Makes `folder` if need be, and writes index.html last. Every changed function gets a page, and
 * the first `n_pictured` of them get pictures on it. An earlier report there is replaced whole, and
 * no other file is touched. Blocks, and uses all cores. */
bool ms_report_write(MsReview *review, const char *folder, uint32_t n_pictured,
                     GCancellable *cancellable, GError **error);
