core_sources += files('ms-graphviz.c', 'ms-worker.c')
