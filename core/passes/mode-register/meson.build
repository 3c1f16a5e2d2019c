core_sources += files('ms-mode-register.c')
