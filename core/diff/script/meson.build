core_sources += files(
  'ms-script-blocks.c',
  'ms-script-languages.c',
  'ms-script-objects.c',
  'ms-script-rows.c',
  'ms-script.c',
)
