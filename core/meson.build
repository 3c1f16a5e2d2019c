core_inc = include_directories('.')

# A folder adds its files to core_sources, or to paint_sources if they need cairo or Pango. The two
# libraries are apart because loading those would take longer than a small run of the command line.
core_sources = []
paint_sources = []

# A folder uses only those above it.
subdir('base')
subdir('target')
subdir('mir')
subdir('ir')
subdir('assembly')
subdir('analysis')
subdir('resources')
subdir('stage')
subdir('diff')
subdir('churn')
subdir('passes')
subdir('emulator')
subdir('check')
subdir('llc')
subdir('clang')
subdir('source')
subdir('timeline')
subdir('layout')
subdir('scene')
subdir('overlay')
subdir('view')
subdir('export')
subdir('patch')
subdir('review')
subdir('talk')

core_deps = [glib_dep, gio_dep, gmodule_dep, json_dep, yaml_dep, md4c_dep, iberty_dep, math_dep]
core_lib = static_library(
  'mirscope-core',
  core_sources,
  dependencies: core_deps,
  include_directories: [root_inc, core_inc],
)
core_dep = declare_dependency(
  link_with: core_lib,
  dependencies: core_deps,
  include_directories: [root_inc, core_inc],
)

paint_lib = static_library('mirscope-paint', paint_sources, dependencies: [core_dep, pangocairo_dep])
paint_dep = declare_dependency(link_with: paint_lib, dependencies: [core_dep, pangocairo_dep])
