core_sources += files('ms-changes.c', 'ms-experiment.c', 'ms-mismatch.c', 'ms-trials.c')
