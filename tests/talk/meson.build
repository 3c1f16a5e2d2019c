talk_test_dep = declare_dependency(
  link_with: static_library('mirscope-talk-test', 'ms-talk-test.c', dependencies: export_test_dep),
  dependencies: export_test_dep,
  include_directories: '.',
)

foreach name : ['file', 'annotations', 'slides', 'content', 'kept']
  program = executable('test-' + name, 'test-@0@.c'.format(name), dependencies: talk_test_dep)
  test('talk-' + name, program, suite: 'talk', kwargs: test_kwargs)
endforeach
