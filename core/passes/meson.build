core_sources += files('ms-pass.c')

subdir('common')
subdir('i1-copies')
subdir('dpp-combine')
subdir('swap-match')
subdir('mode-register')
