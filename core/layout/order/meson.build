core_sources += files(
  'ms-first-order.c',
  'ms-graphviz.c',
  'ms-inherit.c',
  'ms-ordering.c',
  'ms-pieces.c',
  'ms-shape-cache.c',
  'ms-shape.c',
  'ms-sifting.c',
  'ms-worker.c',
)
