core_sources += files(
  'ms-budget.c',
  'ms-occupancy.c',
  'ms-peak.c',
  'ms-resource-count.c',
  'ms-resource-report.c',
  'ms-resource-words.c',
  'ms-resources.c',
  'ms-spills.c',
)

subdir('report')
