ui_sources += files(
  'ms-banner.c',
  'ms-card.c',
  'ms-frame-buffers.c',
  'ms-player-clock.c',
  'ms-row-list.c',
  'ms-row-model.c',
  'ms-style.c',
  'ms-toast.c',
)
