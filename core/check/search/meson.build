core_sources += files('ms-guess.c', 'ms-probe.c', 'ms-reach.c', 'ms-search.c')
