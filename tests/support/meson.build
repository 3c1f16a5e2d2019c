support_lib = static_library('mirscope-test', 'ms-test.c', dependencies: core_dep)
support_dep = declare_dependency(
  link_with: support_lib,
  dependencies: core_dep,
  include_directories: '.',
)
