core_sources += files('ms-ports.c', 'ms-shortcuts.c', 'ms-tracks.c', 'ms-wiring.c')
