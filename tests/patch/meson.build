patch_test_lib = static_library('mirscope-patch-test', 'ms-patch-test.c', dependencies: support_dep)

foreach name : ['check-lines', 'patch-inputs', 'patch-outputs']
  test(
    name,
    executable('test-' + name, 'test-' + name + '.c', link_with: patch_test_lib, dependencies: support_dep),
    suite: 'patch',
    kwargs: test_kwargs,
  )
endforeach
