test(
  'export-ui',
  executable('test-export-ui', 'test-export-ui.c', dependencies: [ui_test_dep, export_test_dep]),
  kwargs: ui_test_kwargs,
)
test(
  'one-view',
  executable(
    'test-one-view',
    'test-one-view.c',
    dependencies: [ui_test_dep, export_test_dep, image_test_dep],
  ),
  kwargs: ui_test_kwargs,
)
