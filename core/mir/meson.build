core_sources += files(
  # The model.
  'ms-editor.c',
  'ms-function.c',
  'ms-instr.c',
  'ms-printer.c',
  # Reading a body, from characters up.
  'ms-scanner.c',
  'ms-names.c',
  'ms-operand-parser.c',
  'ms-instr-parser.c',
  'ms-successors.c',
  'ms-body-parser.c',
  # Reading a file.
  'ms-yaml.c',
  'ms-yaml-rewrite.c',
  'ms-function-reader.c',
  'ms-ir-facts.c',
  'ms-run-lines.c',
  'ms-target-choice.c',
  'ms-module.c',
)
