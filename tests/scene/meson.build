sample_stage_dep = declare_dependency(
  link_with: static_library('mirscope-sample-stage', 'ms-sample-stage.c', dependencies: support_dep),
  dependencies: support_dep,
  include_directories: '.',
)
