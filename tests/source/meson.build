source_support_dep = declare_dependency(
  link_with: static_library('mirscope-test-source', 'ms-test-source.c', dependencies: support_dep),
  dependencies: support_dep,
  include_directories: include_directories('.'),
)
foreach name : ['kinds', 'logs', 'pipelines', 'failures', 'saving', 'command', 'upstream', 'pastes', 'split']
  test(
    'source-' + name,
    executable('test-' + name, 'test-' + name + '.c', dependencies: source_support_dep),
    suite: 'source',
    kwargs: test_kwargs,
  )
endforeach

executable('bench-pipeline', 'bench-pipeline.c', dependencies: support_dep)
