ui_sources += files(
  'ms-application.c',
  'ms-command-set.c',
  'ms-file-chooser.c',
  'ms-file-commands.c',
  'ms-gallery.c',
  'ms-help-commands.c',
  'ms-pass-commands.c',
  'ms-preferences.c',
  'ms-recent.c',
  'ms-settings.c',
  'ms-target-button.c',
  'ms-view-commands.c',
  'ms-welcome.c',
  'ms-window-settings.c',
  'ms-window.c',
)
ui_features += [
  'ms_file_commands_attach',
  'ms_pass_commands_attach',
  'ms_view_commands_attach',
  'ms_help_commands_attach',
  'ms_gallery_attach',
]
