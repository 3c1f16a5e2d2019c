core_sources += files(
  'ms-function-reader.c',
  'ms-ir-facts.c',
  'ms-module.c',
  'ms-object-reader.c',
  'ms-old-spelling.c',
  'ms-run-lines.c',
  'ms-target-choice.c',
  'ms-yaml-rewrite.c',
  'ms-yaml.c',
)
