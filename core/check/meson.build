core_sources += files('ms-check.c', 'ms-findings.c', 'ms-spelling.c')

subdir('static')
subdir('compare')
subdir('lanes')
