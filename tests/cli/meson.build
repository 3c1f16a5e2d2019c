test(
  'cli',
  executable('test-cli', 'test-cli.c', dependencies: support_dep),
  suite: 'cli',
  kwargs: test_kwargs,
)
