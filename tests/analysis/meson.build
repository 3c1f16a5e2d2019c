foreach name : ['graph', 'switch']
  program = executable('test-' + name, 'test-@0@.c'.format(name), dependencies: support_dep)
  test(name, program, suite: 'analysis', kwargs: test_kwargs)
endforeach
subdir('dataflow')
