random_dpp_dep = declare_dependency(
  link_with: static_library('random-dpp', 'ms-random-dpp.c', 'ms-random-valu.c', dependencies: core_dep),
  include_directories: '.',
  dependencies: core_dep,
)

pass_cases_dep = declare_dependency(
  link_with: static_library('pass-cases', 'ms-pass-cases.c', dependencies: support_dep),
  include_directories: '.',
  dependencies: support_dep,
)

foreach name : ['dpp-combine', 'dpp-rules']
  program = executable('test-' + name, 'test-' + name + '.c', dependencies: pass_cases_dep)
  test(name, program, suite: 'passes', kwargs: test_kwargs)
endforeach

program = executable('test-dpp-parity', 'test-dpp-parity.c', dependencies: [parity_dep, random_dpp_dep])
test('dpp-parity', program, suite: 'passes', kwargs: test_kwargs)
