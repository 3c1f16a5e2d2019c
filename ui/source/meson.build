ui_sources += files(
  'ms-code-margins.c',
  'ms-code-view.c',
  'ms-edit-feature.c',
  'ms-open-editor.c',
  'ms-place-card.c',
  'ms-program-feature.c',
  'ms-source-commands.c',
  'ms-source-display.c',
  'ms-source-link.c',
  'ms-source-pane.c',
  'ms-text-loader.c',
)
ui_sources += gnome.compile_resources('ms-source-ui-resources', 'source.gresource.xml', c_name: 'ms_source_ui')
ui_features += ['ms_source_link_attach', 'ms_program_attach', 'ms_edits_attach']
