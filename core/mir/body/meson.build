core_sources += files(
  'ms-body-parser.c',
  'ms-instr-parser.c',
  'ms-names.c',
  'ms-operand-parser.c',
  'ms-scanner.c',
  'ms-successors.c',
  'ms-symbolic.c',
)
