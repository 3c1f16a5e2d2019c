/* Writes a finished review as a folder of static HTML and SVG, which needs no script or network. */
#pragma once

#include "review/ms-review.h"

#define MS_REPORT_DEFAULT_PICTURES 200

/* Makes `folder` if need be, and writes index.html last. Every changed function gets a page, and
 * the first `n_pictured` of them get pictures on it. Blocks, and uses all cores. */
bool ms_report_write(MsReview *review, const char *folder, uint32_t n_pictured,
                     GCancellable *cancellable, GError **error);
