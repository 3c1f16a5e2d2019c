worker_sources += files('main.c')
