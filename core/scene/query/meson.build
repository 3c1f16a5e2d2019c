core_sources += files('ms-carry-over.c', 'ms-line-rows.c',
  'ms-locate.c', 'ms-navigate.c')
