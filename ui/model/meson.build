ui_sources += files(
  'ms-address.c',
  'ms-checker.c',
  'ms-display.c',
  'ms-document.c',
  'ms-file-watch.c',
  'ms-job.c',
  'ms-layers.c',
  'ms-loader.c',
  'ms-navigator.c',
  'ms-origin.c',
  'ms-player.c',
  'ms-survey.c',
)
