core_sources += files('ms-block-places.c', 'ms-phi-placement.c', 'ms-ssa-updater.c')
