test(
  'review-ui',
  executable('test-review-ui', 'test-review-ui.c', dependencies: ui_test_dep),
  kwargs: ui_test_kwargs,
)
