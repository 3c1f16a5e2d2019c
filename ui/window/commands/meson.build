ui_sources += files(
  'ms-command-set.c',
  'ms-file-commands.c',
  'ms-help-commands.c',
  'ms-pass-commands.c',
  'ms-view-commands.c',
)
ui_features += [
  'ms_file_commands_attach',
  'ms_pass_commands_attach',
  'ms_view_commands_attach',
  'ms_help_commands_attach',
]
