core_sources += files('ms-mode-write.c')
