core_sources += files(
  'ms-dump.c',
  'ms-llc-find.c',
  'ms-llc-job.c',
  'ms-llc-options.c',
  'ms-llc-passes.c',
  'ms-llc-process.c',
  'ms-llc-report.c',
  'ms-llc-triple.c',
  'ms-log-banner.c',
  'ms-log-line.c',
  'ms-log-reader.c',
  'ms-slot-names.c',
)
