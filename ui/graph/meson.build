ui_sources += files(
  'ms-error-view.c',
  'ms-find-bar.c',
  'ms-graph-area.c',
  'ms-graph-view.c',
  'ms-pane-view.c',
  'ms-player-bar.c',
)
