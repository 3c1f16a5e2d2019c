core_sources += files('ms-net-change.c', 'ms-operand-diff.c', 'ms-recorder.c', 'ms-stage.c')
