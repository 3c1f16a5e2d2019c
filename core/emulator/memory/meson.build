core_sources += files(
  'ms-access-decode.c',
  'ms-access-execute.c',
  'ms-access-locate.c',
  'ms-atomic.c',
  'ms-memory-decode.c',
  'ms-memory.c',
  'ms-wait-decode.c',
  'ms-waits.c',
  'ms-word-table.c',
)
