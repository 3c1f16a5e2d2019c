test(
  'recorder',
  executable('test-recorder', 'test-recorder.c', dependencies: support_dep),
  suite: 'stage',
  kwargs: test_kwargs,
)
