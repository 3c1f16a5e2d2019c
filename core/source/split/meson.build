core_sources += files(
  'ms-code-digests.c',
  'ms-module-map.c',
  'ms-module-slice.c',
  'ms-piece.c',
  'ms-split-show.c',
  'ms-split-start.c',
  'ms-split.c',
)
