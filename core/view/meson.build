core_sources += files(
  'ms-camera.c',
  'ms-figure.c',
  'ms-framing.c',
  'ms-page-parts.c',
  'ms-page-sequence.c',
  'ms-page.c',
  'ms-step-pairs.c',
  'ms-view.c',
  'ms-views.c',
)
subdir('slide')
