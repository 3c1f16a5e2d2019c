ui_sources += files(
  'ms-file-chooser.c',
)
