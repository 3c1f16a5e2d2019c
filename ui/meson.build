# A folder adds its files, and its compiled resources, to ui_sources.
ui_sources = []

subdir('canvas')
subdir('pipeline')
subdir('review')
subdir('export')
subdir('talk')
