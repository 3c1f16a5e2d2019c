core_sources += files('ms-check-batch.c', 'ms-verdict-summary.c')
