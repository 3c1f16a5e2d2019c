core_sources += files('ms-source-file.c', 'ms-source-kind.c', 'ms-source-load.c', 'ms-source.c')

subdir('dumps')
subdir('paste')
subdir('compile')
subdir('split')
subdir('text')
subdir('costs')
