core_sources += files(
  'ms-buckets.c',
  'ms-cfg.c',
  'ms-dfs.c',
  'ms-dominators.c',
  'ms-frequencies.c',
  'ms-graph.c',
  'ms-loops.c',
  'ms-regions.c',
  'ms-switch.c',
  'ms-tree.c',
)
subdir('dataflow')
