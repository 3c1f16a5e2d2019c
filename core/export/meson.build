core_sources += files(
  'ms-animated-svg.c',
  'ms-clip-text.c',
  'ms-clip.c',
  'ms-dot.c',
  'ms-export.c',
  'ms-film.c',
  'ms-html.c',
  'ms-markdown.c',
  'ms-reel.c',
  'ms-step-pairs.c',
)
core_sources += gnome.compile_resources(
  'ms-export-resources',
  'export.gresource.xml',
  c_name: 'ms_export',
)
paint_module_sources = files('ms-paint-module.c')
