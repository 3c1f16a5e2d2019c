test(
  'graph',
  executable('test-graph', 'test-graph.c', dependencies: core_dep),
  suite: 'analysis',
  kwargs: test_kwargs,
)
subdir('dataflow')
