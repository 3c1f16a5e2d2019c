/* The markup of a report. For the report's own use. */
#pragma once

#include "export/ms-markup.h"
#include "review/ms-review-order.h"
#include "review/report/ms-report.h"

/* Owns nothing. */
typedef struct {
  MsReview *review;
  const MsDigest *digest;
  const MsReviewMarks *marks; /* For the index alone, since one thread writes that. */
  uint32_t last_pictured;     /* A row's number, as is the next. */
  uint32_t last_alone;        /* The rows after it share pages. */
} MsReport;

/* The files of the row with that number. */
#define MS_REPORT_PAGE "function-%u.html"
#define MS_REPORT_SIDE_BY_SIDE "function-%u-side-by-side.svg"
#define MS_REPORT_MERGED "function-%u-merged.svg"

/* The number of the first row on the page that has this one. */
uint32_t ms_report_page_of(const MsReport *report, uint32_t number);
bool ms_report_has_pictures(const MsReport *report, uint32_t number);
/* Whether `text` is a page of a report, of this version or an earlier one. */
bool ms_report_wrote(const char *text);

void ms_report_print_index(GString *out, const MsReport *report);
/* The page that starts with the row of that number. */
bool ms_report_print_page(GString *out, const MsReport *report, uint32_t number, GError **error);

/* What both kinds of page have. */
void ms_report_begin(GString *out, const char *title);
void ms_report_end(GString *out, bool is_index);
/* The opening tag of a link to a row. */
void ms_report_open_link(GString *out, const MsReport *report, uint32_t number);
void ms_report_put_counts(GString *out, const MsReviewRow *row);
/* A cell with a delta. */
void ms_report_put_delta(GString *out, const MsCost *cost, MsFigure figure);
/* A title with code between backticks. */
void ms_report_put_title(GString *out, const char *title);
/* Lines that start with a sign. */
void ms_report_put_diff(GString *out, const char *lines);
void ms_report_put_legend(GString *out);
/* A report goes to other people, so it tells nothing of this machine's folders. `file` may be NULL.
 * The caller frees the result. */
char *ms_report_without_folders(MsReview *review, const char *text, const char *file);
