test(
  'resources-ui',
  executable('test-resources-ui', 'test-resources-ui.c', dependencies: ui_test_dep),
  kwargs: ui_test_kwargs,
)
