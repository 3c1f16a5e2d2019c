core_sources += files('ms-outline-folds.c', 'ms-outline-lines.c', 'ms-outline-node.c', 'ms-outline.c')
