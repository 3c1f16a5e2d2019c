core_sources += files(
  'ms-animated-svg.c',
  'ms-deflate.c',
  'ms-dot.c',
  'ms-export.c',
  'ms-markdown.c',
  'ms-markup.c',
  'ms-png.c',
  'ms-svg-animation.c',
  'ms-svg-timers.c',
  'ms-view-text.c',
)
subdir('html')
subdir('pdf')
paint_module_sources = files('ms-paint-module.c')
