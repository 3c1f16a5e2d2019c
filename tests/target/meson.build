foreach name : ['arch', 'amdgpu', 'decode', 'table']
  test(
    name,
    executable('test-' + name, 'test-' + name + '.c', dependencies: support_dep),
    suite: 'target',
    kwargs: test_kwargs,
  )
endforeach
