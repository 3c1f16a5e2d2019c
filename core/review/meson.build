core_sources += files(
  'ms-divergence.c',
  'ms-report-html.c',
  'ms-report.c',
  'ms-review-file.c',
  'ms-review-row.c',
  'ms-review.c',
)
