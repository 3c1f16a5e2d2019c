core_sources += files('ms-i1-copies.c')
