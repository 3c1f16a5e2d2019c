core_sources += files('ms-constraints.c', 'ms-positions.c', 'ms-simplex.c')
