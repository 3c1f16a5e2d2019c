foreach name : ['i1-parity', 'i1-rules']
  test(
    name,
    executable('test-' + name, 'test-' + name + '.c', dependencies: parity_dep),
    suite: 'passes',
    kwargs: test_kwargs,
  )
endforeach
