core_sources += files('ms-overlay.c')
