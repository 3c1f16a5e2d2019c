test(
  'recorder',
  executable('test-recorder', 'test-recorder.c', dependencies: support_dep),
  suite: 'timeline',
  kwargs: test_kwargs,
)

subdir('diff')
