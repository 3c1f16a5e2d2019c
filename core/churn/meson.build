core_sources += files(
  'ms-churn.c',
  'ms-churn-groups.c',
  'ms-churn-sites.c',
  'ms-churn-titles.c',
  'ms-counterparts.c',
  'ms-crossings.c',
  'ms-exec-masks.c',
  'ms-row-traits.c',
  'ms-same-values.c',
  'ms-value-flow.c',
)
