foreach name : ['file', 'annotations']
  program = executable('test-' + name, 'test-@0@.c'.format(name), dependencies: export_test_dep)
  test('talk-' + name, program, suite: 'talk', kwargs: test_kwargs)
endforeach
