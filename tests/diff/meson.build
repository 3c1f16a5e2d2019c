diff_check_dep = declare_dependency(
  link_with: static_library('diff-check', 'ms-diff-check.c', dependencies: support_dep),
  dependencies: support_dep,
)
foreach name : ['align', 'diff-cases', 'diff-random', 'diff-real', 'objects', 'summary']
  program = executable('test-' + name, 'test-' + name + '.c', dependencies: diff_check_dep)
  test(name, program, suite: 'diff', kwargs: test_kwargs)
endforeach
executable('bench-diff', 'bench-diff.c', dependencies: core_dep)
