test(
  'dataflow',
  executable('test-dataflow', 'test-dataflow.c', dependencies: support_dep),
  suite: 'analysis',
  kwargs: test_kwargs,
)
