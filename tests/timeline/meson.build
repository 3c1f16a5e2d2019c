subdir('diff')
