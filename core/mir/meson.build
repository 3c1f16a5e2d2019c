core_sources += files(
  'ms-attribute.c',
  'ms-constant.c',
  'ms-editor.c',
  'ms-function.c',
  'ms-instr.c',
  'ms-llt.c',
  'ms-object.c',
  'ms-operand-names.c',
  'ms-printer.c',
  'ms-reg-mask.c',
)

subdir('body')
subdir('debug')
subdir('file')
