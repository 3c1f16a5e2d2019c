core_sources += files(
  'memory/ms-memory-decode.c',
  'ms-action.c',
  'ms-execution-trace.c',
  'ms-flip.c',
  'ms-input.c',
  'ms-program.c',
  'ms-run.c',
  'ms-steer.c',
  'ms-storage.c',
  'ms-wave.c',
)
subdir('isa')
