test(
  'review',
  executable('test-review', 'test-review.c', dependencies: support_dep),
  suite: 'review',
  kwargs: test_kwargs,
)
