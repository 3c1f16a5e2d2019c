test(
  'file',
  executable('test-file', 'test-file.c', dependencies: support_dep),
  suite: 'base',
  kwargs: test_kwargs,
)
