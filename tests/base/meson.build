foreach name : ['file', 'suggestion', 'symbol']
  program = executable('test-' + name, 'test-@0@.c'.format(name), dependencies: support_dep)
  test(name, program, suite: 'base', kwargs: test_kwargs)
endforeach
