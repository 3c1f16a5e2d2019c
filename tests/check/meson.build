check_support_deps = [parity_dep, random_dpp_dep, random_swap_dep]
check_support_dep = declare_dependency(
  link_with: static_library(
    'check-support',
    'ms-pairs.c',
    'ms-sharp-functions.c',
    'ms-subjects.c',
    'ms-tally.c',
    dependencies: check_support_deps,
  ),
  compile_args: '-DMS_EXAMPLE_DIR="@0@"'.format(meson.project_source_root() / 'data' / 'examples'),
  dependencies: check_support_deps,
)

foreach name : ['alarms', 'cases', 'defaults', 'lanes', 'mutations', 'pipeline', 'spoilings', 'static', 'verdicts']
  test(
    name,
    executable('test-' + name, 'test-' + name + '.c', dependencies: check_support_dep),
    suite: 'check',
    kwargs: test_kwargs,
  )
endforeach

executable('bench-check', 'bench-check.c', dependencies: core_dep)
executable('bench-pipeline', 'bench-pipeline.c', dependencies: core_dep)
