foreach name : ['log-reader', 'options', 'process']
  test(
    'llc-' + name,
    executable('test-' + name, 'test-' + name + '.c', dependencies: support_dep),
    suite: 'llc',
    kwargs: test_kwargs,
  )
endforeach
