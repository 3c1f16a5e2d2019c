core_sources += files(
  'ms-code-colors.c',
  'ms-code-panel.c',
  'ms-code-steps.c',
  'ms-fitted-text.c',
  'ms-prose-reader.c',
  'ms-prose.c',
)
