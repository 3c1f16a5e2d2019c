core_sources += files(
  'ms-bad-read-physical.c',
  'ms-bad-read-virtual.c',
  'ms-check-flow.c',
  'ms-check-modes.c',
  'ms-check-reads.c',
  'ms-check-static.c',
)
