core_sources += files('ms-dpp-combine.c')
