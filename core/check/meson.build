subdir('sim')

core_sources += files(
  'ms-bad-read-physical.c',
  'ms-bad-read-virtual.c',
  'ms-changes.c',
  'ms-check-modes.c',
  'ms-check-reads.c',
  'ms-check-static.c',
  'ms-check.c',
  'ms-experiment.c',
  'ms-findings.c',
  'ms-lane-rows.c',
  'ms-lanes.c',
  'ms-mismatch.c',
  'ms-playback.c',
  'ms-spelling.c',
  'ms-trials.c',
)
