core_sources += files(
  'ms-report-html.c',
  'ms-report-index.c',
  'ms-report-markdown.c',
  'ms-report-page.c',
  'ms-report.c',
)
core_sources += gnome.compile_resources(
  'ms-report-resources',
  'report.gresource.xml',
  c_name: 'ms_report',
)
