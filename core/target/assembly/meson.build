core_sources += files('ms-asm-forms.c', 'ms-asm-syntax.c')
