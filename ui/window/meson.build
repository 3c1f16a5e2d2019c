ui_sources += files(
  'ms-application.c',
  'ms-file-chooser.c',
  'ms-target-button.c',
  'ms-window-settings.c',
  'ms-window.c',
)
subdir('commands')
subdir('preferences')
subdir('welcome')
