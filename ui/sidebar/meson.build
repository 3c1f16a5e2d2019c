ui_sources += files(
  'ms-function-list.c',
  'ms-pass-chart.c',
  'ms-pass-list.c',
  'ms-pass-row.c',
  'ms-revision-popover.c',
  'ms-run-status.c',
  'ms-sidebar.c',
)
