core_sources += files(
  'ms-swap-defects.c',
  'ms-swap-explain.c',
  'ms-swap-match.c',
  'ms-swap-rewrite.c',
  'ms-swap-rules.c',
  'ms-swap-search.c',
)
