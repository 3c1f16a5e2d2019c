core_sources += files(
  'ms-check-code.c',
  'ms-check-fragments.c',
  'ms-check-line.c',
  'ms-check-runs.c',
  'ms-checked-test.c',
  'ms-test-change.c',
)
