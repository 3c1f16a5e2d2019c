foreach name : ['mode-parity', 'mode-paths', 'mode-rules']
  test(
    name,
    executable('test-' + name, 'test-' + name + '.c', dependencies: parity_dep),
    suite: 'passes',
    kwargs: test_kwargs,
  )
endforeach
