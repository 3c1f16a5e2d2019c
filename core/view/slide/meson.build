core_sources += files(
  'ms-clean-cut.c',
  'ms-graph-panel.c',
  'ms-kept-layout.c',
  'ms-picture.c',
  'ms-slide-camera.c',
  'ms-slide-content.c',
  'ms-slide-draw.c',
  'ms-slide-lanes.c',
  'ms-slide-words.c',
  'ms-slide.c',
)
subdir('text')
