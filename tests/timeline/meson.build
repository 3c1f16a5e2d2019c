test(
  'timeline',
  executable('test-timeline', 'test-timeline.c', dependencies: source_support_dep),
  suite: 'timeline',
  kwargs: test_kwargs,
)
