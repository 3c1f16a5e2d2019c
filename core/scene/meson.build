core_sources += files(
  'ms-draw.c',
  'ms-element.c',
  'ms-lane-pictures.c',
  'ms-palette.c',
  'ms-scene.c',
  'ms-shape.c',
  'ms-text-metrics.c',
)

subdir('plan')
subdir('frame')
subdir('listing')
subdir('outline')
subdir('query')
subdir('parts')
subdir('output')
