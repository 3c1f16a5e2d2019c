core_sources += files('ms-entries.c', 'ms-explanation.c', 'ms-stages.c', 'ms-timeline.c', 'ms-verdicts.c')
