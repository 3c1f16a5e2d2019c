core_sources += files(
  'ms-html-caption.c',
  'ms-html-data.c',
  'ms-html-picture.c',
  'ms-html-pieces.c',
  'ms-html.c',
)
core_sources += gnome.compile_resources(
  'ms-export-resources',
  'export.gresource.xml',
  c_name: 'ms_export',
)
