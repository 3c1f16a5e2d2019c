core_sources += files('ms-swap-match.c')
