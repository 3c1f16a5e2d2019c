core_sources += files(
  'ms-debug-loc.c',
  'ms-loc-reader.c',
  'ms-metadata.c',
)
