foreach name : ['folding', 'host', 'instructions']
  test(
    name,
    executable('test-' + name, 'test-' + name + '.c', dependencies: support_dep),
    suite: 'emulator',
    kwargs: test_kwargs,
  )
endforeach
