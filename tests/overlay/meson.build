test(
  'overlay',
  executable('test-overlay', 'test-overlay.c', dependencies: support_dep),
  suite: 'overlay',
  kwargs: test_kwargs,
)
