core_sources += files(
  'ms-first-order.c',
  'ms-inherit.c',
  'ms-ordering.c',
  'ms-pieces.c',
  'ms-shape.c',
  'ms-sifting.c',
  'ms-whole.c',
)
