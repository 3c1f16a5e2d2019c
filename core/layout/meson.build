core_sources += files('ms-drawing.c', 'ms-layout.c', 'ms-one-column.c', 'ms-plan.c', 'ms-rect-index.c', 'ms-sort.c', 'ms-stretch.c')

subdir('rank')
subdir('order')
subdir('position')
subdir('route')
subdir('columns')
subdir('graphviz')
