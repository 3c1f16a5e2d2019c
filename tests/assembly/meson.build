foreach name : ['roles', 'blocks', 'against-llc']
  program = executable('test-' + name, 'test-@0@.c'.format(name), dependencies: support_dep)
  test('assembly-' + name, program, suite: 'assembly', kwargs: test_kwargs)
endforeach
