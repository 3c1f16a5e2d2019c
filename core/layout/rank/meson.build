core_sources += files('ms-flow.c', 'ms-rows.c')
