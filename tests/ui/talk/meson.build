program = executable(
  'test-talk-ui',
  'test-talk-ui.c',
  include_directories: '../export',
  dependencies: [ui_test_dep, talk_test_dep],
)
test('talk-ui', program, kwargs: ui_test_kwargs)

executable('bench-slides', 'bench-slides.c', dependencies: ui_dep)
