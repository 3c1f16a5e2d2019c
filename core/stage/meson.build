core_sources += files('ms-change-counts.c', 'ms-recorder.c', 'ms-stage.c')
