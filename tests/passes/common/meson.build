random_functions_lib = static_library(
  'random-functions',
  'ms-random-i1.c',
  'ms-random-i1-tangle.c',
  'ms-random-i1-writer.c',
  'ms-random-mode.c',
  dependencies: glib_dep,
)
parity_lib = static_library(
  'parity',
  'ms-inputs.c',
  'ms-parity.c',
  'ms-step-checks.c',
  c_args: [
    '-DMS_KERNEL_DIR="@0@"'.format(meson.current_source_dir() / 'kernels'),
    '-DMS_EXAMPLE_DIR="@0@"'.format(meson.project_source_root() / 'data' / 'examples'),
  ],
  dependencies: support_dep,
)
parity_dep = declare_dependency(
  link_with: [parity_lib, random_functions_lib],
  dependencies: support_dep,
  include_directories: '.',
)
