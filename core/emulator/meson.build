core_sources += files(
  'ms-action.c',
  'ms-flip.c',
  'ms-input.c',
  'ms-program.c',
  'ms-run.c',
  'ms-steer.c',
  'ms-storage.c',
  'ms-wave.c',
)
subdir('abi')
subdir('isa')
subdir('memory')
subdir('outcome')
