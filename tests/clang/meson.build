foreach name : ['flags', 'programs']
  test(
    'clang-' + name,
    executable('test-' + name, 'test-' + name + '.c', dependencies: source_support_dep),
    suite: 'clang',
    kwargs: test_kwargs,
  )
endforeach
