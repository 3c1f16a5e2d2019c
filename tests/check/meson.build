subjects_deps = [parity_dep, random_dpp_dep, random_swap_dep]
subjects_dep = declare_dependency(
  link_with: static_library(
    'subjects',
    'ms-sharp-functions.c',
    'ms-subjects.c',
    'ms-tally.c',
    dependencies: subjects_deps,
  ),
  dependencies: subjects_deps,
)

foreach name : ['alarms', 'defaults', 'mutations']
  test(
    name,
    executable('test-' + name, 'test-' + name + '.c', dependencies: subjects_dep),
    suite: 'check',
    kwargs: test_kwargs,
  )
endforeach
