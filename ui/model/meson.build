ui_sources += files(
  'ms-checker.c',
  'ms-display.c',
  'ms-document.c',
  'ms-entry.c',
  'ms-job.c',
  'ms-layers.c',
  'ms-loader.c',
  'ms-origin.c',
  'ms-pass-chain.c',
  'ms-player.c',
  'ms-survey.c',
  'ms-timeline.c',
)
