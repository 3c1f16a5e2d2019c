foreach name : ['reader', 'errors', 'releases', 'spellings', 'yaml-forms', 'corpus']
  test(
    'mir-' + name,
    executable('test-' + name, 'test-' + name + '.c', dependencies: support_dep),
    suite: 'mir',
    kwargs: test_kwargs,
  )
endforeach
