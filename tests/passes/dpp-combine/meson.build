random_dpp_dep = declare_dependency(
  link_with: static_library('random-dpp', 'ms-random-dpp.c', 'ms-random-valu.c', dependencies: core_dep),
  include_directories: '.',
  dependencies: core_dep,
)
