worker_sources += files('main.c', 'ms-dot-columns.c', 'ms-dot-engine.c', 'ms-dot-run.c')
