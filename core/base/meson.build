core_sources += files(
  'ms-arena.c',
  'ms-embedded.c',
  'ms-error.c',
  'ms-file.c',
  'ms-install.c',
  'ms-notices.c',
  'ms-once.c',
  'ms-path.c',
  'ms-suggestion.c',
  'ms-symbol.c',
  'ms-text.c',
)
