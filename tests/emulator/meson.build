foreach name : ['folding', 'host', 'instructions', 'launch', 'memory']
  test(
    name,
    executable('test-' + name, 'test-' + name + '.c', dependencies: check_support_dep),
    suite: 'emulator',
    kwargs: test_kwargs,
  )
endforeach
