core_sources += files(
  'ms-execution-trace.c',
  'ms-outcome-memory.c',
  'ms-outcome-rules.c',
  'ms-outcome.c',
)
