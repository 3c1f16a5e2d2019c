core_sources += files('ms-paste-line.c', 'ms-paste-snippets.c', 'ms-paste.c')
