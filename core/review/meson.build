core_sources += files(
  'ms-cost.c',
  'ms-digest.c',
  'ms-divergence.c',
  'ms-review-file.c',
  'ms-review-marks.c',
  'ms-review-order.c',
  'ms-review-patch.c',
  'ms-review-row.c',
  'ms-review.c',
)
subdir('report')
