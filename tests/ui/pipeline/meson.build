test(
  'window-pipeline',
  executable('test-pipeline', 'test-pipeline.c', dependencies: ui_test_dep),
  kwargs: ui_test_kwargs,
)
