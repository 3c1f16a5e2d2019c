core_sources += files(
  'ms-debug-files.c',
  'ms-source-text.c',
  'ms-text-editor.c',
  'ms-text-finder.c',
)
