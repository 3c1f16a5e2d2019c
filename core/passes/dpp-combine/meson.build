core_sources += files(
  'ms-dpp-combine.c',
  'ms-dpp-commit.c',
  'ms-dpp-defects.c',
  'ms-dpp-explain.c',
  'ms-dpp-fold.c',
  'ms-dpp-lanes.c',
  'ms-dpp-origin.c',
  'ms-dpp-plan.c',
  'ms-dpp-rules.c',
  'ms-dpp-scan.c',
  'ms-dpp-split.c',
)
