core_sources += files(
  'ms-frame-box.c',
  'ms-frame-code.c',
  'ms-frame-distant.c',
  'ms-frame-row.c',
  'ms-frame-signs.c',
  'ms-frame-stubs.c',
  'ms-frame-wire.c',
  'ms-frame-wrap.c',
  'ms-frame.c',
  'ms-legend.c',
)
