core_sources += files('ms-opening.c', 'ms-part-ticks.c', 'ms-parts.c')
