core_sources += files('ms-check.c', 'ms-findings.c', 'ms-input-pool.c', 'ms-scope.c', 'ms-spelling.c')

subdir('static')
subdir('search')
subdir('compare')
subdir('lanes')
subdir('pipeline')
