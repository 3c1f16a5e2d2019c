core_sources += files('ms-ports.c', 'ms-tracks.c', 'ms-wiring.c')
