core_sources += files('ms-allocation.c', 'ms-entries.c', 'ms-explanation.c', 'ms-stages.c', 'ms-timeline.c', 'ms-verdicts.c')
