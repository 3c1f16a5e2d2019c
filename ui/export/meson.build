ui_sources += files(
  'ms-export-dialog.c',
  'ms-export-feature.c',
  'ms-export-job.c',
  'ms-window-view.c',
)
ui_sources += gnome.compile_resources('ms-export-ui-resources', 'export.gresource.xml', c_name: 'ms_export_ui')
ui_features += 'ms_export_attach'
