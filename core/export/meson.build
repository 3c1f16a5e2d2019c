core_sources += files(
  'ms-animated-svg.c',
  'ms-dot.c',
  'ms-export.c',
  'ms-html.c',
  'ms-markdown.c',
  'ms-markup.c',
  'ms-png.c',
  'ms-svg-animation.c',
  'ms-view-text.c',
)
core_sources += gnome.compile_resources(
  'ms-export-resources',
  'export.gresource.xml',
  c_name: 'ms_export',
)
paint_module_sources = files('ms-paint-module.c')
