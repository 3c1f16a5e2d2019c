random_swap_dep = declare_dependency(
  link_with: static_library('random-swap', 'ms-random-swap.c', dependencies: core_dep),
  include_directories: '.',
  dependencies: core_dep,
)
