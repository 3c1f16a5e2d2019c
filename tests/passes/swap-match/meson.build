random_swap_dep = declare_dependency(
  link_with: static_library('random-swap', 'ms-random-swap.c', dependencies: core_dep),
  include_directories: '.',
  dependencies: core_dep,
)

program = executable('test-swap-match', 'test-swap-match.c', dependencies: pass_cases_dep)
test('swap-match', program, suite: 'passes', kwargs: test_kwargs)

program = executable('test-swap-parity', 'test-swap-parity.c', dependencies: [parity_dep, random_swap_dep])
test('swap-parity', program, suite: 'passes', kwargs: test_kwargs)
