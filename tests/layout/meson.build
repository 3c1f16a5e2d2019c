samples_dep = declare_dependency(
  link_with: static_library('mirscope-samples', 'ms-samples.c', dependencies: core_dep),
  dependencies: support_dep,
)
foreach name : ['quality']
  test(
    'layout-' + name,
    executable('test-' + name, 'test-' + name + '.c', dependencies: samples_dep),
    suite: 'layout',
    kwargs: test_kwargs,
  )
endforeach
executable('layout-report', 'layout-report.c', dependencies: samples_dep)
