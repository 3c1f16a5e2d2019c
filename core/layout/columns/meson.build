core_sources += files(
  'ms-columns-channels.c',
  'ms-columns-dot.c',
  'ms-columns-pack.c',
  'ms-columns-parts.c',
  'ms-columns-routes.c',
  'ms-columns.c',
  'ms-skyline.c',
)
