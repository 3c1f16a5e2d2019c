core_sources += files(
  'ms-def-use.c',
  'ms-liveness.c',
  'ms-pressure.c',
  'ms-variables.c',
)
