core_sources += files(
  'ms-abi.c',
  'ms-convention.c',
  'ms-launch.c',
  'ms-parameters.c',
  'ms-uses.c',
  'ms-world.c',
)
