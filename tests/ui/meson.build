schema_argument = '-DMS_SCHEMA_FOLDER="@0@"'.format(meson.project_build_root() / 'data')
ui_test_lib = static_library(
  'mirscope-ui-test',
  'ms-ui-leaks.c',
  'ms-ui-test.c',
  c_args: schema_argument,
  dependencies: ui_dep.partial_dependency(compile_args: true, includes: true),
)
ui_test_dep = declare_dependency(
  link_whole: ui_test_lib,
  link_args: '-Wl,--wrap=ms_choose_files',
  dependencies: [ui_dep, support_dep],
  include_directories: '.',
)

# The tests share a display, and with it the focus and the clipboard.
ui_test_kwargs = test_kwargs + {'suite': 'ui', 'is_parallel': false}
foreach name : ['player', 'window', 'random-actions']
  test(name, executable('test-' + name, 'test-@0@.c'.format(name), dependencies: ui_test_dep), kwargs: ui_test_kwargs)
endforeach
if get_option('b_sanitize').contains('address')
  test('leak-check', executable('test-leak-check', 'test-leak-check.c', dependencies: ui_test_dep), kwargs: ui_test_kwargs)
endif

executable('bench-window', 'bench-window.c', c_args: schema_argument, dependencies: ui_test_dep)

subdir('canvas')
subdir('pipeline')
subdir('source')
subdir('resources')
subdir('review')
subdir('export')
subdir('talk')
