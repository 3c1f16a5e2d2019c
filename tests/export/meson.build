export_test_dep = declare_dependency(
  link_with: static_library('mirscope-export-test', 'ms-export-test.c', dependencies: support_dep),
  dependencies: support_dep,
  include_directories: '.',
)

image_test_dep = declare_dependency(sources: files('ms-test-image.c'), dependencies: paint_dep)

foreach name, sources : {
  'formats': ['test-formats.c'],
  'command': ['test-command.c'],
  'figure': ['test-figure.c'],
  'pdf': ['test-pdf.c'],
  'page': ['test-page.c', 'ms-test-browser.c', 'ms-test-chromium.c', 'ms-test-firefox.c'],
  'viewers': ['test-viewers.c', 'ms-test-browser.c', 'ms-test-chromium.c', 'ms-test-firefox.c'],
}
  program = executable('test-' + name, sources, dependencies: [export_test_dep, image_test_dep, dependency('gio-unix-2.0')])
  test('export-' + name, program, suite: 'export', kwargs: test_kwargs)
endforeach
