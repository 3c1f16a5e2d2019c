test(
  'cli',
  executable('test-cli', 'test-cli.c', dependencies: support_dep),
  suite: 'cli',
  kwargs: test_kwargs,
)

test(
  'output',
  executable('test-output', 'test-output.c', dependencies: support_dep),
  suite: 'cli',
  kwargs: test_kwargs,
)

test(
  'locale',
  executable('test-locale', 'test-locale.c', dependencies: support_dep),
  suite: 'cli',
  kwargs: test_kwargs + {'depends': [programs, translations[0]]},
)
