samples_dep = declare_dependency(
  link_with: static_library('mirscope-samples', ['ms-measures.c', 'ms-properties.c', 'ms-samples.c'], dependencies: core_dep),
  dependencies: support_dep,
)
foreach name : ['engines', 'parts', 'quality', 'stability', 'worker']
  test(
    'layout-' + name,
    executable('test-layout-' + name, 'test-' + name + '.c', dependencies: samples_dep),
    suite: 'layout',
    kwargs: test_kwargs,
  )
endforeach
test('layout-columns', executable('test-layout-columns', 'test-columns.c', dependencies: samples_dep), suite: 'layout', kwargs: test_kwargs)
executable('layout-report', 'layout-report.c', dependencies: samples_dep)
