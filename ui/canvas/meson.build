ui_sources += files(
  'ms-canvas-build.c',
  'ms-canvas-camera.c',
  'ms-canvas-keys.c',
  'ms-canvas-minimap.c',
  'ms-canvas-picture.c',
  'ms-canvas-pointer.c',
  'ms-canvas-search.c',
  'ms-canvas-text.c',
  'ms-canvas-words.c',
  'ms-canvas.c',
)
