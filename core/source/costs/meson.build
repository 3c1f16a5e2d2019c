core_sources += files('ms-costs.c')
