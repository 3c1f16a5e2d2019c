core_sources += files('ms-pdf-content.c', 'ms-pdf-pack.c', 'ms-pdf-shapes.c')
