core_sources += files(
  'ms-elf-sizes.c',
  'ms-expressions.c',
  'ms-remarks.c',
  'ms-statements.c',
)
