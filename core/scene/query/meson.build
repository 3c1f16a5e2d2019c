core_sources += files('ms-carry-over.c', 'ms-locate.c', 'ms-navigate.c')
