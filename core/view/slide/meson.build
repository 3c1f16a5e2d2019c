core_sources += files('ms-slide-content.c')
