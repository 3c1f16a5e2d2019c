ui_sources += files('ms-llc-dialog.c', 'ms-pipeline-commands.c')
ui_sources += gnome.compile_resources(
  'ms-pipeline-resources',
  'pipeline.gresource.xml',
  c_name: 'ms_pipeline',
)
ui_features += 'ms_pipeline_attach'
