core_sources += files('ms-editor.c', 'ms-function.c', 'ms-instr.c', 'ms-object.c', 'ms-printer.c')

subdir('body')
subdir('file')
