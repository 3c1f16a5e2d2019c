core_sources += files(
  'ms-rewrite-words.c',
  'ms-rewrite.c',
  'ms-summary-rewrites.c',
  'ms-summary-spills.c',
  'ms-summary.c',
)
