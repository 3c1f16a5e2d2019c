/* The markup of a report. For the report's own use. */
#pragma once

#include "review/ms-review.h"

/* What the page of a changed function shows. Owns nothing. */
typedef struct {
  MsReview *review;
  const MsReviewRow *row;
  uint32_t number; /* The row's, from 1. */
  MsStage *at_divergence;
  MsStage *at_end; /* NULL if it would show the same. */
  bool has_pictures;
} MsReportPage;

/* The files of the row with that number. */
#define MS_REPORT_PAGE "function-%u.html"
#define MS_REPORT_SIDE_BY_SIDE "function-%u-side-by-side.svg"
#define MS_REPORT_MERGED "function-%u-merged.svg"

/* Whether `html` is a page of a report, of this version or an earlier one. */
bool ms_report_wrote(const char *html);
void ms_report_print_index(GString *out, MsReview *review, const GPtrArray *rows);
void ms_report_print_page(GString *out, const MsReportPage *page);
